/* The accelerations that depend on where a particle is. */
#ifndef OC_PARTICLE_FORCES_H
#define OC_PARTICLE_FORCES_H

#include "hash.h"
#include "items.h"
#include "records.h"

/* The curl of a potential that is random at the lattice's corners and smooth between them. */
OC_INLINE float3 oc_curl(float3 at) {
    const uint3 steps = (uint3)(0x9e3779b1u, 0x7feb352du, 0x846ca68bu);
    /* Past this a float has no fraction left. */
    at = clamp(at, -0x1p24f, 0x1p24f);
    float3 corner = floor(at), t = at - corner;
    float3 blend = t * t * t * (t * (6 * t - 15) + 10), rate = 30 * t * t * (t - 1) * (t - 1);
    uint3 key = as_uint3(convert_int3(corner)) * steps;
    float3 faces[2], along_x[2], along_y[2];
#pragma unroll
    for (uint z = 0; z < 2; z++) {
        uint first = key.x + key.y + key.z + z * steps.z;
        float3 near = oc_hash_vector(first), near_step = oc_hash_vector(first + steps.x) - near;
        float3 far = oc_hash_vector(first + steps.y), far_step = oc_hash_vector(first + steps.x + steps.y) - far;
        near += near_step * blend.x;
        along_x[z] = mix(near_step, far_step, blend.y);
        along_y[z] = far + far_step * blend.x - near;
        faces[z] = near + along_y[z] * blend.y;
    }
    float3 dx = mix(along_x[0], along_x[1], blend.z) * rate.x, dy = mix(along_y[0], along_y[1], blend.z) * rate.y;
    float3 dz = (faces[1] - faces[0]) * rate.z;
    return (float3)(dy.z - dz.y, dz.x - dx.z, dx.y - dy.x);
}

OC_INLINE float3 oc_force_at(constant oc__force *force, float3 position, float time) {
    float3 way = force->position.xyz - position, axis = force->axis.xyz;
    float strength = force->position.w, radius = force->axis.w;
    if (force->kind == OC__ATTRACTOR) {
        float nearness = rsqrt(dot(way, way) + radius * radius);
        return way * nearness * (strength * nearness * nearness);
    }
    if (force->kind == OC__VORTEX) {
        way -= axis * dot(way, axis);
        return (cross(way, axis) * strength + way * force->pull) * (2 * radius / (dot(way, way) + radius * radius));
    }
    /* One lattice is still at its corners, so a second has its corners between them. */
    float3 sum = 0, at = (way + axis * time) / radius;
#pragma unroll 1
    for (uint lattice = 0; lattice < 2; lattice++) sum += oc_curl(at + lattice * (float3)(17.5f, 5.5f, 11.5f));
    return sum * (0.38f * strength);
}

#endif
