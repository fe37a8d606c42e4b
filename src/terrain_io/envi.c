/* The header beside a RAW file, in ENVI's form, which GDAL reads too: lines of `key = value` or `key = {values}`. */
#include "paths.h"
#include "raw.h"
#include "units.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const int data_types[] = { [OC_RAW_UINT8] = 1, [OC_RAW_UINT16] = 12, [OC_RAW_INT16] = 2, [OC_RAW_FLOAT32] = 4 };

/* NULL if the key is absent. */
static const char *find_value(const char *text, const char *key) {
    for (const char *line = text; (line = strchr(line, '\n'));) {
        line += strspn(line, "\n \t");
        if (strncasecmp(line, key, strlen(key)) != 0) continue;
        const char *sign = line + strlen(key) + strspn(line + strlen(key), " \t");
        if (*sign == '=') return sign + 1 + strspn(sign + 1, " \t{");
    }
    return NULL;
}

/* NaN for a value that is no number. */
static double find_number(const char *text, const char *key, double absent) {
    const char *value = find_value(text, key);
    if (!value) return absent;
    char *end = NULL;
    const double number = strtod(value, &end);
    return end == value ? (double)NAN : number;
}

static void note_meaning(oc__source *in, const char *text) {
    in->has_nodata = find_value(text, "data ignore value");
    in->nodata = find_number(text, "data ignore value", 0);
    const char *unit = find_value(text, "z units");
    if (unit) in->height_unit = oc__unit_named(unit, strcspn(unit, "\r\n"));
    const char *cell = find_value(text, "pixel size");
    if (!cell) return;
    char *end = NULL;
    in->cell_x = strtod(cell, &end);
    in->cell_z = strtod(end + strspn(end, " ,"), &end);
    end += strcspn(end, "=}\n");
    unit = *end == '=' ? end + 1 + strspn(end + 1, " ") : "m";
    in->cell_unit = oc__unit_named(unit, strcspn(unit, " }\r\n"));
    if (!in->cell_unit) in->cell_x = in->cell_z = 0;
}

oc_status oc__envi_read(oc__source *in, oc__raw_shape *shape) {
    char text[8192];
    /* GDAL's name for it is also that of other kinds of file. */
    if (!oc__sidecar_read(in->path, false, ".hdr", text, sizeof text) &&
        !(oc__sidecar_read(in->path, true, ".hdr", text, sizeof text) && strncmp(text, "ENVI", 4) == 0))
        return OC_OK;
    oc_raw_sample sample = OC_RAW_FLOAT32;
    while (sample && data_types[sample] != find_number(text, "data type", 0)) sample--;
    const double order = find_number(text, "byte order", 0);
    in->scale = find_number(text, "data gain values", 1);
    in->offset = find_number(text, "data offset values", 0);
    if (!sample || (order != 0 && order != 1) || find_number(text, "bands", 1) != 1 ||
        find_number(text, "header offset", 0) != 0 || !isfinite(in->scale + in->offset))
        return oc__refuse(in,
                          "the .hdr file beside it is no ENVI header for one band of 8-bit, 16-bit or float samples");
    oc_status status = oc__source_set_size(in, find_number(text, "samples", 0), find_number(text, "lines", 0));
    if (status) return status;

    if (!shape->columns && !shape->rows) {
        shape->columns = in->map->columns;
        shape->rows = in->map->rows;
    }
    if (!shape->sample) shape->sample = sample;
    if (!shape->byte_order) shape->byte_order = order == 0 ? OC_BYTE_ORDER_LITTLE : OC_BYTE_ORDER_BIG;
    note_meaning(in, text);
    return OC_OK;
}

void oc__envi_write(FILE *file, const oc_heightmap *map, oc_raw_sample sample, double scale, double offset) {
    fprintf(file,
            "ENVI\nsamples = %zu\nlines = %zu\nbands = 1\nheader offset = 0\nfile type = ENVI Standard\n"
            "data type = %d\ninterleave = bsq\nbyte order = 0\n"
            "data gain values = {%.17g}\ndata offset values = {%.17g}\n",
            map->columns, map->rows, data_types[sample], scale, offset);
    /* Or a height of -9999 would come back as a void. */
    if (sample == OC_RAW_FLOAT32) fputs("data ignore value = nan\n", file);
    const oc__length_unit *unit = oc__unit_facts(map->unit);
    if (map->unit) fprintf(file, "z units = %s\n", unit->name);
    if (map->cell_x > 0)
        fprintf(file, "pixel size = {%.17g, %.17g, units=Meters}\n", (double)map->cell_x * unit->metres,
                (double)map->cell_z * unit->metres);
}
