#include "terrain_io/support.h"

HEIGHTMAP_SUITE(heightmap_ascii);

#define SIZE "ncols 3\nnrows 2\n"
#define HEADER SIZE "xllcorner 500000\nyllcorner 4000000\ncellsize 2.5\n"
#define SAMPLES "1.5 2 3\n4 -5 600\n"

static const char *grid(const char *text) {
    write_text("grid.asc", text);
    return "grid.asc";
}

static void assert_spellings_read_alike(void) {
    const char *const spellings[] = {
        HEADER SAMPLES,
        "\xef\xbb\xbfNCOLS\t3\r\nNROWS\t2\r\nXLLCENTER\t500001.25\r\nYLLCENTER\t4000001.25\r\nCELLSIZE\t2.5\r\n1."
        "5\t2\t3\r\n4\t-5\t600\r\n\x1a",
        "\n  nrows   2\rncols 3.0\rdx 2.5\rdy 25e-1\rNODATA_value -1\r\r 1.5 2\r+3 4.\r-5 6E+02",
        SIZE "cellsize 2,5\n1,5 2 3\n4 -5 600,000\n",
        HEADER "1.500000000000000000e+00 002 .3e1\n4.0000000000000000000000001 -5000e-3 0.0006e6\n",
    };
    for (size_t i = 0; i < LENGTH(spellings); i++) {
        load(grid(spellings[i]), NULL);
        assert_loaded_is(&(oc_heightmap){ .heights = (float[]){ 1.5F, 2, 3, 4, -5, 600 }, .columns = 3, .rows = 2 }, 0);
        cr_assert(loaded.cell_x == 2.5F && loaded.cell_z == 2.5F, "spelling %zu", i);
    }
}

Test(heightmap_ascii, every_spelling_reads_alike) {
    assert_spellings_read_alike();
}

Test(heightmap_ascii, the_hosts_locale_changes_nothing_and_stays) {
    use_decimal_comma();
    assert_spellings_read_alike();
    char text[8];
    snprintf(text, sizeof text, "%.1f", 1.5);
    cr_assert_str_eq(text, "1,5");
}

Test(heightmap_ascii, numbers_are_rounded_as_the_c_library_does) {
    enum {
        COUNT = 20000
    };
    static float expected[COUNT];
    FILE *file = fopen("many.asc", "w");
    fprintf(file, "ncols %d nrows 1 nodata_value nan\n", COUNT);
    for (int i = 0; i < COUNT; i++) {
        char text[80];
        snprintf(text, sizeof text, i % 2 ? "%.*f" : "%.*e", i % 23, sin(i) * pow(10, i % 41 - 25));
        fprintf(file, "%s\n", text);
        expected[i] = (float)strtod(text, NULL);
    }
    fclose(file);
    load("many.asc", NULL);
    assert_loaded_is(&(oc_heightmap){ .heights = expected, .columns = COUNT, .rows = 1 }, 0);
}

Test(heightmap_ascii, voids_are_found_whatever_marks_them) {
    const char *const files[] = { HEADER "-9999 7 7 7 7 7",
                                  HEADER "7 -32768 7 7 7 7",
                                  HEADER "nan 7 7 7 7 7",
                                  HEADER "NODATA_value nan\nNaN 7 7 7 7 7",
                                  HEADER "NODATA_value 0\n7 7 7 7 0.0 7",
                                  HEADER "NODATA_value -3.4028234663852886e+38\n7 7 -3.40282e+38 7 7 7" };
    for (size_t i = 0; i < LENGTH(files); i++) {
        load(grid(files[i]), NULL);
        cr_assert(loaded.voids == 1 && loaded.mean == 7, "file %zu", i);
        assert_loaded_is(&(oc_heightmap){ .heights = (float[]){ 7, 7, 7, 7, 7, 7 }, .columns = 3, .rows = 2 }, 0);
    }
    load(grid(HEADER "NODATA_value 0\n-9999 7 7 7 7 7"), NULL);
    cr_assert(loaded.voids == 0 && loaded.min == -9999);
    load("grid.asc", LOAD(.has_nodata = true, .nodata = 7));
    cr_assert_eq(loaded.voids, 5);
}

Test(heightmap_ascii, cells_have_their_true_proportions) {
    load(grid(SIZE "xllcorner 0 yllcorner 0 dx 0.5 dy 0.25 " SAMPLES), NULL);
    cr_assert(loaded.cell_x == 0.5F && loaded.cell_z == 0.25F);
    load(grid(SIZE "xllcenter 10 yllcenter 59.9995 cellsize 0.001 " SAMPLES), NULL);
    cr_assert_float_eq(loaded.cell_z, 111.195, 1e-3);
    cr_assert_float_eq(loaded.cell_x, 111.195 / 2, 1e-4);

    assert_refused(grid(SIZE "xllcorner 10 yllcorner 59.5 cellsize 0.5 " SAMPLES), NULL, "--cell-unit");
    load("grid.asc", LOAD(.cell_unit = OC_UNIT_METRES));
    cr_assert_eq(loaded.cell_x, 0.5F);
    write_text("grid.prj", "GEOGCS[\"GCS_WGS_1984\",UNIT[\"Degree\",0.0174532925199433]]");
    load("grid.asc", NULL);
    cr_assert_float_eq(loaded.cell_x, 111195 / 4.0, 0.1);
    write_text(
        "grid.prj",
        "PROJCS[\"a\",GEOGCS[\"b\",UNIT[\"Degree\",0.01745]],UNIT[\"Foot\",0.3048]],VERTCS[\"c\",UNIT[\"Meter\",1.0]]");
    load("grid.asc", NULL);
    cr_assert(loaded.cell_x == 0.1524F && loaded.unit == OC_UNIT_METRES);
    write_text("grid.prj", "PROJCS[\"a\",UNIT[\"Chain\",20.1168]]");
    assert_refused("grid.asc", NULL, "--cell-unit");
}

Test(heightmap_ascii, mistakes_are_refused_with_their_line) {
    const char *const files[][2] = {
        { HEADER "1 2 3\n4 5", "after 5 of 6 samples" },
        { HEADER SAMPLES "7", "line 8: \"7\" comes after" },
        { HEADER "1 2 3\n4 5m 6", "line 7: \"5m\" is not a number" },
        { HEADER "1 2 3\n4 - 6", "\"-\" is not a number" },
        { HEADER "1 2 3\n4 1e 6", "\"1e\" is not a number" },
        { HEADER "1,2,3\n4,5,6", "line 6" },
        { HEADER "1,234 2 3\n4 5 6", "line 6: a comma" },
        { HEADER "colour red\n" SAMPLES, "\"colour\" is no key" },
        { HEADER "ncols 2\n" SAMPLES, "ncols comes twice" },
        { "ncols 3\n" SAMPLES, "lacks ncols or nrows" },
        { "ncols three", "ncols needs a number" },
        { "ncols -3 nrows 2 " SAMPLES, "makes no sense" },
        { SIZE "cellsize 0 " SAMPLES, "not positive" },
        { "ncols 30000 nrows 30000 " SAMPLES, "cannot hold" },
        { "ncols 4294967299 nrows 2 " SAMPLES, "past the limit" },
    };
    for (size_t i = 0; i < LENGTH(files); i++) assert_refused(grid(files[i][0]), NULL, files[i][1]);
}
