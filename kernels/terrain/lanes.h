/*
 * Walking a grid. On a GPU an item takes one sample. On a CPU it takes a row, OC_LANES samples at a time, so what is
 * written with `floatn` must hold for scalars and vectors alike: choose by ?:, and join conditions by & and |.
 */
#ifndef OC_TERRAIN_LANES_H
#define OC_TERRAIN_LANES_H

#include "basics.h"

#if OC_LANES == 16
typedef float16 floatn;
typedef int16 intn;
typedef uint16 uintn;
#define OC_LANE ((int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
#define oc_vector_of(type, name) name##type##16
#define oc_load(from) vload16(0, from)
#define oc_store(value, to) vstore16(value, 0, to)
#else
typedef float floatn;
typedef int intn;
typedef uint uintn;
#define OC_LANE 0
#define oc_vector_of(type, name) name##type
#define oc_load(from) (*(from))
#define oc_store(value, to) (*(to) = (value))
#endif

#define oc_floats oc_vector_of(float, convert_)
#define oc_ints oc_vector_of(int, convert_)
#define oc_as_ints oc_vector_of(int, as_)
#define oc_as_uints oc_vector_of(uint, as_)

/* `area` is the first column and row, then the ends of both. */
#define OC_EACH_SAMPLE(x, y, area)                                                                                     \
    for (int y = (area).s1 + (int)get_global_id(1), x = (area).s0 + (int)get_global_id(0) * OC_LANES;                  \
         x < (area).s2 && y < (area).s3; x += (int)get_global_size(0) * OC_LANES)

/* Runs the statement with `lane` for each sample from `x` that is before `end`. */
#define OC_EACH_LANE(x, end) for (int lane = 0; lane < OC_LANES && (x) + lane < (end); lane++)

/* On a CPU the built-ins spend instructions on NaN. */
OC_INLINE floatn oc_most(floatn a, floatn b) {
    return OC_LANES == 1 ? max(a, b) : a > b ? a : b;
}

OC_INLINE floatn oc_least(floatn a, floatn b) {
    return OC_LANES == 1 ? min(a, b) : a < b ? a : b;
}

OC_INLINE floatn oc_between(floatn x, float low, float high) {
    return oc_least(oc_most(x, low), high);
}

/* Past an edge, the nearest sample holds. */
OC_INLINE floatn oc_get(global const float *grid, int2 size, int x, int y) {
    global const float *row = grid + clamp(y, 0, size.y - 1) * size.x;
#if OC_LANES > 1
    if (x >= 0 && x + OC_LANES <= size.x) return oc_load(row + x);
    if (x > -OC_LANES && x < size.x) {
        float values[OC_LANES];
        for (int lane = 0; lane < OC_LANES; lane++) values[lane] = row[clamp(x + lane, 0, size.x - 1)];
        return oc_load(values);
    }
#endif
    return row[clamp(x, 0, size.x - 1)];
}

OC_INLINE void oc_put(global float *grid, int2 size, int x, int y, floatn value) {
    global float *to = grid + y * size.x + x;
    if (OC_LANES == 1 || x + OC_LANES <= size.x) {
        oc_store(value, to);
        return;
    }
    float values[OC_LANES];
    oc_store(value, values);
    OC_EACH_LANE(x, size.x) to[lane] = values[lane];
}

/*
 * The apron holds the samples just outside a generated terrain, so that tiles agree on the normals of their edges: the
 * rows before and after, then the columns. NULL for a corner.
 */
OC_INLINE global float *oc_sample_at(global float *heights, global float *apron, int2 size, int x, int y) {
    bool is_beside = x < 0 || x >= size.x, is_beyond = y < 0 || y >= size.y;
    if (is_beside && is_beyond) return 0;
    if (is_beyond) return apron + (y < 0 ? 0 : size.x) + x;
    return is_beside ? apron + 2 * size.x + (x < 0 ? 0 : size.y) + y : heights + y * size.x + x;
}

#endif
