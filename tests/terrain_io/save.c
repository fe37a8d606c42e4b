#include "terrain_io/support.h"

#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

HEIGHTMAP_SUITE(heightmap_save);

static const char *const rasters[] = { "a.png", "a.r16", "a.raw", "a.r32", "a.TIF" };

static void assert_rasters_come_back(oc_heightmap_unit unit) {
    oc_heightmap map = hills(70, 33, 2000, -10500.25F);
    map.heights[5] = -9999;
    map.cell_x = 0.0123F;
    map.cell_z = 0.0175F;
    map.unit = unit;
    for (size_t i = 0; i < LENGTH(rasters); i++) {
        assert_ok(oc_heightmap_save(rasters[i], &map, NULL));
        load(rasters[i], NULL);
        assert_loaded_is(&map, i < 3 ? 2000 / 65535.0 / 2 + 1e-3 : 0);
        cr_assert(loaded.cell_x == map.cell_x && loaded.cell_z == map.cell_z && !loaded.voids, "%s", rasters[i]);
        cr_assert_eq(loaded.unit, unit ? unit : OC_UNIT_METRES, "%s", rasters[i]);
    }
}

Test(heightmap_save, rasters_come_back_with_their_heights_cells_and_unit) {
    for (oc_heightmap_unit unit = OC_UNIT_UNSTATED; unit <= OC_UNIT_US_FEET; unit++) assert_rasters_come_back(unit);
}

Test(heightmap_save, the_hosts_locale_changes_nothing) {
    use_decimal_comma();
    assert_rasters_come_back(OC_UNIT_FEET);
}

Test(heightmap_save, every_16_bit_value_and_flat_ground_come_back_exactly) {
    oc_heightmap map = hills(256, 256, 0, 0);
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 65536; i++) map.heights[i] = round ? -7.5F : (float)i;
        for (size_t i = 0; i < LENGTH(rasters); i++) {
            assert_ok(oc_heightmap_save(rasters[i], &map, NULL));
            load(rasters[i], NULL);
            assert_loaded_is(&map, 0);
            cr_assert_eq(loaded.cell_x, 0);
        }
    }
}

static void assert_levels(const oc_heightmap *map, const oc_heightmap_save_desc *desc, const char *expected) {
    assert_ok(oc_heightmap_save("a.r16", map, desc));
    size_t length = 0;
    const unsigned char *bytes = read_bytes("a.r16", &length);
    cr_assert(length == 6 && memcmp(bytes, expected, length) == 0);
    load("a.r16", NULL);
    assert_loaded_is(map, 0.003);
}

Test(heightmap_save, the_desc_picks_the_16_bit_range) {
    const oc_heightmap map = { .heights = (float[]){ 10, 20, 60 }, .columns = 3, .rows = 1 };
    assert_levels(&map, NULL, "\x0a\0\x14\0\x3c\0");
    assert_levels(&map, SAVE(.stretch = true), "\0\0\x33\x33\xff\xff");
    assert_levels(&map, SAVE(.high = 255), "\x0a\x0a\x14\x14\x3c\x3c");
    assert_fails(oc_heightmap_save("a.r16", &map, SAVE(.high = 50)), OC_ERROR_INVALID, "10 to 60, do not fit");

    assert_ok(oc_heightmap_save("a.png", &map, SAVE(.stretch = true)));
    cr_assert_eq(access("a.png.aux.xml", F_OK), 0);
    assert_ok(oc_heightmap_save("a.png", &map, NULL));
    cr_assert_neq(access("a.png.aux.xml", F_OK), 0, "the old scale would apply to the new file");
}

Test(heightmap_save, a_map_that_was_resized_leaves_its_place_behind) {
    write_text("a.asc", "ncols 2 nrows 2 xllcorner 10 yllcorner 60 cellsize 0.001 1 2 3 4");
    load("a.asc", NULL);
    loaded.cell_x = 5;
    assert_ok(oc_heightmap_save("a.tif", &loaded, NULL));
    load("a.tif", NULL);
    cr_assert_eq(loaded.cell_x, 5);
}

Test(heightmap_save, a_failure_leaves_the_old_file_and_no_other) {
    const oc_heightmap map = hills(200, 200, 100, 0);
    const char *const paths[] = { "a.png", "a.r16", "a.tif", "a.glb" };
    signal(SIGXFSZ, SIG_IGN);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    for (size_t i = 0; i < LENGTH(paths); i++) {
        write_text(paths[i], "old");
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 10000, usual.rlim_max });
        const oc_status status = oc_heightmap_save(paths[i], &map, NULL);
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_fails(status, OC_ERROR_FILE, "File too large");
        size_t length = 0;
        const char *contents = (const char *)read_bytes(paths[i], &length);
        cr_assert_str_eq(contents, "old");
        cr_assert_eq(unlink(paths[i]), 0);
    }
    assert_ok(oc_heightmap_check_save("a.r16", NULL));
    glob_t found;
    cr_assert(glob("*", 0, NULL, &found) == GLOB_NOMATCH && glob(".[!.]*", 0, NULL, &found) == GLOB_NOMATCH);
}

Test(heightmap_save, a_link_stays_and_so_does_the_mode) {
    const oc_heightmap map = hills(4, 4, 100, 0);
    write_text("real.tif", "old");
    cr_assert(chmod("real.tif", 0640) == 0 && symlink("real.tif", "link.tif") == 0);
    assert_ok(oc_heightmap_save("link.tif", &map, NULL));
    load("real.tif", NULL);
    assert_loaded_is(&map, 0);
    struct stat facts;
    cr_assert(stat("real.tif", &facts) == 0 && (facts.st_mode & 0777) == 0640);
}

Test(heightmap_save, checks_its_arguments) {
    oc_heightmap map = hills(4, 1, 100, 0);
    assert_fails(oc_heightmap_check_save("a.jpg", NULL), OC_ERROR_INVALID, "a.jpg: its name must end in");
    assert_ok(oc_heightmap_check_save("a.jpg", SAVE(.format = OC_HEIGHTMAP_TIFF)));
    assert_fails(oc_heightmap_check_save("absent/a.png", NULL), OC_ERROR_FILE, "No such file");
    cr_assert_eq(mkdir("folder.png", 0700), 0);
    assert_fails(oc_heightmap_check_save("folder.png", NULL), OC_ERROR_FILE, "a folder");
    assert_fails(oc_heightmap_save("a.png", NULL, NULL), OC_ERROR_INVALID, "NULL");
    assert_fails(oc_heightmap_save("a.png", &(oc_heightmap){ 0 }, NULL), OC_ERROR_INVALID, "no heights");
    assert_fails(oc_heightmap_save("a.glb", &map, NULL), OC_ERROR_INVALID, "2 x 2");
    map.heights[2] = NAN;
    assert_fails(oc_heightmap_save("a.png", &map, NULL), OC_ERROR_INVALID, "column 2 of row 0");
}
