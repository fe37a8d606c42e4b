#include "target.h"

#include <ocius/terrain_io.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SIDECAR_MARK "\n#sidecar\n"
#define require(condition)                                                                                             \
    ((condition) ? (void)0 : (dprintf(STDERR_FILENO, "not so: %s (%s)\n", #condition, oc_last_error()), abort()))

enum {
    ASC,
    RAW,
    R16,
    R32,
    TIF,
    PNG,
    HGT,
    NAME_COUNT
};

static const char *const names[NAME_COUNT][2] = { { "in.asc", "in.prj" },          { "in.raw", "in.raw.hdr" },
                                                  { "in.r16", "in.r16.hdr" },      { "in.r32", "in.r32.hdr" },
                                                  { "in.tif", "in.tif.none" },     { "in.png", "in.png.aux.xml" },
                                                  { "N01E001.hgt", "in.hgt.none" } };

size_t fuzz_loads;

/* Removed first, since some file systems flush a file that is overwritten. */
static void put_file(const char *path, const void *bytes, size_t length) {
    unlink(path);
    if (!bytes) return;
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, length, file) == length && fclose(file) == 0);
}

static void check_loaded(const oc_heightmap *map) {
    const size_t count = map->columns * map->rows;
    require(count > map->voids && isfinite(map->mean) && isfinite(map->cell_x) &&
            (map->cell_x > 0) == (map->cell_z > 0));
    for (size_t i = 0; i < count; i++) require(map->heights[i] >= map->min && map->heights[i] <= map->max);

    /* The keys of its place, which came from the input, go through the writer. */
    oc_heightmap again;
    unlink("out.tif");
    require(oc_heightmap_save("out.tif", map, NULL) == OC_OK);
    require(oc_heightmap_load("out.tif", &(oc_heightmap_load_desc){ .cell_x = 1 }, &again) == OC_OK);
    for (size_t i = 0; i < count; i++) require(again.heights[i] == map->heights[i]);
    oc_heightmap_free(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2) return 0;
    const char *const *name = names[data[0] % NAME_COUNT];
    const oc_heightmap_load_desc desc = { .sample = data[1] % 5,
                                          .byte_order = data[1] / 5 % 3,
                                          .columns = data[1] / 15 % 3,
                                          .cell_unit = data[1] / 45 % 5,
                                          .max_side = 256 };
    const uint8_t *file = data + 2, *end = data + size;
    const uint8_t *mark = memmem(file, size - 2, SIDECAR_MARK, strlen(SIDECAR_MARK));
    const uint8_t *sidecar = mark ? mark + strlen(SIDECAR_MARK) : NULL;
    put_file(name[0], file, (size_t)((mark ? mark : end) - file));
    put_file(name[1], sidecar, sidecar ? (size_t)(end - sidecar) : 0);

    oc_heightmap map;
    if (oc_heightmap_load(name[0], &desc, &map) == OC_OK) {
        check_loaded(&map);
        fuzz_loads++;
    } else {
        require(!map.heights && !map.place && strstr(oc_last_error(), name[0]));
    }
    oc_heightmap_free(&map);
    return 0;
}

static void append_file(FILE *seed, const char *before, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) return;
    fputs(before, seed);
    for (int byte; (byte = getc(file)) != EOF;) putc(byte, seed);
    fclose(file);
}

/* From the files that have that name now. */
static void add_seed(int name) {
    static int count;
    char path[32];
    snprintf(path, sizeof path, "corpus/%d", count++);
    FILE *seed = fopen(path, "wb");
    require(seed && count <= FUZZ_SEED_COUNT);
    fprintf(seed, "%c%c", name, 0);
    append_file(seed, "", names[name][0]);
    append_file(seed, SIDECAR_MARK, names[name][1]);
    fclose(seed);
}

static void add_grid_and_its_tiff(const char *grid, const char *projection) {
    put_file(names[ASC][0], grid, strlen(grid));
    put_file(names[ASC][1], projection, projection ? strlen(projection) : 0);
    add_seed(ASC);
    oc_heightmap map;
    require(oc_heightmap_load(names[ASC][0], NULL, &map) == OC_OK &&
            oc_heightmap_save(names[TIF][0], &map, NULL) == OC_OK);
    add_seed(TIF);
    oc_heightmap_free(&map);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    /* Sanitizers write to the descriptor, so their reports still show. */
    stderr = fopen("/dev/null", "w");
    mkdir("corpus", 0777);
    add_grid_and_its_tiff("ncols 3\nnrows 2\nxllcenter 7\nyllcenter 46\ndx 0.001\ndy 0.002\n1.5 -9999 3e2\n4 nan 6,5\n",
                          NULL);
    add_grid_and_its_tiff("NCOLS 2 NROWS 2 xllcorner 9e5 yllcorner 2e5 cellsize 10 NODATA_value 0 1 0 0 4",
                          "PROJCS[\"a\",GEOGCS[\"b\"],UNIT[\"Foot\",0.3048]],VERTCS[\"c\",UNIT[\"Meter\",1]]");
    float heights[32][32];
    for (int y = 0; y < 32; y++)
        for (int x = 0; x < 32; x++) heights[y][x] = 90 * sinf((float)x / 9) * cosf((float)y / 7);
    oc_heightmap map = { .heights = heights[0], .columns = 3, .rows = 4, .cell_x = 2, .cell_z = 3 };
    for (int name = R16; name <= PNG; name++) {
        require(oc_heightmap_save(names[name][0], &map, NULL) == OC_OK);
        add_seed(name);
    }
    map.columns = map.rows = 32;
    for (int name = R16; name <= R32; name++) {
        require(oc_heightmap_save(names[name][0], &map, NULL) == OC_OK && unlink(names[name][1]) == 0);
        add_seed(name);
    }
    return 0;
}
