/* Reads a TIFF's first image. A strip is treated as a tile that is as wide as the image. */
#include "samples.h"
#include "tiff_file.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_CHANNELS = 4,
    /* A tile may be this long however small the image is. */
    USUAL_TILE_SIDE = 2048,
    /* More than deflate, LZW or PackBits can reach. */
    BEST_RATIO = 4096
};

typedef struct reader {
    oc__tiff file;
    oc__pixel_layout layout;
    size_t block_columns, block_rows;
    size_t blocks_across, block_count;
} reader;

static oc_status refuse_damaged(oc__source *in, const reader *self) {
    return oc__refuse(in, "the TIFF is damaged or cut short (%s)",
                      self->file.problem[0] ? self->file.problem : "a part of it is missing");
}

static unsigned short_tag(TIFF *handle, uint32_t tag, uint16_t absent) {
    TIFFGetField(handle, tag, &absent);
    return absent;
}

static uint32_t long_tag(TIFF *handle, uint32_t tag, uint32_t absent) {
    TIFFGetField(handle, tag, &absent);
    return absent;
}

static bool ends_with_alpha(TIFF *handle) {
    uint16_t count = 0, *kinds = NULL;
    return TIFFGetField(handle, TIFFTAG_EXTRASAMPLES, &count, &kinds) && count &&
           kinds[count - 1] != EXTRASAMPLE_UNSPECIFIED;
}

static oc_status read_layout(oc__source *in, reader *self) {
    TIFF *handle = self->file.handle;
    const unsigned bits = short_tag(handle, TIFFTAG_BITSPERSAMPLE, 1);
    const unsigned format = short_tag(handle, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    const bool is_real = format == SAMPLEFORMAT_IEEEFP;
    if (format > SAMPLEFORMAT_VOID || (bits != 32 && bits != 64 && (is_real || (bits != 8 && bits != 16))))
        return oc__refuse(in, "its %u-bit samples are not integers of 8 to 64 bits, or floats of 32 or 64", bits);

    /* Where bands are stored apart, the first blocks hold the first band alone. */
    const bool is_interleaved = short_tag(handle, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) == PLANARCONFIG_CONTIG;
    const unsigned channels = is_interleaved ? short_tag(handle, TIFFTAG_SAMPLESPERPIXEL, 1) : 1;
    const unsigned colouring = short_tag(handle, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    const unsigned colours = colouring == PHOTOMETRIC_RGB ? 3 : 1;
    if (colouring > PHOTOMETRIC_RGB || channels < colours || channels > MAX_CHANNELS)
        return oc__refuse(in, "it holds a picture or many bands. Save the heights as a TIFF of one band.");
    if (short_tag(handle, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT) != ORIENTATION_TOPLEFT)
        return oc__refuse(in, "its Orientation tag turns or mirrors it. Save it upright.");

    self->layout = (oc__pixel_layout){ .kind = is_real                      ? OC__REAL
                                               : format == SAMPLEFORMAT_INT ? OC__SIGNED
                                                                            : OC__UNSIGNED,
                                       .bytes = bits / 8,
                                       .big_endian = oc__host_is_big_endian(),
                                       .channels = channels,
                                       .colours = colours,
                                       .has_alpha = channels > colours && ends_with_alpha(handle) };
    in->top_sample = oc__top_sample(&self->layout);
    return OC_OK;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool suits_side(size_t block, size_t image) {
    return block && (block <= USUAL_TILE_SIDE || block <= 2 * image);
}

static oc_status read_block_shape(oc__source *in, reader *self) {
    TIFF *handle = self->file.handle;
    const oc_heightmap *map = in->map;
    const bool is_tiled = TIFFIsTiled(handle);
    self->block_columns = is_tiled ? long_tag(handle, TIFFTAG_TILEWIDTH, 0) : map->columns;
    self->block_rows = is_tiled ? long_tag(handle, TIFFTAG_TILELENGTH, 0)
                                : least(long_tag(handle, TIFFTAG_ROWSPERSTRIP, UINT32_MAX), map->rows);
    if (!suits_side(self->block_columns, map->columns) || !suits_side(self->block_rows, map->rows))
        return oc__refuse(in, "the TIFF is damaged: its blocks of %zu x %zu do not suit its size", self->block_columns,
                          self->block_rows);
    self->blocks_across = (map->columns + self->block_columns - 1) / self->block_columns;
    self->block_count = self->blocks_across * ((map->rows + self->block_rows - 1) / self->block_rows);
    return OC_OK;
}

static size_t block_row_bytes(const reader *self) {
    return self->block_columns * self->layout.channels * self->layout.bytes;
}

/* Those that lie inside the image. */
static size_t rows_of_block(const oc__source *in, const reader *self, size_t block) {
    return least(self->block_rows, in->map->rows - block / self->blocks_across * self->block_rows);
}

/* GDAL can leave out blocks that hold nothing. */
static bool is_left_out(const reader *self, uint32_t block) {
    int offset_failed = 0, length_failed = 0;
    return !TIFFGetStrileOffsetWithErr(self->file.handle, block, &offset_failed) &&
           !TIFFGetStrileByteCountWithErr(self->file.handle, block, &length_failed) && !offset_failed && !length_failed;
}

static oc_status check_blocks(oc__source *in, const reader *self) {
    TIFF *handle = self->file.handle;
    const unsigned method = short_tag(handle, TIFFTAG_COMPRESSION, COMPRESSION_NONE);
    if (!TIFFIsCODECConfigured((uint16_t)method))
        return oc__refuse(in, "this system's libtiff lacks its compression method, number %u", method);
    const bool is_bounded = method == COMPRESSION_LZW || method == COMPRESSION_ADOBE_DEFLATE ||
                            method == COMPRESSION_DEFLATE || method == COMPRESSION_PACKBITS;
    const double ratio = method == COMPRESSION_NONE ? 1 : is_bounded ? BEST_RATIO : (double)SIZE_MAX;
    bool has_any = false;
    for (uint32_t block = 0; block < self->block_count; block++) {
        if (is_left_out(self, block)) continue;
        const uint64_t start = TIFFGetStrileOffset(handle, block), length = TIFFGetStrileByteCount(handle, block);
        if (start > in->bytes || length > in->bytes - start ||
            (double)length * ratio < (double)(block_row_bytes(self) * rows_of_block(in, self, block)))
            return refuse_damaged(in, self);
        has_any = true;
    }
    return has_any ? OC_OK : refuse_damaged(in, self);
}

static bool read_block(oc__source *in, const reader *self, uint32_t block, unsigned char *pixels) {
    TIFF *handle = self->file.handle;
    const oc_heightmap *map = in->map;
    const size_t left = block % self->blocks_across * self->block_columns;
    const size_t columns = least(self->block_columns, map->columns - left), rows = rows_of_block(in, self, block);
    float *heights = map->heights + block / self->blocks_across * self->block_rows * map->columns + left;
    if (is_left_out(self, block)) {
        for (size_t y = 0; y < rows; y++)
            for (size_t x = 0; x < columns; x++) heights[y * map->columns + x] = in->has_nodata ? NAN : 0;
        return true;
    }
    const bool is_tiled = TIFFIsTiled(handle);
    const tmsize_t bytes = (tmsize_t)((is_tiled ? self->block_rows : rows) * block_row_bytes(self));
    if ((is_tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(handle, block, pixels, bytes) != bytes) return false;
    for (size_t y = 0; y < rows; y++)
        oc__pixels_decode(&self->layout, pixels + y * block_row_bytes(self), columns, heights + y * map->columns);
    return true;
}

static oc_status read_blocks(oc__source *in, const reader *self) {
    unsigned char *pixels = calloc(self->block_rows, block_row_bytes(self));
    if (!pixels) return oc__load_no_memory(in);
    uint32_t block = 0;
    while (block < self->block_count && read_block(in, self, block, pixels)) block++;
    free(pixels);
    return block == self->block_count ? OC_OK : refuse_damaged(in, self);
}

static void put_north_first(oc_heightmap *map) {
    oc_heightmap_place *place = map->place;
    if (!place || place->row_step.y <= 0) return;
    place->corner.x += place->row_step.x * (double)map->rows;
    place->corner.y += place->row_step.y * (double)map->rows;
    place->row_step = (oc__map_point){ -place->row_step.x, -place->row_step.y };
    for (size_t y = 0; y < map->rows / 2; y++) {
        float *upper = map->heights + y * map->columns, *lower = map->heights + (map->rows - 1 - y) * map->columns;
        for (size_t x = 0; x < map->columns; x++) {
            const float height = upper[x];
            upper[x] = lower[x];
            lower[x] = height;
        }
    }
}

static oc_status read_image(oc__source *in, reader *self) {
    TIFF *handle = self->file.handle;
    if (self->file.problem[0]) return refuse_damaged(in, self);
    oc_status status =
        oc__source_set_size(in, long_tag(handle, TIFFTAG_IMAGEWIDTH, 0), long_tag(handle, TIFFTAG_IMAGELENGTH, 0));
    if (!status) status = read_layout(in, self);
    if (!status) status = read_block_shape(in, self);
    if (!status) status = check_blocks(in, self);
    if (!status) status = oc__geotiff_read(in, handle);
    if (!status) status = oc__source_allocate(in);
    if (!status) status = read_blocks(in, self);
    if (!status) put_north_first(in->map);
    return status;
}

oc_status oc__read_tiff(oc__source *in) {
    reader self = { 0 };
    /* Not mapped, since a mapped file that shrinks would kill the host. */
    if (!oc__tiff_open(&self.file, in->file, "rm")) return refuse_damaged(in, &self);
    oc_status status = read_image(in, &self);
    TIFFCleanup(self.file.handle);
    return status;
}
