/* Where a straight way first meets a collider. Every test covers the whole way, so nothing is too thin or too fast. */
#ifndef OC_PARTICLE_SWEEP_H
#define OC_PARTICLE_SWEEP_H

#include "heightfield.h"
#include "items.h"
#include "records.h"

#define OC_UP ((float3)(0, 1, 0))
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

/* In all of these, `from` counts from the collider's position. */
OC_INLINE oc_touch oc_sweep_plane(float3 normal, float3 from, float3 way, float radius) {
    float gap = dot(from, normal) - radius, closing = -dot(way, normal);
    if (gap < 0) return oc_touch_of(0, -gap, normal);
    return oc_touch_of(closing > gap ? gap / closing : OC_MISS, 0, normal);
}

OC_INLINE oc_touch oc_sweep_ball(float3 from, float3 way, float radius) {
    if (dot(from, from) < radius * radius)
        return oc_touch_of(0, radius - sqrt(dot(from, from)), oc_unit_or(from, OC_UP));
    if (dot(from, way) >= 0) return oc_touch_of(OC_MISS, 0, OC_UP);
    float nearest = -dot(from, way) / dot(way, way);
    float3 passing = from + way * nearest;
    float inside = radius * radius - dot(passing, passing);
    if (!(inside > 0)) return oc_touch_of(OC_MISS, 0, OC_UP);
    float share = max(nearest - sqrt(inside / dot(way, way)), 0.0f);
    return oc_touch_of(share, 0, oc_unit_or(from + way * share, OC_UP));
}

OC_INLINE oc_touch oc_sweep_block(constant oc__collider *block, float3 from, float3 way, float radius) {
    /* The last face to be crossed, or for a start inside, the nearest. */
    float enter = -1, leave = 1, depth = FLT_MAX;
    float3 crossed = OC_UP, nearest = OC_UP;
    for (uint i = 0; i < 3; i++) {
        float3 axis = block->axes[i].xyz;
        float extent = ((constant float *)&block->extent)[i] + radius, at = dot(from, axis), step = dot(way, axis);
        if (at < 0) at = -at, step = -step, axis = -axis;
        if (at >= extent) {
            if (at + step >= extent) return oc_touch_of(OC_MISS, 0, OC_UP);
            if ((extent - at) / step > enter) enter = (extent - at) / step, crossed = axis;
        }
        if (step != 0) leave = min(leave, ((step > 0 ? extent : -extent) - at) / step);
        if (extent - at < depth) depth = extent - at, nearest = axis;
    }
    return enter < 0 ? oc_touch_of(0, depth, nearest) : oc_touch_of(enter <= leave ? enter : OC_MISS, 0, crossed);
}

/* The share of the way at which it leaves a cell along one axis. The cells round the field have no far side. */
OC_INLINE float oc_cell_exit(int cell, int size, float from, float way) {
    if (way > 0 && cell < size - 1) return (cell + 1 - from) / way;
    return way < 0 && cell >= 0 ? (cell - from) / way : OC_MISS;
}

/* Cell by cell. In each, the gap to the bilinear surface is a parabola along the way. */
OC_INLINE oc_touch oc_sweep_heights(global const float *heights, float4 grid, float3 from, float3 way, float radius) {
    int2 size = convert_int2(grid.zw);
    float2 start = from.xz * grid.xy, across = way.xz * grid.xy;
    int2 cell = convert_int2(floor(clamp(start, (float2)-1, grid.zw - 1)));
    for (float share = 0;;) {
        float2 exits =
            (float2)(oc_cell_exit(cell.x, size.x, start.x, across.x), oc_cell_exit(cell.y, size.y, start.y, across.y));
        float end = min(min(exits.x, exits.y), 1.0f), length = end - share;
        float corner = height_of(heights, size, cell), beside = height_of(heights, size, cell + (int2)(1, 0));
        float behind = height_of(heights, size, cell + (int2)(0, 1));
        float twist = (height_of(heights, size, cell + 1) - behind) - (beside - corner);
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

OC_INLINE oc_touch oc_sweep(constant oc__collider *collider, global const float *heights, float3 from, float3 way,
                            float radius) {
    from -= collider->position.xyz;
    if (collider->shape == OC__PLANE) return oc_sweep_plane(collider->axes[1].xyz, from, way, radius);
    if (collider->shape == OC__BALL) return oc_sweep_ball(from, way, collider->extent.w + radius);
    if (collider->shape == OC__BLOCK) return oc_sweep_block(collider, from, way, radius);
    return oc_sweep_heights(heights, collider->extent, from, way, radius);
}

#endif
