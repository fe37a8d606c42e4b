#include "terrain_io/support.h"

#include <sys/stat.h>

HEIGHTMAP_SUITE(heightmap_load);

Test(heightmap_load, real_files_give_their_published_figures) {
    const struct {
        const char *name;
        size_t columns, rows, voids;
        float min, max;
        double mean;
    } files[] = {
        { "N44W072.hgt", 1201, 1201, 0, 115, 1908, 530.267 },
        { "N22W160.hgt", 1201, 1201, 4279, -34, 1579, 40.970 },
        { "hugo_site_filled.asc", 76, 55, 2028, 1660, 1711, 1689.579 },
        { "basn0g16.png", 32, 32, 0, 0, 65535, 36969.795 },
        { "oi9n0g16.png", 32, 32, 0, 0, 65535, 36969.795 },
        { "g03n0g16.png", 32, 32, 0, 0, 65535, 43704.557 },
        { "basn0g08.png", 32, 32, 0, 0, 255, 127.008 },
    };
    for (size_t i = 0; i < LENGTH(files); i++) {
        load(shared_data(files[i].name), NULL);
        cr_assert(loaded.columns == files[i].columns && loaded.rows == files[i].rows &&
                      loaded.voids == files[i].voids && loaded.min == files[i].min && loaded.max == files[i].max,
                  "%s", files[i].name);
        cr_assert_float_eq(loaded.mean, files[i].mean, 1e-3, "%s", files[i].name);
        for (size_t j = 0; j < loaded.columns * loaded.rows; j++)
            if (!(loaded.heights[j] >= loaded.min && loaded.heights[j] <= loaded.max))
                cr_assert_fail("%s has a pit or a spike", files[i].name);
    }
}

Test(heightmap_load, what_is_no_heightmap_is_named_with_the_cause) {
    assert_refused("absent.png", NULL, "No such file");
    cr_assert(mkdir("folder.tif", 0700) == 0 && mkfifo("pipe.asc", 0600) == 0);
    assert_refused("folder.tif", NULL, "a folder");
    assert_refused("pipe.asc", NULL, "a pipe");
    const char *const files[][3] = { { "empty.r16", "", "empty" },
                                     { "N44W072.hgt.zip", "PK\3\4", "Unpack" },
                                     { "a.asc.gz", "\x1f\x8b\x08", "Unpack" },
                                     { "wide.asc", "\xff\xfen", "UTF-16" },
                                     { "page.tif", "<html>Not found</html>", "no PNG, TIFF" } };
    for (size_t i = 0; i < LENGTH(files); i++) {
        write_text(files[i][0], files[i][1]);
        assert_refused(files[i][0], NULL, files[i][2]);
    }
}

Test(heightmap_load, checks_its_arguments) {
    write_text("a.asc", "ncols 3 nrows 1 1 2 3");
    assert_refused("a.asc", LOAD(.max_side = 2), "3 x 1 is past the limit of 2");
    assert_fails(oc_heightmap_load(NULL, NULL, &loaded), OC_ERROR_INVALID, "NULL");
    assert_fails(oc_heightmap_load("a.asc", NULL, NULL), OC_ERROR_INVALID, "NULL");
    assert_fails(oc_heightmap_load("a.asc", LOAD(.low = 3, .high = 3), &loaded), OC_ERROR_INVALID, ".low");
    assert_fails(oc_heightmap_load("a.asc", LOAD(.cell_x = -1), &loaded), OC_ERROR_INVALID, ".cell_x");
    assert_fails(oc_heightmap_load("a.asc", LOAD(.height_unit = OC_UNIT_DEGREES), &loaded), OC_ERROR_INVALID,
                 ".height_unit");
    assert_fails(oc_heightmap_load("a.asc", LOAD(.columns = 3), &loaded), OC_ERROR_INVALID, "only for RAW");
}
