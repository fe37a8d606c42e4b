/* An SRTM tile: one degree square, big-endian 16-bit metres, north row first, and no header. */
#include "formats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define METRES_PER_DEGREE 111195.0
#define RADIANS_PER_DEGREE 0.017453292519943295

enum {
    SIDE_3_ARC_SECONDS = 1201,
    SIDE_1_ARC_SECOND = 3601,
    VOID_SAMPLE = -32768
};

/* The name has the south-west corner, as in N44W072. A tile that has lost it gets square cells. */
static double middle_latitude(const char *path) {
    static const char digits[] = "0123456789";
    double latitude = 0;
    for (const char *at = path; *at; at++) {
        if (*at == '/') latitude = 0;
        if (strchr("NnSs", *at) && strspn(at + 1, digits) == 2 && at[3] && strchr("EeWw", at[3]) &&
            strspn(at + 4, digits) == 3)
            latitude = (strchr("Nn", *at) ? 1 : -1) * (double)strtol(at + 1, NULL, 10) + 0.5;
    }
    return fabs(latitude) < 90 ? latitude : 0;
}

oc_status oc__heightmap_read_hgt(FILE *file, const char *path, oc_heightmap *map) {
    long bytes = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    rewind(file);
    size_t side = bytes == 2L * SIDE_1_ARC_SECOND * SIDE_1_ARC_SECOND ? SIDE_1_ARC_SECOND : SIDE_3_ARC_SECONDS;
    if ((size_t)bytes != 2 * side * side)
        return oc_fail(NULL, OC_ERROR_FILE,
                       "cannot load %s: it is no PNG, and with %ld bytes no whole SRTM .hgt tile, "
                       "which has 2884802 or 25934402",
                       path, bytes);
    map->columns = map->rows = side;
    double cell = METRES_PER_DEGREE / (double)(side - 1);
    map->cell_z = (float)cell;
    map->cell_x = (float)(cell * cos(middle_latitude(path) * RADIANS_PER_DEGREE));
    map->heights = malloc(side * side * sizeof(float));
    if (!map->heights) return oc__heightmap_no_memory(path);

    unsigned char row[2 * SIDE_1_ARC_SECOND];
    for (size_t y = 0; y < side; y++) {
        if (fread(row, 2, side, file) != side) return oc__heightmap_fail(OC_ERROR_FILE, path, "reading it failed");
        for (size_t x = 0; x < side; x++) {
            int sample = (row[2 * x] << 8 | row[2 * x + 1]) - (row[2 * x] & 0x80 ? 0x10000 : 0);
            map->heights[y * side + x] = sample == VOID_SAMPLE ? NAN : (float)sample;
        }
    }
    return OC_OK;
}
