/*
 * Gives each star its orbit. Under a pull that grows with the distance, every orbit is a closed ellipse, so ellipses
 * that turn with their size crowd into two arms that never wind up. Writes 36 bytes a star, once.
 */
#include "hash.h"

static float bell(uint *state) {
    return sqrt(-2 * log(1 - oc_next_random(state))) * oc_random_heading(state).x;
}

static float2 turned(float2 v, float angle) {
    return (float2)(v.x * cos(angle) - v.y * sin(angle), v.x * sin(angle) + v.y * cos(angle));
}

/* The disc's radius is about 1. `spin` is in radians a second. */
kernel void place_stars(global float4 *positions, global float4 *velocities, global uchar4 *colours, float spin,
                        float winding, uint seed) {
    uint i = get_global_id(0), state = oc_hash(i) ^ seed * 0x9e3779b1u;
    /* Young stars come in clusters, which share an orbit. */
    bool is_young = i % 8 == 0, is_in_bulge = i % 8 == 1;
    uint orbit = is_young ? oc_hash(i / 8 % 1500 + seed) : oc_hash(state);
    float radius = -0.19f * log((1 - oc_next_random(&orbit)) * (1 - oc_next_random(&orbit))) + (is_young ? 0.12f : 0);
    float2 phase = oc_random_heading(&orbit);
    float2 axes = radius * (float2)(1, 0.74f + 0.03f * bell(&orbit));
    float angle = winding * log(radius + 0.15f) + (is_young ? 0.05f : 0.16f) * bell(&orbit);
    float2 at = turned(axes * phase, angle), moving = turned(axes * (float2)(-phase.y, phase.x), angle);

    float scatter =
        is_in_bulge ? 0.09f * oc_next_random(&state) + 0.01f : 0.02f * pown(oc_next_random(&state), 2) + 0.001f;
    float3 offset = (float3)(bell(&state), 0.6f * bell(&state), bell(&state)) * scatter;
    float3 drift = (float3)(bell(&state), 0.6f * bell(&state), bell(&state)) * scatter;
    if (is_in_bulge) at = moving = 0;
    positions[i].xyz = (float3)(at.x, 0, at.y) + offset;
    velocities[i].xyz = ((float3)(moving.x, 0, moving.y) + drift) * spin;

    float3 colour =
        mix((float3)(1, 0.62f, 0.3f), (float3)(0.4f, 0.5f, 1), is_in_bulge ? 0 : smoothstep(0.1f, 0.6f, radius));
    if (is_young) colour = oc_next_random(&orbit) < 0.25f ? (float3)(1, 0.2f, 0.4f) : (float3)(0.25f, 0.5f, 1);
    colours[i] = convert_uchar4_sat((float4)(colour, 0.25f + 0.75f * pown(oc_next_random(&state), 3)) * 255);
}
