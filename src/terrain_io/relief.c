#include "relief.h"

#include <math.h>

/* The longer side, over the span of the heights: about that of a mountain range. */
#define GUESSED_PROPORTION 10

oc_heightmap oc__relief_of(const oc_heightmap *map) {
    oc_heightmap relief = *map;
    if (map->cell_x > 0) return relief;
    const float cell =
        GUESSED_PROPORTION * (map->max - map->min) / (float)(map->columns > map->rows ? map->columns : map->rows);
    relief.cell_x = relief.cell_z = cell > 0 ? cell : 1;
    return relief;
}

/* Along a line of `count` samples that lie `stride` apart, at the one with this index. */
static double slope(const float *sample, size_t index, size_t count, size_t stride, float cell) {
    const size_t back = index > 0, ahead = index + 1 < count;
    if (!back && !ahead) return 0;
    return (double)(*(sample + ahead * stride) - *(sample - back * stride)) / ((back && ahead ? 2 : 1) * (double)cell);
}

oc__direction oc__relief_normal(const oc_heightmap *relief, size_t x, size_t y) {
    const float *sample = relief->heights + y * relief->columns + x;
    const double east = slope(sample, x, relief->columns, 1, relief->cell_x);
    const double south = slope(sample, y, relief->rows, relief->columns, relief->cell_z);
    const double up = 1 / sqrt(east * east + south * south + 1);
    return (oc__direction){ (float)(-east * up), (float)up, (float)(-south * up) };
}
