/* Reads any PNG as heights. Gamma is about looks, so it is ignored. */
#include "png_errors.h"
#include "samples.h"
#include "source.h"
#include "units.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIGNATURE_BYTES = 8,
    CHECKSUM_BYTES = 4,
    BEST_DEFLATE_RATIO = 1032
};

typedef struct reader {
    png_structp png;
    png_infop info;
    uint64_t packed_bytes;
    unsigned char *pixels;
    oc__png_problem problem;
} reader;

/* Finds a file that was cut short without decoding it, and before libpng allocates the length that a chunk claims. */
static oc_status measure_chunks(oc__source *in, uint64_t *packed_bytes) {
    unsigned char head[8] = { 0 };
    for (uint64_t at = SIGNATURE_BYTES; memcmp(head + 4, "IEND", 4) != 0;) {
        const bool has_head = fseeko(in->file, (off_t)at, SEEK_SET) == 0 && fread(head, sizeof head, 1, in->file) == 1;
        at += sizeof head + png_get_uint_32(head) + CHECKSUM_BYTES;
        if (!has_head || at > in->bytes) return oc__refuse(in, "the PNG is damaged or cut short");
        if (memcmp(head + 4, "IDAT", 4) == 0) *packed_bytes += png_get_uint_32(head);
    }
    rewind(in->file);
    return OC_OK;
}

/* The standard chunks for the size of a pixel, and for what its value measures. */
static oc_status note_calibration(const reader *self, oc__source *in) {
    int kind = 0, count = 0;
    char *width = NULL, *height = NULL;
    if (png_get_sCAL_s(self->png, self->info, &kind, &width, &height) && kind == PNG_SCALE_METER) {
        in->cell_x = strtod(width, NULL);
        in->cell_z = strtod(height, NULL);
        in->cell_unit = OC_UNIT_METRES;
    }
    char *purpose = NULL, *unit = NULL, **terms = NULL;
    png_int_32 first = 0, last = 0;
    if (!png_get_pCAL(self->png, self->info, &purpose, &first, &last, &kind, &count, &unit, &terms)) return OC_OK;
    if (kind != PNG_EQUATION_LINEAR || count != 2 || first == last)
        return in->desc.low != in->desc.high
                   ? OC_OK
                   : oc__refuse(in, "its pCAL chunk is not linear. Give --range (.low and .high).");
    const double span = strtod(terms[1], NULL);
    in->scale = span / in->top_sample;
    in->offset = strtod(terms[0], NULL) + span * first / ((double)last - first);
    in->height_unit = oc__unit_named(unit, strlen(unit));
    return OC_OK;
}

static oc_status read_rows(reader *self, oc__source *in) {
    png_set_expand(self->png);
    const int passes = png_set_interlace_handling(self->png);
    png_read_update_info(self->png, self->info);
    const int colour_type = png_get_color_type(self->png, self->info);
    const oc__pixel_layout layout = { .kind = OC__UNSIGNED,
                                      .bytes = png_get_bit_depth(self->png, self->info) / 8U,
                                      .big_endian = true,
                                      .channels = png_get_channels(self->png, self->info),
                                      .colours = colour_type & PNG_COLOR_MASK_COLOR ? 3 : 1,
                                      .has_alpha = colour_type & PNG_COLOR_MASK_ALPHA };
    in->top_sample = oc__top_sample(&layout);

    /* Only an interlaced image needs all its rows at once. */
    const oc_heightmap *map = in->map;
    const size_t row_bytes = png_get_rowbytes(self->png, self->info);
    self->pixels = calloc(passes > 1 ? map->rows : 1, row_bytes);
    if (!self->pixels) return oc__load_no_memory(in);
    for (int pass = 1; pass <= passes; pass++) {
        for (size_t y = 0; y < map->rows; y++) {
            unsigned char *row = self->pixels + (passes > 1 ? y * row_bytes : 0);
            png_read_row(self->png, row, NULL);
            if (pass == passes) oc__pixels_decode(&layout, row, map->columns, map->heights + y * map->columns);
        }
    }
    png_read_end(self->png, NULL);
    return OC_OK;
}

/* libpng leaves this by longjmp. */
static oc_status decode(reader *self, oc__source *in) {
    png_init_io(self->png, in->file);
    /* Ours is the limit whose message the user should see. */
    png_set_user_limits(self->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* A damaged calibration would otherwise be dropped, and the heights be wrong. */
    png_set_crc_action(self->png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    /* Text and colour profiles are of no use here, and can unpack to megabytes. */
    png_set_keep_unknown_chunks(self->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(self->png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "pCAL\0sCAL", 2);
    png_read_info(self->png, self->info);
    const png_uint_32 columns = png_get_image_width(self->png, self->info);
    const png_uint_32 rows = png_get_image_height(self->png, self->info);
    oc_status status = oc__source_set_size(in, columns, rows);
    if (!status && self->packed_bytes * BEST_DEFLATE_RATIO < (uint64_t)rows * png_get_rowbytes(self->png, self->info))
        return oc__refuse(in, "the PNG is damaged: it has too little data for %u x %u", columns, rows);
    if (!status) status = oc__source_allocate(in);
    if (!status) status = read_rows(self, in);
    return status ? status : note_calibration(self, in);
}

static oc_status try_decode(reader *self, oc__source *in) {
    if (setjmp(png_jmpbuf(self->png)))
        return oc__refuse(in, "the PNG is damaged or cut short (%s)", self->problem.text);
    return decode(self, in);
}

oc_status oc__read_png(oc__source *in) {
    reader self = { 0 };
    oc_status status = measure_chunks(in, &self.packed_bytes);
    if (status) return status;
    self.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &self.problem, oc__png_on_error, oc__png_on_warning);
    self.info = png_create_info_struct(self.png);
    status = self.info ? try_decode(&self, in) : oc__load_no_memory(in);
    png_destroy_read_struct(&self.png, &self.info, NULL);
    free(self.pixels);
    return status;
}
