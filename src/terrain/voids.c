/* Fills voids from their edges inwards, then smooths them. Each value is a mean, so none is a pit or a spike. */
#include "formats.h"

#include <math.h>
#include <stdlib.h>

enum {
    SMOOTHING_PASSES = 32
};

/* An edge's missing neighbour is the sample itself. */
static void find_neighbours(const oc_heightmap *map, size_t at, size_t neighbours[4]) {
    size_t column = at % map->columns;
    neighbours[0] = column > 0 ? at - 1 : at;
    neighbours[1] = column + 1 < map->columns ? at + 1 : at;
    neighbours[2] = at >= map->columns ? at - map->columns : at;
    neighbours[3] = at / map->columns + 1 < map->rows ? at + map->columns : at;
}

/* Of those that have a value; NaN if none has. */
static float mean_of(const oc_heightmap *map, const size_t neighbours[4]) {
    float sum = 0;
    float count = 0;
    for (size_t i = 0; i < 4; i++) {
        if (!isfinite(map->heights[neighbours[i]])) continue;
        sum += map->heights[neighbours[i]];
        count++;
    }
    return count > 0 ? sum / count : NAN;
}

/* Infinity marks a void that is in the queue. */
static void enqueue(oc_heightmap *map, size_t at, size_t *queue, size_t *length) {
    map->heights[at] = INFINITY;
    queue[(*length)++] = at;
}

bool oc__heightmap_fill_voids(oc_heightmap *map) {
    if (!map->columns) return true;
    size_t *queue = malloc(map->voids * sizeof *queue);
    if (!queue) return false;
    size_t length = 0;
    size_t neighbours[4];
    for (size_t at = 0; at < map->columns * map->rows; at++) {
        if (!isnan(map->heights[at])) continue;
        find_neighbours(map, at, neighbours);
        if (!isnan(mean_of(map, neighbours))) enqueue(map, at, queue, &length);
    }
    for (int pass = 0; pass <= SMOOTHING_PASSES; pass++) {
        for (size_t next = 0; next < length; next++) {
            find_neighbours(map, queue[next], neighbours);
            map->heights[queue[next]] = mean_of(map, neighbours);
            for (size_t i = 0; i < 4; i++)
                if (isnan(map->heights[neighbours[i]])) enqueue(map, neighbours[i], queue, &length);
        }
    }
    free(queue);
    return true;
}
