/* Brushes, and the copies that undo them. Each moves 8 to 16 bytes a sample of its area. */
#include "lanes.h"
#include "records.h"

/* Of a sample in a buffer that holds just `held`. */
OC_INLINE int oc_index_in(int4 held, int x, int y) {
    return (y - held.s1) * (held.s2 - held.s0) + x - held.s0;
}

kernel void copy_area(global float *to, int4 to_holds, global float *from, int4 from_holds, int4 area, int swaps) {
    OC_EACH_SAMPLE(x, y, area) {
        int source = oc_index_in(from_holds, x, y), target = oc_index_in(to_holds, x, y);
        float value = from[source];
        if (swaps) from[source] = to[target];
        to[target] = value;
    }
}

kernel void clear_area(global float *grid, int2 size, int4 area) {
    OC_EACH_SAMPLE(x, y, area) grid[y * size.x + x] = 0;
}

/* Of the neighbours, and of as many `spacing` away, so that a large brush smooths large bumps. */
OC_INLINE float oc_mean_rise(global const float *before, int4 held, int2 at, int spacing, float height) {
    float sum = 0;
    for (int i = 0; i < 18; i++) {
        int2 tap = clamp(at + (int2)(i % 3 - 1, i / 3 % 3 - 1) * (i < 9 ? 1 : spacing), held.s01, held.s23 - 1);
        sum += before[oc_index_in(held, tap.x, tap.y)] - height;
    }
    return sum / 18;
}

/* `shape` is the middle in cells, and the cells' sizes in radii. `before` is read only to smooth. */
kernel void dab(global float *heights, int2 size, int4 area, uint kind, float4 shape, float strength, float level,
                global const float *before, int4 held, int spacing) {
    OC_EACH_SAMPLE(x, y, area) {
        float2 offset = ((float2)(x, y) - shape.xy) * shape.zw;
        float squared = dot(offset, offset), height = heights[y * size.x + x];
        if (!(squared < 1)) continue;
        float weight = (1 - squared) * (1 - squared), change = kind == OC__LOWER ? -weight : weight;
        if (kind == OC__SMOOTH) change *= oc_mean_rise(before, held, (int2)(x, y), spacing, height);
        if (kind == OC__FLATTEN) change = min(2 * weight, 1.0f) * (level - height);
        /* A parabola up to the rim at 0.6, which then falls away. */
        if (kind == OC__CRATER) change = min(squared * (1.3f / 0.36f) - 1, weight * weight * (0.3f / 0.16777f));
        heights[y * size.x + x] = clamp(height + strength * change, -1e9f, 1e9f);
    }
}
