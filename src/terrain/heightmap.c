#include "formats.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static oc_status read_any(FILE *file, const char *path, oc_heightmap *map) {
    char start[4] = "";
    if (fread(start, 1, sizeof start, file) < sizeof start && ferror(file))
        return oc__heightmap_fail(OC_ERROR_FILE, path, strerror(errno));
    rewind(file);
    if (memcmp(start, "\x89PNG", 4) == 0) return oc__heightmap_read_png(file, path, map);
    if (memcmp(start, "PK\3\4", 4) == 0 || memcmp(start, "\x1f\x8b\x08", 3) == 0)
        return oc__heightmap_fail(OC_ERROR_FILE, path, "it is a compressed archive. Unpack it first.");
    return oc__heightmap_read_hgt(file, path, map);
}

static oc_status summarise(const char *path, oc_heightmap *map) {
    map->min = INFINITY;
    map->max = -INFINITY;
    for (size_t i = 0; i < map->columns * map->rows; i++) {
        float height = map->heights[i];
        if (isnan(height)) map->voids++;
        if (height < map->min) map->min = height;
        if (height > map->max) map->max = height;
    }
    if (map->min > map->max) return oc__heightmap_fail(OC_ERROR_FILE, path, "every sample is a void");
    return !map->voids || oc__heightmap_fill_voids(map) ? OC_OK : oc__heightmap_no_memory(path);
}

oc_status oc_heightmap_load(const char *path, oc_heightmap *map) {
    if (map) *map = (oc_heightmap){ 0 };
    if (!path || !map) return oc_fail(NULL, OC_ERROR_INVALID, "oc_heightmap_load: the path or the map is NULL");
    FILE *file = fopen(path, "rb");
    if (!file) return oc__heightmap_fail(OC_ERROR_FILE, path, strerror(errno));
    oc_status status = read_any(file, path, map);
    fclose(file);
    if (!status) status = summarise(path, map);
    if (status) oc_heightmap_free(map);
    return status;
}

void oc_heightmap_free(oc_heightmap *map) {
    if (!map) return;
    free(map->heights);
    *map = (oc_heightmap){ 0 };
}
