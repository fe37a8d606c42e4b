#include "terrain_io/support.h"

HEIGHTMAP_SUITE(heightmap_voids);

enum {
    COLUMNS = 701,
    ROWS = 603
};

static float heights[ROWS][COLUMNS];

static void load_heights(void) {
    write_bytes("holes.r32", heights, sizeof heights);
    load("holes.r32", LOAD(.columns = COLUMNS));
}

Test(heightmap_voids, a_slope_goes_on_through_a_wide_void) {
    static float slope[ROWS][COLUMNS];
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            slope[y][x] = (float)(1000 + 2 * x - y);
            heights[y][x] = hypot(x - 340, y - 290) < 250 ? NAN : slope[y][x];
        }
    }
    load_heights();
    /* The void spans 1100 in height. */
    assert_loaded_is(&(oc_heightmap){ .heights = slope[0], .columns = COLUMNS, .rows = ROWS }, 11);
    for (size_t i = 1; i < (size_t)COLUMNS * ROWS; i++)
        if (i % COLUMNS && !(fabsf(loaded.heights[i] - loaded.heights[i - 1] - 2) < 0.5F))
            cr_assert_fail("a step at column %zu of row %zu", i % COLUMNS, i / COLUMNS);
}

Test(heightmap_voids, one_sample_is_enough_and_none_is_not) {
    const float marks[] = { NAN, INFINITY, -3.4e38F, -9999, -32768 };
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++) heights[y][x] = marks[(x + y) % LENGTH(marks)];
    write_bytes("void.r32", heights, sizeof heights);
    assert_refused("void.r32", LOAD(.columns = COLUMNS, .byte_order = OC_BYTE_ORDER_LITTLE), "every sample is a void");
    heights[ROWS - 1][COLUMNS - 1] = 12.3F;
    write_bytes("one.r32", heights, sizeof heights);
    load("one.r32", LOAD(.columns = COLUMNS, .byte_order = OC_BYTE_ORDER_LITTLE));
    cr_assert(loaded.voids == COLUMNS * ROWS - 1 && loaded.mean == 12.3F);
    const oc_heightmap flat = hills(COLUMNS, ROWS, 0, 12.3F);
    assert_loaded_is(&flat, 0);
}

Test(heightmap_voids, scattered_ones_leave_the_other_samples_alone) {
    const oc_heightmap map = hills(COLUMNS, ROWS, 500, 100);
    memcpy(heights, map.heights, sizeof heights);
    for (int i = 0; i < COLUMNS * ROWS; i += 11) heights[i / COLUMNS][i % COLUMNS] = NAN;
    load_heights();
    assert_loaded_is(&map, 12);
    for (int i = 0; i < COLUMNS * ROWS; i++)
        if (i % 11 && loaded.heights[i] != map.heights[i]) cr_assert_fail("sample %d changed", i);
}
