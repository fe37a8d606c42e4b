#include "formats.h"

#include <png.h>

#include <stdlib.h>

enum {
    MAX_SIDE = 16384
};

typedef struct reader {
    png_structp png;
    png_infop info;
    unsigned char *pixels;
    char problem[160];
} reader;

static void on_error(png_structp png, png_const_charp message) {
    reader *self = png_get_error_ptr(png);
    snprintf(self->problem, sizeof self->problem, "the PNG is damaged or cut short (%s)", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

/* Colours are averaged here, since libpng's own conversion to grey applies the file's gamma. */
static void convert_row(const unsigned char *row, size_t columns, size_t channels, size_t sample_bytes,
                        float *heights) {
    for (size_t x = 0; x < columns; x++) {
        unsigned sum = 0;
        for (size_t channel = 0; channel < channels; channel++, row += sample_bytes)
            sum += sample_bytes == 2 ? png_get_uint_16(row) : *row;
        heights[x] = (float)sum / (float)channels;
    }
}

/* libpng leaves this by longjmp. */
static oc_status decode(reader *self, const char *path, oc_heightmap *map) {
    png_read_info(self->png, self->info);
    map->columns = png_get_image_width(self->png, self->info);
    map->rows = png_get_image_height(self->png, self->info);
    if (map->columns > MAX_SIDE || map->rows > MAX_SIDE)
        return oc_fail(NULL, OC_ERROR_FILE, "cannot load %s: %zu x %zu is past the limit of %d each way", path,
                       map->columns, map->rows, MAX_SIDE);
    png_set_expand(self->png);
    png_set_strip_alpha(self->png);
    int passes = png_set_interlace_handling(self->png);
    png_read_update_info(self->png, self->info);

    /* Only an interlaced image needs all its rows at once. */
    size_t row_bytes = png_get_rowbytes(self->png, self->info);
    self->pixels = calloc(passes > 1 ? map->rows : 1, row_bytes);
    map->heights = malloc(map->columns * map->rows * sizeof(float));
    if (!self->pixels || !map->heights) return oc__heightmap_no_memory(path);
    for (int pass = 1; pass <= passes; pass++) {
        for (size_t y = 0; y < map->rows; y++) {
            unsigned char *row = self->pixels + (passes > 1 ? y * row_bytes : 0);
            png_read_row(self->png, row, NULL);
            if (pass == passes)
                convert_row(row, map->columns, png_get_channels(self->png, self->info),
                            png_get_bit_depth(self->png, self->info) / 8U, map->heights + y * map->columns);
        }
    }
    return OC_OK;
}

static oc_status try_decode(reader *self, const char *path, oc_heightmap *map) {
    if (setjmp(png_jmpbuf(self->png))) return oc__heightmap_fail(OC_ERROR_FILE, path, self->problem);
    return decode(self, path, map);
}

oc_status oc__heightmap_read_png(FILE *file, const char *path, oc_heightmap *map) {
    reader self = { 0 };
    self.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &self, on_error, on_warning);
    self.info = png_create_info_struct(self.png);
    png_init_io(self.png, file);
    oc_status status = self.info ? try_decode(&self, path, map) : oc__heightmap_no_memory(path);
    png_destroy_read_struct(&self.png, &self.info, NULL);
    free(self.pixels);
    return status;
}
