/* oc_heightmap_load: picks the reader, and turns what it read into heights. */
#include "c_locale.h"
#include "paths.h"
#include "samples.h"
#include "source.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef oc_status (*reader)(oc__source *in);

static oc_status refuse_archive(oc__source *in) {
    return oc__refuse(in, "it is a compressed archive. Unpack it first.");
}

static oc_status refuse_utf16(oc__source *in) {
    return oc__refuse(in, "it is UTF-16 text. Save it as UTF-8 or ASCII.");
}

static oc_status refuse_unknown(oc__source *in) {
    return oc__refuse(in, "it is no PNG, TIFF, ESRI ASCII grid or SRTM tile. If it is RAW, name it .r16, .r32 or .raw, "
                          "or give --size (.columns and .rows).");
}

static bool describes_raw(const oc_heightmap_load_desc *desc) {
    return desc->columns || desc->rows || desc->sample || desc->byte_order;
}

/* Signatures of under four bytes come after the names, since a file without a header can start with them by chance. */
static reader choose_reader(const oc__source *in, const char *start) {
    if (memcmp(start, "\x89PNG", 4) == 0) return oc__read_png;
    static const char tiff_signatures[][5] = { "II*\0", "MM\0*", "II+\0", "MM\0+" };
    for (size_t i = 0; i < sizeof tiff_signatures / sizeof *tiff_signatures; i++)
        if (memcmp(start, tiff_signatures[i], 4) == 0) return oc__read_tiff;
    if (memcmp(start, "PK\3\4", 4) == 0) return refuse_archive;
    if (oc__looks_like_ascii_grid(start)) return oc__read_ascii_grid;
    if (describes_raw(&in->desc) || oc__raw_sample_by_extension(in->path) || oc__path_has_extension(in->path, ".raw"))
        return oc__read_raw;
    if (oc__path_has_extension(in->path, ".hgt") || oc__hgt_side(in->bytes)) return oc__read_hgt;
    if (memcmp(start, "\x1f\x8b\x08", 3) == 0) return refuse_archive;
    if (memcmp(start, "\xff\xfe", 2) == 0 || memcmp(start, "\xfe\xff", 2) == 0) return refuse_utf16;
    return oc__path_has_extension(in->path, ".asc") ? oc__read_ascii_grid : refuse_unknown;
}

static oc_status read_samples(oc__source *in) {
    char start[256] = "";
    if (!fread(start, 1, sizeof start - 1, in->file) || fseeko(in->file, 0, SEEK_SET) != 0)
        return oc__refuse(in, "%s", in->bytes ? strerror(errno) : "it is empty");
    reader read = choose_reader(in, start);
    if (describes_raw(&in->desc) && (read == oc__read_png || read == oc__read_tiff || read == oc__read_ascii_grid))
        return oc__load_fail(OC_ERROR_INVALID, in->path,
                             "it has a header, and a size, sample type or byte order is only for RAW files");
    return read(in);
}

static oc_status read_file(oc__source *in) {
    /* Asked first, since opening a pipe can block for ever. */
    struct stat facts;
    if (stat(in->path, &facts) != 0) return oc__refuse(in, "%s", strerror(errno));
    if (!S_ISREG(facts.st_mode))
        return oc__refuse(in, "it is %s", S_ISDIR(facts.st_mode) ? "a folder" : "a pipe or a device, not a file");
    in->bytes = (uint64_t)facts.st_size;
    in->file = fopen(in->path, "rbe");
    if (!in->file) return oc__refuse(in, "%s", strerror(errno));
    oc_status status = read_samples(in);
    fclose(in->file);
    return status;
}

/* What marks voids in the files that do not say. */
static bool is_usual_nodata(float sample) {
    return sample <= -9999 && (sample == -9999 || sample == -32767 || sample == -32768 || sample == -99999);
}

static oc_status settle_heights(oc__source *in) {
    const oc_heightmap_load_desc *desc = &in->desc;
    const bool has_range = desc->low != desc->high;
    const double scale = has_range ? (desc->high - desc->low) / in->top_sample : in->scale;
    const double offset = has_range ? desc->low : in->offset;
    const bool has_nodata = desc->has_nodata || in->has_nodata;
    const float nodata = oc__narrow_height(desc->has_nodata ? desc->nodata : in->nodata);

    oc_heightmap *map = in->map;
    const size_t count = map->columns * map->rows;
    float min = INFINITY, max = -INFINITY;
    double sum = 0;
    for (float *at = map->heights; at < map->heights + count; at++) {
        double height = (double)*at * scale + offset;
        if (!(fabs(height) < (double)OC__HEIGHT_LIMIT) || (has_nodata ? *at == nodata : is_usual_nodata(*at))) {
            *at = NAN;
            map->voids++;
            continue;
        }
        *at = (float)height;
        min = *at < min ? *at : min;
        max = *at > max ? *at : max;
        sum += (double)*at;
    }
    if (map->voids == count) return oc__refuse(in, "every sample is a void");
    map->min = min;
    map->max = max;
    map->mean = sum / (double)(count - map->voids);
    return !map->voids || oc__fill_voids(map) ? OC_OK : oc__load_no_memory(in);
}

static const char *desc_problem(const oc_heightmap_load_desc *desc) {
    if ((unsigned)desc->sample > OC_RAW_FLOAT32 || (unsigned)desc->byte_order > OC_BYTE_ORDER_BIG ||
        (unsigned)desc->cell_unit > OC_UNIT_DEGREES || (unsigned)desc->height_unit > OC_UNIT_US_FEET)
        return ".sample, .byte_order, .cell_unit or .height_unit has a value that it cannot take";
    if (!isfinite(desc->high - desc->low) || (desc->low >= desc->high && (desc->low != 0 || desc->high != 0)))
        return ".low must be below .high";
    if (!(desc->cell_x >= 0 && desc->cell_z >= 0) || isinf(desc->cell_x + desc->cell_z) ||
        (desc->cell_x == 0 && desc->cell_z > 0))
        return ".cell_x and .cell_z must be positive";
    return desc->max_side > OC_HEIGHTMAP_MAX_SIDE ? ".max_side is past OC_HEIGHTMAP_MAX_SIDE" : NULL;
}

oc_status oc_heightmap_load(const char *path, const oc_heightmap_load_desc *desc, oc_heightmap *map) {
    if (map) *map = (oc_heightmap){ 0 };
    if (!path || !map) return oc_fail(NULL, OC_ERROR_INVALID, "oc_heightmap_load: the path or the map is NULL");
    oc__source in = { .path = path, .map = map, .top_sample = 1, .scale = 1 };
    if (desc) in.desc = *desc;
    if (!in.desc.max_side) in.desc.max_side = OC_HEIGHTMAP_MAX_SIDE;
    const char *problem = desc_problem(&in.desc);
    if (problem) return oc__load_fail(OC_ERROR_INVALID, path, "%s", problem);

    locale_t previous = oc__c_locale_enter();
    if (!previous) return oc__load_no_memory(&in);
    oc_status status = read_file(&in);
    if (!status) status = oc__settle_cells(&in);
    if (!status) status = settle_heights(&in);
    oc__c_locale_leave(previous);
    if (status) oc_heightmap_free(map);
    return status;
}

void oc_heightmap_free(oc_heightmap *map) {
    if (!map) return;
    free(map->heights);
    free(map->place);
    *map = (oc_heightmap){ 0 };
}
