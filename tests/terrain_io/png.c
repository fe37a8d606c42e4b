#include "terrain_io/support.h"

#include <png.h>
#include <zlib.h>

HEIGHTMAP_SUITE(heightmap_png);

static void write_png(const char *path, int width, int colour_type, int depth, int interlace,
                      const unsigned char *two_rows) {
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, width, 2, depth, colour_type, interlace, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_gAMA(png, info, 0.35);
    png_set_rows(png, info, (png_bytep[]){ (png_bytep)two_rows, (png_bytep)two_rows + png_get_rowbytes(png, info) });
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

Test(heightmap_png, keeps_every_bit_however_it_was_saved) {
    float expected[] = { 0, 1, 256, 32769, 65534, 65535 };
    const int colour_types[] = { PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                 PNG_COLOR_TYPE_RGBA };
    for (size_t channels = 1; channels <= 4; channels++) {
        unsigned char pixels[6 * 4 * 2];
        for (size_t i = 0; i < 6 * channels; i++) {
            bool is_alpha = channels % 2 == 0 && i % channels == channels - 1;
            png_save_uint_16(pixels + 2 * i, is_alpha ? 77 : (unsigned)expected[i / channels]);
        }
        write_png("höhe 1.dat", 3, colour_types[channels - 1], 16,
                  channels % 2 ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, pixels);
        load("höhe 1.dat", NULL);
        assert_loaded_is(&(oc_heightmap){ .heights = expected, .columns = 3, .rows = 2 }, 0);
        cr_assert(loaded.cell_x == 0 && !loaded.unit);
    }
}

Test(heightmap_png, clear_pixels_are_voids_and_a_range_gives_heights) {
    write_png("a.png", 2, PNG_COLOR_TYPE_GRAY_ALPHA, 8, PNG_INTERLACE_NONE,
              (unsigned char[]){ 51, 255, 0, 0, 255, 1, 102, 255 });
    load("a.png", LOAD(.low = -100, .high = 400, .cell_x = 2));
    cr_assert(loaded.voids == 1 && loaded.min == 0 && loaded.max == 400 && loaded.heights[3] == 100);
    cr_assert(loaded.cell_x == 2 && loaded.cell_z == 2);
}

static void claim_side(unsigned char *file, unsigned side) {
    png_save_uint_32(file + 16, side);
    png_save_uint_32(file + 20, side);
    png_save_uint_32(file + 29, crc32(0, file + 12, 17));
}

Test(heightmap_png, damage_is_refused) {
    const oc_heightmap map = hills(40, 30, 100, 0);
    assert_ok(oc_heightmap_save("good.png", &map, NULL));
    size_t length = 0;
    unsigned char *file = read_bytes("good.png", &length);
    write_bytes("cut.png", file, length / 2);
    assert_refused("cut.png", NULL, "cut short");
    cr_assert_arr_eq(file + 37, "pCAL", 4);
    const size_t calibration_and_pixels[] = { 61, length / 2 };
    for (size_t i = 0; i < LENGTH(calibration_and_pixels); i++) {
        file[calibration_and_pixels[i]] ^= 1;
        write_bytes("flipped.png", file, length);
        assert_refused("flipped.png", NULL, "damaged");
        file[calibration_and_pixels[i]] ^= 1;
    }
    claim_side(file, 30000);
    write_bytes("hollow.png", file, length);
    assert_refused("hollow.png", NULL, "too little data for 30000 x 30000");
    claim_side(file, 2000000);
    write_bytes("huge.png", file, length);
    assert_refused("huge.png", NULL, "past the limit of 32768");
    png_save_uint_32(file + 33, 2000000000);
    write_bytes("long.png", file, length);
    assert_refused("long.png", NULL, "cut short");
}
