#include "terrain_io/support.h"

#include <unistd.h>

HEIGHTMAP_SUITE(heightmap_raw);

/* Four bytes make a float. */
static void write_raw(const char *path, const oc_heightmap *map, size_t bytes, bool big_endian) {
    FILE *file = fopen(path, "wb");
    for (size_t i = 0; i < map->columns * map->rows; i++) {
        uint32_t bits = (uint32_t)(int32_t)map->heights[i];
        if (bytes == 4) memcpy(&bits, &map->heights[i], 4);
        for (size_t j = 0; j < bytes; j++) fputc((int)(bits >> 8 * (big_endian ? bytes - 1 - j : j) & 0xff), file);
    }
    fclose(file);
}

static oc_heightmap whole_hills(size_t columns, size_t rows, float scale, float offset) {
    oc_heightmap map = hills(columns, rows, scale, offset);
    round_heights(&map);
    return map;
}

Test(heightmap_raw, a_square_reads_in_either_byte_order) {
    for (int i = 0; i < 12; i++) {
        const size_t bytes = i % 4 < 2 ? 2 : 4, side = (size_t[]){ 65, 256, 513 }[i / 4];
        const char *path = bytes == 2 ? "a.RAW" : "a.r32";
        const oc_heightmap map = whole_hills(side, side, i < 8 ? 65535 : 900, 0);
        write_raw(path, &map, bytes, i % 2);
        load(path, NULL);
        assert_loaded_is(&map, 0);
    }
}

Test(heightmap_raw, an_order_that_the_samples_do_not_show_is_asked_for) {
    const oc_heightmap map = whole_hills(64, 64, 255, 0);
    write_raw("low.r16", &map, 2, true);
    assert_refused("low.r16", NULL, "--byte-order");
    load("low.r16", LOAD(.byte_order = OC_BYTE_ORDER_BIG));
    assert_loaded_is(&map, 0);
}

Test(heightmap_raw, another_shape_is_asked_for_even_if_its_length_is_a_squares) {
    const size_t shapes[][2] = { { 300, 200 }, { 512, 128 }, { 128, 512 }, { 288, 128 } };
    for (size_t i = 0; i < LENGTH(shapes); i++) {
        const oc_heightmap map = whole_hills(shapes[i][0], shapes[i][1], 60000, 0);
        write_raw("oblong.r16", &map, 2, i % 2);
        char hint[64];
        snprintf(hint, sizeof hint, "may be %zux%zu. Give --size", map.columns, map.rows);
        assert_refused("oblong.r16", NULL, hint);
        load("oblong.r16", LOAD(.columns = map.columns, .rows = map.rows));
        assert_loaded_is(&map, 0);
        assert_refused("oblong.r16", LOAD(.columns = map.columns, .rows = map.rows + 1), "bytes are not");
    }
}

Test(heightmap_raw, open_sea_shows_no_shape_but_one_islet_shows_the_order) {
    const oc_heightmap map = hills(1024, 256, 0, 0);
    write_raw("sea.r16", &map, 2, true);
    assert_refused("sea.r16", NULL, "--size");
    for (int i = 0; i < 40; i++) map.heights[500 + i] = (float)(i * (40 - i));
    write_raw("islet.r16", &map, 2, true);
    load("islet.r16", LOAD(.columns = 1024));
    assert_loaded_is(&map, 0);
}

Test(heightmap_raw, another_sample_type_is_asked_for) {
    const oc_raw_sample samples[] = { OC_RAW_UINT8, OC_RAW_INT16, OC_RAW_FLOAT32 };
    for (size_t i = 0; i < 2 * LENGTH(samples); i++) {
        const oc_raw_sample sample = samples[i / 2];
        /* Twice as wide, bytes and floats have the length of a square of 16 bits. */
        const oc_heightmap map =
            whole_hills(i % 2 ? 256 : 128, 128, sample == OC_RAW_UINT8 ? 255 : 3000, sample == OC_RAW_UINT8 ? 0 : -900);
        write_raw("other.raw", &map, (size_t)1 << i / 2, false);
        assert_refused("other.raw", NULL, "--sample");
        load("other.raw", LOAD(.sample = sample, .rows = 128));
        assert_loaded_is(&map, 0);
    }
}

Test(heightmap_raw, a_length_or_header_that_does_not_fit_is_refused) {
    const oc_heightmap map = hills(20, 10, 100, 0);
    assert_ok(oc_heightmap_save("a.r16", &map, NULL));
    cr_assert_eq(truncate("a.r16", 200), 0);
    assert_refused("a.r16", NULL, "its .hdr file");
    write_text("a.r16.hdr", "ENVI\nsamples = 10\nlines = 5\nbands = 2\ndata type = 12\n");
    assert_refused("a.r16", NULL, "one band");
    write_text("odd.r16", "123");
    assert_refused("odd.r16", NULL, "cut short");
    cr_assert_eq(truncate("odd.r16", 2L * 40000 * 40000), 0);
    assert_refused("odd.r16", NULL, "past the limit");
}
