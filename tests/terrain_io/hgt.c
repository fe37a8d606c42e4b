#include "terrain_io/support.h"

HEIGHTMAP_SUITE(heightmap_hgt);

static void write_tile(const char *path, size_t side) {
    unsigned char *tile = malloc(2 * side * side);
    for (size_t i = 0; i < side * side; i++) {
        const unsigned height = i == 600 * side + 300 ? 0x8000 : 2 * (unsigned)(i / side) - 300;
        tile[2 * i] = (unsigned char)(height >> 8);
        tile[2 * i + 1] = (unsigned char)height;
    }
    write_bytes(path, tile, 2 * side * side);
    free(tile);
}

Test(heightmap_hgt, has_signed_metres_and_true_cells) {
    for (size_t side = 1201; side <= 3601; side += 2400) {
        write_tile("s61w001.SRTMGL.HGT", side);
        load("s61w001.SRTMGL.HGT", NULL);
        cr_assert(loaded.columns == side && loaded.rows == side && loaded.voids == 1 && loaded.unit == OC_UNIT_METRES);
        cr_assert(loaded.min == -300 && loaded.max == (float)(2 * side - 302));
        cr_assert_float_eq(loaded.heights[600 * side + 300], 900, 1e-3);
        cr_assert_float_eq(loaded.cell_z, side == 1201 ? 92.66 : 30.89, 0.01);
        cr_assert_float_eq(loaded.cell_x / loaded.cell_z, cos(60.5 * M_PI / 180), 1e-6);
    }
}

Test(heightmap_hgt, without_its_latitude_has_no_cell_size) {
    write_tile("tile.hgt", 1201);
    load("tile.hgt", NULL);
    cr_assert(loaded.cell_x == 0 && loaded.cell_z == 0 && !loaded.place);
    write_tile("N44W072.hgt", 1200);
    assert_refused("N44W072.hgt", NULL, "2880000 bytes");
}
