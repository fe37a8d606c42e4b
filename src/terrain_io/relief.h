/* The map as a surface: x runs east, y up and z south. */
#ifndef OCIUS_TERRAIN_IO_RELIEF_H
#define OCIUS_TERRAIN_IO_RELIEF_H

#include <ocius/terrain_io.h>

typedef struct oc__direction {
    float x, y, z;
} oc__direction;

/* The same map, with a guess at the cell size if it has none. Its min and max must be true. */
oc_heightmap oc__relief_of(const oc_heightmap *map);

/* Of unit length, from the samples on either side. */
oc__direction oc__relief_normal(const oc_heightmap *relief, size_t x, size_t y);

#endif
