/* Where a straight way first meets a heightfield. */
#ifndef OC_HEIGHT_SWEEP_H
#define OC_HEIGHT_SWEEP_H

#include "basics.h"
#include "heightfield.h"

#define OC_MISS 2.0f

typedef struct {
    float share; /* Of the way; above 1 for a miss. */
    float depth; /* Along the normal, for a way that starts inside. */
    float3 normal;
} oc_touch;

OC_INLINE oc_touch oc_touch_of(float share, float depth, float3 normal) {
    oc_touch touch = { share, depth, normal };
    return touch;
}

/* The share of the way at which it leaves a cell along one axis. The cells round the field have no far side. */
OC_INLINE float oc_cell_exit(int cell, int size, float from, float way) {
    if (way > 0 && cell < size - 1) return (cell + 1 - from) / way;
    return way < 0 && cell >= 0 ? (cell - from) / way : OC_MISS;
}

/*
 * Cell by cell. In each, the gap to the bilinear surface is a parabola along the way. `grid` is the cells to a unit in
 * x and z, then the columns and rows.
 */
OC_INLINE oc_touch oc_sweep_heights(global const float *heights, float4 grid, float3 from, float3 way, float radius) {
    int2 size = convert_int2(grid.zw);
    float2 start = from.xz * grid.xy, across = way.xz * grid.xy;
    int2 cell = convert_int2(floor(clamp(start, (float2)-1, grid.zw - 1)));
    for (float share = 0;;) {
        float2 exits =
            (float2)(oc_cell_exit(cell.x, size.x, start.x, across.x), oc_cell_exit(cell.y, size.y, start.y, across.y));
        float end = min(min(exits.x, exits.y), 1.0f), length = end - share;
        float corner = oc_height_of(heights, size, cell), beside = oc_height_of(heights, size, cell + (int2)(1, 0));
        float behind = oc_height_of(heights, size, cell + (int2)(0, 1));
        float twist = (oc_height_of(heights, size, cell + 1) - behind) - (beside - corner);
        /* The cells round the field are level outwards, but only up to rounding. */
        if (cell.x < 0 || cell.y < 0 || cell.x == size.x - 1 || cell.y == size.y - 1) twist = 0;
        float2 t = start - convert_float2(cell) + across * share;
        float2 slope = (float2)(beside, behind) - corner + twist * t.yx;
        float gap = from.y + way.y * share - radius - (corner + (beside - corner) * t.x + slope.y * t.y);
        float rise = way.y - dot(slope, across), bend = -twist * across.x * across.y;

        float discriminant = rise * rise - 4 * bend * gap;
        float closing = discriminant >= 0 ? sqrt(discriminant) - rise : 0;
        float further = gap < 0 ? 0 : closing > 0 ? 2 * gap / closing : OC_MISS;
        if (further <= length || gap + length * (rise + length * bend) < 0) {
            further = min(further, length);
            slope = (slope + twist * across.yx * further) * grid.xy;
            float3 normal = oc_unit_or((float3)(-slope.x, 1, -slope.y), OC_UP);
            return oc_touch_of(share + further, max(-gap - further * (rise + further * bend), 0.0f) * normal.y, normal);
        }
        if (!(end < 1)) return oc_touch_of(OC_MISS, 0, OC_UP);
        share = end;
        if (exits.x <= exits.y)
            cell.x += across.x > 0 ? 1 : -1;
        else
            cell.y += across.y > 0 ? 1 : -1;
    }
}

#endif
