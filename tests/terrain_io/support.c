#include "terrain_io/support.h"

#include <sys/stat.h>

oc_heightmap loaded;

void load(const char *path, const oc_heightmap_load_desc *desc) {
    oc_heightmap_free(&loaded);
    assert_ok(oc_heightmap_load(path, desc, &loaded));
}

void assert_refused(const char *path, const oc_heightmap_load_desc *desc, const char *cause) {
    oc_heightmap map;
    assert_fails(oc_heightmap_load(path, desc, &map), OC_ERROR_FILE, cause);
    assert_contains(oc_last_error(), path);
    cr_assert(!map.heights && !map.place && !map.columns);
}

oc_heightmap hills(size_t columns, size_t rows, float scale, float offset) {
    static float *heights;
    free(heights);
    heights = malloc(columns * rows * sizeof *heights);
    for (size_t y = 0; y < rows; y++) {
        for (size_t x = 0; x < columns; x++) {
            const double east = (double)x, south = (double)y;
            const double height = 0.5 + 0.3 * sin(east / 23 + 1) * cos(south / 31) + 0.15 * sin(east / 7 - south / 9) +
                                  0.002 * sin(east * east + 3 * south * south);
            heights[y * columns + x] = (float)(height * scale + offset);
        }
    }
    return (oc_heightmap){ .heights = heights, .columns = columns, .rows = rows };
}

void round_heights(oc_heightmap *map) {
    for (size_t i = 0; i < map->columns * map->rows; i++) map->heights[i] = roundf(map->heights[i]);
}

void assert_loaded_is(const oc_heightmap *expected, double tolerance) {
    cr_assert(loaded.columns == expected->columns && loaded.rows == expected->rows, "%zu x %zu", loaded.columns,
              loaded.rows);
    for (size_t i = 0; i < loaded.columns * loaded.rows; i++)
        if (!(fabsf(loaded.heights[i] - expected->heights[i]) <= tolerance))
            cr_assert_fail("sample %zu is %.9g, not %.9g", i, loaded.heights[i], expected->heights[i]);
}

unsigned char *read_bytes(const char *path, size_t *length) {
    static unsigned char *bytes;
    struct stat facts;
    cr_assert_eq(stat(path, &facts), 0, "%s is missing", path);
    *length = (size_t)facts.st_size;
    free(bytes);
    bytes = calloc(*length + 1, 1);
    FILE *file = fopen(path, "rb");
    cr_assert(file && fread(bytes, 1, *length, file) == *length && fclose(file) == 0);
    return bytes;
}
