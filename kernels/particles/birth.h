/* Making one particle. Its random numbers follow from the seed and from how many were born before it. */
#ifndef OC_PARTICLE_BIRTH_H
#define OC_PARTICLE_BIRTH_H

#include "ocius/random.h"
#include "streams.h"

/* In the emitter's own frame. */
typedef struct {
    float3 position;
    float3 outward;
    float4 colour;
} oc_spot;

OC_INLINE float2 oc_heading(float turns) {
    return (float2)(cospi(2 * turns), sinpi(2 * turns));
}

/* `drop` is 1 - cos(the angle from +y), which is even over the solid angle. */
OC_INLINE float3 oc_tilted(float drop, float2 heading) {
    heading *= sqrt(max(drop * (2 - drop), 0.0f));
    return (float3)(heading.x, 1 - drop, heading.y);
}

OC_INLINE float4 oc_draw(ulong seed, ulong birth, uint which) {
    return oc_uniform4(seed, 3 * birth + which);
}

OC_INLINE oc_spot oc_spot_in_shape(global const oc__batch *batch, float4 random) {
    oc_spot spot = { 0, 0, 1 };
    if (batch->shape == OC__BOX) {
        spot.position = (2 * random.xyz - 1) * batch->extent.xyz;
        spot.outward = oc_unit_or(spot.position, (float3)(0, 1, 0));
        return spot;
    }
    bool is_flat = batch->shape == OC__RING || batch->shape == OC__CONE;
    float outer = batch->radii_and_sizes.y, inner = outer > 0 ? batch->radii_and_sizes.x / outer : 0;
    spot.outward = oc_tilted(is_flat ? 1 : 2 * random.z, oc_heading(random.y));
    if (is_flat) spot.position = spot.outward * outer * sqrt(mix(inner * inner, 1.0f, random.x));
    if (batch->shape == OC__SPHERE)
        spot.position = spot.outward * outer * cbrt(mix(inner * inner * inner, 1.0f, random.x));
    return spot;
}

OC_INLINE float3 oc_turned(global const oc__batch *batch, float3 v) {
    return batch->axes[0].xyz * v.x + batch->axes[1].xyz * v.y + batch->axes[2].xyz * v.z;
}

/* `placed` are the numbers that gave the spot. `parent` is where the emitter's position counts from; w: the delay. */
OC_INLINE void oc_bear(OC_PASSED_STREAMS, global const oc__kind *kinds, uint slot, global const oc__batch *batch,
                       ulong seed, ulong birth, oc_spot spot, float4 placed, float4 parent, float3 parent_velocity) {
    float4 moving = oc_draw(seed, birth, 1), looking = oc_draw(seed, birth, 2);
    if (batch->shape == OC__CONE) moving.xy = placed.xy;
    float3 launch = oc_tilted(batch->extent.w * moving.x, oc_heading(moving.y));
    float3 velocity = launch * mix(batch->speeds.x, batch->speeds.y, moving.z) +
                      spot.outward * mix(batch->speeds.z, batch->speeds.w, moving.w);
    velocity = oc_turned(batch, velocity) + parent_velocity * batch->velocity.w;
    float3 position = parent.xyz + batch->position.xyz + oc_turned(batch, spot.position);
    float life = batch->times.x + (batch->times.y - batch->times.x) * looking.x;
    float size = mix(batch->radii_and_sizes.z, batch->radii_and_sizes.w, looking.y);
    float4 colour = mix(batch->colours[0], batch->colours[1], looking.z) * spot.colour;
    /* A point that is no number gives a particle that nobody sees, and that dies in its first step. */
    if (!oc_is_tame(position) || !oc_is_tame(velocity))
        position = batch->position.xyz, velocity = 0, life = FLT_MIN, size = 0, colour = 0;

    uint2 origin = (uint2)(as_uint(size), as_uint(oc_to_bytes(colour)));
    positions[slot] = (float4)(position, 0 - parent.w);
    velocities[slot] = (float4)(velocity, life);
    tags[slot] = (uint2)((uint)birth, batch->emitter);
    origins[slot] = origin;
    oc_store_look(colours, sizes, slot, oc_look_at(kinds + batch->emitter, origin, 0));
}

#endif
