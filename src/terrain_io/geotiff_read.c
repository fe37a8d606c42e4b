/* Reads what GeoTIFF's tags, and GDAL's two, say about the samples. */
#include "tiff_file.h"
#include "units.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    EPSG_WEB_MERCATOR = 3857,
    EPSG_WORLD_MERCATOR = 3395,
    EPSG_DEGREE = 9102,
    EPSG_SUPPLIERS_DEGREE = 9122
};

/* A tag's text need not end with a zero, so this makes a copy that does. "" if the tag is absent. */
static char *copy_text(TIFF *handle, uint32_t tag) {
    size_t length = 0;
    const char *text = oc__tiff_array(handle, tag, TIFF_ASCII, &length);
    return strndup(text ? text : "", length);
}

static oc_status read_transform(oc__source *in, TIFF *handle) {
    size_t matrix_count = 0, scale_count = 0, tie_count = 0;
    const double *matrix = oc__tiff_array(handle, OC__TAG_TRANSFORMATION, TIFF_DOUBLE, &matrix_count);
    const double *scale = oc__tiff_array(handle, OC__TAG_PIXEL_SCALE, TIFF_DOUBLE, &scale_count);
    const double *tie = oc__tiff_array(handle, OC__TAG_TIEPOINTS, TIFF_DOUBLE, &tie_count);
    if (scale_count >= 2 && tie_count >= 6)
        return oc__source_place(in, tie[3] - tie[0] * scale[0], tie[4] + tie[1] * scale[1], scale[0], scale[1]);
    if (matrix_count != 16) return OC_OK;
    oc_status status = oc__source_place(in, matrix[3], matrix[7], matrix[0], -matrix[5]);
    if (status) return status;
    in->map->place->column_step.y = matrix[4];
    in->map->place->row_step.x = matrix[1];
    return OC_OK;
}

static bool copy_array(TIFF *handle, uint32_t tag, TIFFDataType type, void *copy, size_t room, size_t *count) {
    const void *values = oc__tiff_array(handle, tag, type, count);
    const size_t bytes = *count * (size_t)TIFFDataWidth(type);
    if (values && bytes <= room) memcpy(copy, values, bytes);
    return bytes <= room;
}

/* EPSG's names end in "(ft)" or "(ftUS)" unless the system is in metres. GeoTIFF 1.1 leaves the unit's own key out. */
static oc_heightmap_unit unit_in_name(const char *name, size_t length) {
    for (size_t at = 0; at < length; at++) {
        const oc_heightmap_unit unit =
            name[at] == '(' ? oc__unit_named(name + at + 1, strcspn(name + at + 1, ")")) : OC_UNIT_UNSTATED;
        if (unit) return unit;
    }
    return OC_UNIT_METRES;
}

static void note_units(oc__source *in, const oc__geokeys *keys) {
    const char *wkt = strstr(keys->text, OC__WKT_PREFIX);
    if (wkt) oc__note_wkt_units(in, wkt);
    /* As in "NAD83 / Texas Central (ftUS) + NAVD88 height". */
    const char *vertical_name = wkt ? NULL : strstr(keys->text, " + ");
    const unsigned vertical = oc__geokey_value(keys, OC__KEY_VERTICAL_UNIT);
    if (vertical || vertical_name)
        in->height_unit = vertical ? oc__unit_of_epsg(vertical) : unit_in_name(vertical_name, strlen(vertical_name));

    const unsigned model = oc__geokey_value(keys, OC__KEY_MODEL);
    const unsigned angular = oc__geokey_value(keys, OC__KEY_ANGULAR_UNIT);
    const unsigned linear = oc__geokey_value(keys, OC__KEY_LINEAR_UNIT);
    if (model == OC__MODEL_GEOGRAPHIC) {
        in->cell_unit = OC_UNIT_DEGREES;
        in->cell_unit_is_foreign = angular && angular != EPSG_DEGREE && angular != EPSG_SUPPLIERS_DEGREE;
    } else if (linear) {
        in->cell_unit = oc__unit_of_epsg(linear);
        in->cell_unit_is_foreign = !in->cell_unit;
    } else if (model == OC__MODEL_PROJECTED && !wkt) {
        in->cell_unit =
            unit_in_name(keys->text, vertical_name ? (size_t)(vertical_name - keys->text) : strlen(keys->text));
    }
    const unsigned system = oc__geokey_value(keys, OC__KEY_PROJECTED_SYSTEM);
    in->is_mercator |= system == EPSG_WEB_MERCATOR || system == EPSG_WORLD_MERCATOR;
}

static oc_status read_keys(oc__source *in, TIFF *handle) {
    oc_heightmap_place *place = in->map->place;
    oc__geokeys *keys = &place->keys;
    size_t length = 0;
    if (!copy_array(handle, OC__TAG_KEYS, TIFF_SHORT, keys->words, sizeof keys->words, &keys->word_count) ||
        !copy_array(handle, OC__TAG_KEY_NUMBERS, TIFF_DOUBLE, keys->numbers, sizeof keys->numbers,
                    &keys->number_count) ||
        !copy_array(handle, OC__TAG_KEY_TEXT, TIFF_ASCII, keys->text, sizeof keys->text - 1, &length))
        return oc__refuse(in, "the TIFF is damaged: its GeoTIFF keys are too long");
    if (oc__geokey_value(keys, OC__KEY_RASTER) == OC__RASTER_POINT) {
        place->corner.x -= (place->column_step.x + place->row_step.x) / 2;
        place->corner.y -= (place->column_step.y + place->row_step.y) / 2;
        oc__geokey_change(keys, OC__KEY_RASTER, OC__RASTER_AREA);
    }
    note_units(in, keys);
    return OC_OK;
}

/* The text of the first band's <Item name="SCALE" sample="0" role="scale">, and so on; NULL if there is none. */
static const char *find_item(const char *metadata, const char *role) {
    char ending[48];
    const int length = snprintf(ending, sizeof ending, "sample=\"0\" role=\"%s\">", role);
    const char *found = strstr(metadata, ending);
    return found ? found + length : NULL;
}

static oc_status note_gdal_tags(oc__source *in, const char *metadata, const char *nodata) {
    const char *scale = find_item(metadata, "scale"), *offset = find_item(metadata, "offset");
    if (scale) in->scale = strtod(scale, NULL);
    if (offset) in->offset = strtod(offset, NULL);
    if (in->scale == 0 || !isfinite(in->scale + in->offset))
        return oc__refuse(in, "the TIFF is damaged: its scale or offset makes no sense");
    const char *name = find_item(metadata, "unittype");
    const oc_heightmap_unit unit = name ? oc__unit_named(name, strcspn(name, "<")) : OC_UNIT_UNSTATED;
    if (unit) in->height_unit = unit;
    char *end = NULL;
    in->nodata = strtod(nodata, &end);
    in->has_nodata = end != nodata;
    return OC_OK;
}

oc_status oc__geotiff_read(oc__source *in, TIFF *handle) {
    oc_status status = read_transform(in, handle);
    if (!status && in->map->place) status = read_keys(in, handle);
    if (status) return status;
    char *metadata = copy_text(handle, OC__TAG_GDAL_METADATA), *nodata = copy_text(handle, OC__TAG_GDAL_NODATA);
    status = metadata && nodata ? note_gdal_tags(in, metadata, nodata) : oc__load_no_memory(in);
    free(metadata);
    free(nodata);
    return status;
}
