/* Writes the three kinds of PNG: heights, a normal map and a hill-shade. */
#include "png_errors.h"
#include "relief.h"
#include "samples.h"
#include "target.h"
#include "units.h"

#include <zlib.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct picture {
    int depth, colour_type;
    void (*fill_row)(const oc__target *out, size_t y, void *row);
} picture;

typedef struct writer {
    png_structp png;
    png_infop info;
    void *row;
    oc__png_problem problem;
} writer;

static void fill_heights(const oc__target *out, size_t y, void *row) {
    oc__quantise_row(out, y, row);
    oc__words_reorder(row, out->map.columns, sizeof(uint16_t), true);
}

static void fill_normals(const oc__target *out, size_t y, void *row) {
    const oc_heightmap relief = oc__relief_of(&out->map);
    unsigned char *pixel = row;
    for (size_t x = 0; x < relief.columns; x++) {
        const oc__direction normal = oc__relief_normal(&relief, x, y);
        *pixel++ = (unsigned char)(128 + 127.5F * normal.x);
        *pixel++ = (unsigned char)(128 - 127.5F * normal.z);
        *pixel++ = (unsigned char)(128 + 127.5F * normal.y);
    }
}

/* The mapmakers' sun: in the north-west, 45 degrees up. */
static void fill_hillshade(const oc__target *out, size_t y, void *row) {
    static const oc__direction sun = { -0.5F, 0.70710678F, -0.5F };
    const oc_heightmap relief = oc__relief_of(&out->map);
    unsigned char *pixels = row;
    for (size_t x = 0; x < relief.columns; x++) {
        const oc__direction normal = oc__relief_normal(&relief, x, y);
        const float light = normal.x * sun.x + normal.y * sun.y + normal.z * sun.z;
        pixels[x] = (unsigned char)(light > 0 ? 255 * light + 0.5F : 0);
    }
}

typedef struct number_text {
    char text[32];
} number_text;

static number_text spell(double number) {
    number_text spelled;
    snprintf(spelled.text, sizeof spelled.text, "%.17g", number);
    return spelled;
}

/* The standard chunks for the size of a pixel, and for what its value measures. */
static void set_calibration(const writer *self, const oc__target *out) {
    const oc_heightmap *map = &out->map;
    const oc__length_unit *unit = oc__unit_facts(map->unit);
    if (map->cell_x > 0)
        png_set_sCAL_s(self->png, self->info, PNG_SCALE_METER, spell((double)map->cell_x * unit->metres).text,
                       spell((double)map->cell_z * unit->metres).text);
    number_text low = spell(out->low), span = spell(out->high - out->low);
    png_set_pCAL(self->png, self->info, "height", 0, (png_int_32)OC__TOP_LEVEL, PNG_EQUATION_LINEAR, 2,
                 map->unit ? unit->name : "", (char *[]){ low.text, span.text });
}

/* libpng leaves this by longjmp. */
static void encode(const writer *self, const oc__target *out, const picture *kind) {
    png_init_io(self->png, out->file);
    png_set_IHDR(self->png, self->info, (png_uint_32)out->map.columns, (png_uint_32)out->map.rows, kind->depth,
                 kind->colour_type, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (kind->fill_row == fill_heights) set_calibration(self, out);
    /* Terrain hardly repeats itself, so searching for repeats costs most of the time and gains little. */
    png_set_filter(self->png, PNG_FILTER_TYPE_BASE, PNG_FILTER_PAETH);
    png_set_compression_strategy(self->png, Z_RLE);
    png_write_info(self->png, self->info);
    for (size_t y = 0; y < out->map.rows; y++) {
        kind->fill_row(out, y, self->row);
        png_write_row(self->png, self->row);
    }
    png_write_end(self->png, NULL);
}

static oc_status try_encode(writer *self, const oc__target *out, const picture *kind) {
    if (setjmp(png_jmpbuf(self->png)))
        return oc__save_fail(OC_ERROR_FILE, out->path, "%s", ferror(out->file) ? strerror(errno) : self->problem.text);
    encode(self, out, kind);
    return OC_OK;
}

static oc_status write_picture(const oc__target *out, const picture *kind) {
    writer self = { .row = calloc(out->map.columns, 3) };
    self.png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &self.problem, oc__png_on_error, oc__png_on_warning);
    self.info = png_create_info_struct(self.png);
    oc_status status = self.info && self.row ? try_encode(&self, out, kind) : oc__save_no_memory(out);
    png_destroy_write_struct(&self.png, &self.info);
    free(self.row);
    return status;
}

oc_status oc__write_png(const oc__target *out) {
    /* GDAL does not read the pCAL chunk, and looks for this instead. */
    if (out->low != 0 || out->high != OC__TOP_LEVEL)
        fprintf(out->sidecar,
                "<PAMDataset>\n  <PAMRasterBand band=\"1\">\n    <Offset>%.17g</Offset>\n    <Scale>%.17g</Scale>\n"
                "  </PAMRasterBand>\n</PAMDataset>\n",
                out->low, (out->high - out->low) / OC__TOP_LEVEL);
    return write_picture(out, &(picture){ 16, PNG_COLOR_TYPE_GRAY, fill_heights });
}

oc_status oc__write_normals(const oc__target *out) {
    return write_picture(out, &(picture){ 8, PNG_COLOR_TYPE_RGB, fill_normals });
}

oc_status oc__write_hillshade(const oc__target *out) {
    return write_picture(out, &(picture){ 8, PNG_COLOR_TYPE_GRAY, fill_hillshade });
}
