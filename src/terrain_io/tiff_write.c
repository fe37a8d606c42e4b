/* Writes a float GeoTIFF, in plain strips, which every program that knows float TIFFs can read. */
#include "target.h"
#include "tiff_file.h"
#include "units.h"

#include <errno.h>
#include <string.h>

enum {
    STRIP_BYTES = 1 << 18
};

/* Past this, the tags might not fit into a classic TIFF's 4 GiB. */
#define BIG_TIFF_BYTES 4.2e9

/* For this handle alone: libtiff's usual way of adding tags changes the whole process. */
static bool define_tags(TIFF *handle) {
    static char name[] = "GeoTIFF";
#define ARRAY_TAG(tag, type)                                                                                           \
    { tag, TIFF_VARIABLE, TIFF_VARIABLE, type, FIELD_CUSTOM, true, (type) != TIFF_ASCII, name }
    static const TIFFFieldInfo tags[] = {
        ARRAY_TAG(OC__TAG_PIXEL_SCALE, TIFF_DOUBLE),    ARRAY_TAG(OC__TAG_TIEPOINTS, TIFF_DOUBLE),
        ARRAY_TAG(OC__TAG_TRANSFORMATION, TIFF_DOUBLE), ARRAY_TAG(OC__TAG_KEYS, TIFF_SHORT),
        ARRAY_TAG(OC__TAG_KEY_NUMBERS, TIFF_DOUBLE),    ARRAY_TAG(OC__TAG_KEY_TEXT, TIFF_ASCII),
        ARRAY_TAG(OC__TAG_GDAL_METADATA, TIFF_ASCII),   ARRAY_TAG(OC__TAG_GDAL_NODATA, TIFF_ASCII),
    };
    return TIFFMergeFieldInfo(handle, tags, sizeof tags / sizeof *tags) == 0;
}

static void set_place(TIFF *handle, const oc_heightmap_place *place) {
    const oc__map_point corner = place->corner, across = place->column_step, down = place->row_step;
    if (across.y == 0 && down.x == 0 && across.x > 0) {
        TIFFSetField(handle, OC__TAG_PIXEL_SCALE, 3, (double[]){ across.x, -down.y, 0 });
        TIFFSetField(handle, OC__TAG_TIEPOINTS, 6, (double[]){ 0, 0, 0, corner.x, corner.y, 0 });
    } else {
        const double matrix[4][4] = {
            { across.x, down.x, 0, corner.x }, { across.y, down.y, 0, corner.y }, { 0 }, { 0, 0, 0, 1 }
        };
        TIFFSetField(handle, OC__TAG_TRANSFORMATION, 16, matrix);
    }
    const oc__geokeys *keys = &place->keys;
    TIFFSetField(handle, OC__TAG_KEYS, (int)keys->word_count, keys->words);
    if (keys->number_count) TIFFSetField(handle, OC__TAG_KEY_NUMBERS, (int)keys->number_count, keys->numbers);
    if (keys->text[0]) TIFFSetField(handle, OC__TAG_KEY_TEXT, keys->text);
}

static bool keeps_its_place(const oc_heightmap *map) {
    const oc_heightmap_place *place = map->place;
    return place && place->columns == map->columns && place->rows == map->rows && place->cell_x == map->cell_x &&
           place->cell_z == map->cell_z;
}

static void set_meaning(TIFF *handle, const oc_heightmap *map) {
    if (keeps_its_place(map)) {
        set_place(handle, map->place);
    } else if (map->cell_x > 0) {
        oc_heightmap_place origin = { .corner.y = (double)map->cell_z * (double)map->rows,
                                      .column_step.x = (double)map->cell_x,
                                      .row_step.y = -(double)map->cell_z };
        oc__geokeys_from_unit(&origin.keys, map->unit);
        set_place(handle, &origin);
    }
    /* Or a height of -9999 would come back as a void. */
    TIFFSetField(handle, OC__TAG_GDAL_NODATA, "nan");
    if (!map->unit) return;
    char metadata[160];
    snprintf(metadata, sizeof metadata,
             "<GDALMetadata><Item name=\"UNITTYPE\" sample=\"0\" role=\"unittype\">%s</Item></GDALMetadata>",
             oc__unit_facts(map->unit)->name);
    TIFFSetField(handle, OC__TAG_GDAL_METADATA, metadata);
}

static bool write_image(TIFF *handle, const oc_heightmap *map) {
    const size_t row_bytes = map->columns * sizeof(float), strip_rows = STRIP_BYTES / row_bytes;
    if (!define_tags(handle)) return false;
    TIFFSetField(handle, TIFFTAG_IMAGEWIDTH, (uint32_t)map->columns);
    TIFFSetField(handle, TIFFTAG_IMAGELENGTH, (uint32_t)map->rows);
    TIFFSetField(handle, TIFFTAG_SAMPLESPERPIXEL, 1);
    TIFFSetField(handle, TIFFTAG_BITSPERSAMPLE, 32);
    TIFFSetField(handle, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
    TIFFSetField(handle, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(handle, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(handle, TIFFTAG_COMPRESSION, COMPRESSION_NONE);
    TIFFSetField(handle, TIFFTAG_ROWSPERSTRIP, (uint32_t)strip_rows);
    set_meaning(handle, map);
    for (size_t y = 0; y < map->rows; y += strip_rows) {
        const tmsize_t bytes = (tmsize_t)((map->rows - y < strip_rows ? map->rows - y : strip_rows) * row_bytes);
        if (TIFFWriteRawStrip(handle, (uint32_t)(y / strip_rows), map->heights + y * map->columns, bytes) != bytes)
            return false;
    }
    return TIFFWriteDirectory(handle);
}

oc_status oc__write_tiff(const oc__target *out) {
    const bool is_big = (double)out->map.columns * (double)out->map.rows * sizeof(float) > BIG_TIFF_BYTES;
    oc__tiff file;
    errno = 0;
    const bool is_written = oc__tiff_open(&file, out->file, is_big ? "w8" : "w") && write_image(file.handle, &out->map);
    const int error = errno;
    if (file.handle) TIFFCleanup(file.handle);
    if (is_written && !file.problem[0]) return OC_OK;
    return oc__save_fail(OC_ERROR_FILE, out->path, "%s", error ? strerror(error) : file.problem);
}
