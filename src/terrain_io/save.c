/* oc_heightmap_save: checks the map, picks the writer, and puts its files in place. */
#include "c_locale.h"
#include "output.h"
#include "paths.h"
#include "samples.h"
#include "target.h"

#include <math.h>
#include <unistd.h>

static const struct format {
    oc_status (*write)(const oc__target *out);
    const char *extensions[2];
    const char *sidecar;
} formats[] = {
    [OC_HEIGHTMAP_PNG] = { oc__write_png, { ".png" }, ".aux.xml" },
    [OC_HEIGHTMAP_R16] = { oc__write_raw, { ".r16", ".raw" }, ".hdr" },
    [OC_HEIGHTMAP_R32] = { oc__write_raw, { ".r32" }, ".hdr" },
    [OC_HEIGHTMAP_TIFF] = { oc__write_tiff, { ".tif", ".tiff" }, ".aux.xml" },
    [OC_HEIGHTMAP_GLB] = { oc__write_glb, { ".glb" }, NULL },
    [OC_HEIGHTMAP_NORMALS] = { oc__write_normals, { NULL }, ".aux.xml" },
    [OC_HEIGHTMAP_HILLSHADE] = { oc__write_hillshade, { NULL }, ".aux.xml" },
};

#define refuse(out, ...) oc__save_fail(OC_ERROR_INVALID, (out)->path, __VA_ARGS__)

static oc_heightmap_format format_by_extension(const char *path) {
    for (oc_heightmap_format format = OC_HEIGHTMAP_PNG; format <= OC_HEIGHTMAP_HILLSHADE; format++)
        for (size_t i = 0; i < 2 && formats[format].extensions[i]; i++)
            if (oc__path_has_extension(path, formats[format].extensions[i])) return format;
    return OC_HEIGHTMAP_BY_EXTENSION;
}

static oc_status take_desc(oc__target *out, const oc_heightmap_save_desc *given) {
    oc_heightmap_save_desc *desc = &out->desc;
    if (given) *desc = *given;
    if ((unsigned)desc->format > OC_HEIGHTMAP_HILLSHADE) return refuse(out, ".format names no format");
    if (!desc->format) desc->format = format_by_extension(out->path);
    if (!desc->format) return refuse(out, "its name must end in .png, .r16, .raw, .r32, .tif, .tiff or .glb");
    if (!isfinite(desc->high - desc->low) || (desc->low >= desc->high && (desc->low != 0 || desc->high != 0)))
        return refuse(out, ".low must be below .high");
    return desc->mesh_side == 1 ? refuse(out, ".mesh_side must be at least 2") : OC_OK;
}

/* The caller may have changed the heights since they were loaded, so the map's own min and max are not trusted. */
static oc_status take_map(oc__target *out, const oc_heightmap *given) {
    oc_heightmap *map = &out->map;
    *map = *given;
    if (!map->heights || !map->columns || !map->rows) return refuse(out, "the map has no heights");
    if (map->columns > OC_HEIGHTMAP_MAX_SIDE || map->rows > OC_HEIGHTMAP_MAX_SIDE)
        return refuse(out, "%zu x %zu is past the limit of %d each way", map->columns, map->rows,
                      OC_HEIGHTMAP_MAX_SIDE);
    if (!(map->cell_x >= 0 && map->cell_z >= 0) || isinf(map->cell_x + map->cell_z) ||
        (map->cell_x > 0) != (map->cell_z > 0))
        return refuse(out, "the map's cell sizes must both be positive, or both 0");
    if ((unsigned)map->unit > OC_UNIT_US_FEET) return refuse(out, "the map's unit is no unit of length");
    float min = INFINITY, max = -INFINITY;
    for (size_t i = 0; i < map->columns * map->rows; i++) {
        const float height = map->heights[i];
        if (!(fabsf(height) < OC__HEIGHT_LIMIT))
            return refuse(out, "the height in column %zu of row %zu is %g", i % map->columns, i / map->columns,
                          (double)height);
        min = height < min ? height : min;
        max = height > max ? height : max;
    }
    map->min = min;
    map->max = max;
    return OC_OK;
}

static bool fits_16_bits_exactly(const oc_heightmap *map) {
    if (map->min < 0 || (double)map->max > OC__TOP_LEVEL) return false;
    for (size_t i = 0; i < map->columns * map->rows; i++)
        if (map->heights[i] != (float)(int)map->heights[i]) return false;
    return true;
}

static oc_status choose_levels(oc__target *out) {
    const oc_heightmap *map = &out->map;
    if (out->desc.low != out->desc.high) {
        out->low = out->desc.low;
        out->high = out->desc.high;
        if (map->min < oc__narrow_height(out->low) || map->max > oc__narrow_height(out->high))
            return refuse(out, "its heights, %.9g to %.9g, do not fit --out-range (.low and .high)", (double)map->min,
                          (double)map->max);
    } else if (!out->desc.stretch && fits_16_bits_exactly(map)) {
        out->high = OC__TOP_LEVEL;
    } else {
        out->low = (double)map->min;
        /* A flat map needs some range too. */
        out->high = map->max > map->min ? (double)map->max : out->low + fmax(1, fabs(out->low));
    }
    return OC_OK;
}

void oc__quantise_row(const oc__target *out, size_t y, uint16_t *levels) {
    const float *row = out->map.heights + y * out->map.columns;
    const double scale = OC__TOP_LEVEL / (out->high - out->low);
    for (size_t x = 0; x < out->map.columns; x++) {
        const double level = ((double)row[x] - out->low) * scale + 0.5;
        levels[x] = (uint16_t)(level > OC__TOP_LEVEL ? OC__TOP_LEVEL : level > 0 ? level : 0);
    }
}

typedef struct outputs {
    oc__output main, sidecar;
} outputs;

static oc_status open_outputs(oc__target *out, outputs *files) {
    const char *ending = formats[out->desc.format].sidecar;
    oc_status status = oc__output_open(&files->main, out->path, "");
    if (!status && ending) status = oc__output_open(&files->sidecar, files->main.destination, ending);
    out->file = files->main.file;
    out->sidecar = files->sidecar.file;
    return status;
}

static void discard_outputs(outputs *files) {
    oc__output_discard(&files->main);
    oc__output_discard(&files->sidecar);
}

static oc_status commit_outputs(outputs *files) {
    const bool sidecar_is_empty = files->sidecar.file && ftello(files->sidecar.file) == 0;
    oc_status status = oc__output_close(&files->main);
    if (!status) status = oc__output_close(&files->sidecar);
    if (!status) status = oc__output_commit(&files->main);
    if (status || !sidecar_is_empty) return status ? status : oc__output_commit(&files->sidecar);
    /* One from an earlier export would give the new file the old one's scale or statistics. */
    unlink(files->sidecar.name);
    return OC_OK;
}

static oc_status write_files(oc__target *out) {
    const oc_heightmap_format format = out->desc.format;
    outputs files = { 0 };
    oc_status status = format == OC_HEIGHTMAP_PNG || format == OC_HEIGHTMAP_R16 ? choose_levels(out) : OC_OK;
    if (!status) status = open_outputs(out, &files);
    if (!status) status = formats[format].write(out);
    if (!status) status = commit_outputs(&files);
    discard_outputs(&files);
    return status;
}

oc_status oc_heightmap_save(const char *path, const oc_heightmap *map, const oc_heightmap_save_desc *desc) {
    if (!path || !map) return oc_fail(NULL, OC_ERROR_INVALID, "oc_heightmap_save: the path or the map is NULL");
    oc__target out = { .path = path };
    locale_t previous = oc__c_locale_enter();
    if (!previous) return oc__save_no_memory(&out);
    oc_status status = take_desc(&out, desc);
    if (!status) status = take_map(&out, map);
    if (!status) status = write_files(&out);
    oc__c_locale_leave(previous);
    return status;
}

oc_status oc_heightmap_check_save(const char *path, const oc_heightmap_save_desc *desc) {
    if (!path) return oc_fail(NULL, OC_ERROR_INVALID, "oc_heightmap_check_save: the path is NULL");
    oc__target out = { .path = path };
    outputs files = { 0 };
    oc_status status = take_desc(&out, desc);
    if (!status) status = open_outputs(&out, &files);
    discard_outputs(&files);
    return status;
}
