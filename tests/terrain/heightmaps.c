#include "support/check.h"

#include <ocius/terrain_io.h>

#include <png.h>

#include <math.h>
#include <unistd.h>

TestSuite(heightmaps, .init = enter_scratch_folder, .timeout = SECONDS_ALLOWED);

enum {
    SIDE = 1201
};

static oc_heightmap map;
static unsigned char tile[SIDE][SIDE][2];

static void set_sample(int row, int column, int height) {
    tile[row][column][0] = (unsigned char)((unsigned)height >> 8);
    tile[row][column][1] = (unsigned char)height;
}

Test(heightmaps, hgt_has_signed_metres_true_cells_and_no_pits) {
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            set_sample(row, column, abs(row - 600) < 10 && abs(column - 300) < 10 ? -32768 : 2 * row - 300);
    set_sample(SIDE - 1, SIDE - 1, -32768);
    write_bytes("s61w001.SRTMGL3.HGT", tile, sizeof tile);
    assert_ok(oc_heightmap_load("s61w001.SRTMGL3.HGT", &map));
    cr_assert(map.columns == SIDE && map.rows == SIDE && map.min == -300 && map.max == 2100 &&
              map.voids == 19 * 19 + 1);
    cr_assert_float_eq(map.cell_z, 92.66, 0.01);
    cr_assert_float_eq(map.cell_x / map.cell_z, cos(60.5 * M_PI / 180), 1e-6);
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            if (!(fabs(map.heights[row * SIDE + column] - (2.0 * row - 300)) < 5))
                cr_assert_fail("row %d, column %d", row, column);
    oc_heightmap_free(&map);
}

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

Test(heightmaps, png_keeps_every_bit_however_it_was_saved) {
    const float expected[] = { 0, 1, 256, 32769, 65534, 65535 };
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
        assert_ok(oc_heightmap_load("höhe 1.dat", &map));
        cr_assert(map.columns == 3 && map.rows == 2 && map.cell_x == 0);
        cr_assert_arr_eq(map.heights, expected, sizeof expected);
        oc_heightmap_free(&map);
    }
}

static void assert_refused(const char *path, const char *cause) {
    assert_fails(oc_heightmap_load(path, &map), OC_ERROR_FILE, cause);
    assert_contains(oc_last_error(), path);
    cr_assert_null(map.heights);
}

Test(heightmaps, bad_files_are_named_with_the_cause) {
    assert_refused("absent.png", "No such file");
    write_bytes("short.hgt", tile, sizeof tile - 2);
    assert_refused("short.hgt", "2884800 bytes");
    write_text("N44W072.hgt.zip", "PK\3\4");
    assert_refused("N44W072.hgt.zip", "Unpack");
    write_png("wide.png", 16385, PNG_COLOR_TYPE_GRAY, 8, PNG_INTERLACE_NONE, tile[0][0]);
    assert_refused("wide.png", "past the limit");
    write_png("cut.png", 1000, PNG_COLOR_TYPE_GRAY, 16, PNG_INTERLACE_NONE, tile[0][0]);
    cr_assert_eq(truncate("cut.png", 65), 0);
    assert_refused("cut.png", "cut short");
    for (int i = 0; i < SIDE * SIDE; i++) set_sample(i / SIDE, i % SIDE, -32768);
    write_bytes("void.hgt", tile, sizeof tile);
    assert_refused("void.hgt", "every sample");
}

Test(heightmaps, real_files_give_their_published_figures) {
    const struct {
        const char *name;
        size_t side, voids;
        float min, max;
        double mean; /* 0 where filled voids shift it. */
    } files[] = {
        { "N44W072.hgt", 1201, 0, 115, 1908, 530.267 }, { "N22W160.hgt", 1201, 4279, -34, 1579, 0 },
        { "basn0g16.png", 32, 0, 0, 65535, 36969.795 }, { "oi9n0g16.png", 32, 0, 0, 65535, 36969.795 },
        { "g03n0g16.png", 32, 0, 0, 65535, 43704.557 }, { "basn0g08.png", 32, 0, 0, 255, 127.008 },
    };
    for (size_t i = 0; i < LENGTH(files); i++) {
        assert_ok(oc_heightmap_load(shared_data(files[i].name), &map));
        cr_assert(map.columns == files[i].side && map.voids == files[i].voids && map.min == files[i].min &&
                      map.max == files[i].max,
                  "%s", files[i].name);
        double mean = 0;
        for (size_t j = 0; j < map.columns * map.rows; j++) {
            if (!(map.heights[j] >= map.min && map.heights[j] <= map.max))
                cr_assert_fail("%s has a pit or a spike", files[i].name);
            mean += map.heights[j] / (double)(map.columns * map.rows);
        }
        if (files[i].mean) cr_assert_float_eq(mean, files[i].mean, 1e-3, "%s", files[i].name);
        oc_heightmap_free(&map);
    }
}
