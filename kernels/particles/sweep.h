/* Where a straight way first meets a collider. Every test covers the whole way, so nothing is too thin or too fast. */
#ifndef OC_PARTICLE_SWEEP_H
#define OC_PARTICLE_SWEEP_H

#include "height_sweep.h"
#include "items.h"
#include "records.h"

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

OC_INLINE oc_touch oc_sweep(constant oc__collider *collider, global const float *heights, float3 from, float3 way,
                            float radius) {
    from -= collider->position.xyz;
    if (collider->shape == OC__PLANE) return oc_sweep_plane(collider->axes[1].xyz, from, way, radius);
    if (collider->shape == OC__BALL) return oc_sweep_ball(from, way, collider->extent.w + radius);
    if (collider->shape == OC__BLOCK) return oc_sweep_block(collider, from, way, radius);
    return oc_sweep_heights(heights, collider->extent, from, way, radius);
}

#endif
