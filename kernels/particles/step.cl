/*
 * One step for one slot: birth if it is the slot's turn, then flight and the bounce. Reads 32 bytes a slot, and writes
 * them back for a live one.
 */
#include "hash.h"
#include "heightfield.h"

/* `source` is the position and the radius; `ranges` the lowest and highest speed, then life. */
float8 be_born(uint *random, float4 source, float spread, float4 ranges) {
    float2 offset = random_heading(random);
    offset *= source.w * sqrt(next_random(random));
    /* Even over the cone's solid angle. */
    float up = mix(1.0f, cos(spread), next_random(random));
    float2 sideways = random_heading(random) * sqrt(max(1 - up * up, 0.0f));
    float speed = mix(ranges.x, ranges.y, next_random(random));
    float life = mix(ranges.z, ranges.w, next_random(random));
    return (float8)(source.xyz + (float3)(offset.x, 0, offset.y), 0, (float3)(sideways.x, up, sideways.y) * speed,
                    life);
}

float3 rebound(float3 velocity, float3 normal, float bounce, float friction) {
    float into = -dot(velocity, normal);
    if (into <= 0) return velocity;
    float3 along = velocity + into * normal;
    float kept = max(1 - friction * (1 + bounce) * into / max(length(along), FLT_MIN), 0.0f);
    return along * kept + normal * into * bounce;
}

/* `air` is the wind and the drag; `ground` the cell's size, the bounce and the friction. No ground has a size of 0. */
kernel void step_particles(global float8 *particles, uint capacity, float seconds, float3 gravity, float4 air,
                           global const float *heights, int2 size, float4 ground, uint first_born, uint births,
                           uint seed, float4 source, float spread, float4 ranges) {
    uint slot = get_global_id(0);
    if (slot >= capacity) return;
    float8 particle = particles[slot];
    if (!(particle.s3 + seconds < particle.s7) && (slot + capacity - first_born) % capacity < births) {
        uint random = hash(slot) ^ seed;
        particle = be_born(&random, source, spread, ranges);
        /* Born at some time within the step, or the particles would come in shells. */
        seconds *= next_random(&random);
    } else if (!(particle.s3 < particle.s7)) {
        return;
    }

    float3 velocity = particle.s456 + gravity * (seconds / 2);
    velocity = air.xyz + (velocity - air.xyz) * exp(-air.w * seconds) + gravity * (seconds / 2);
    float3 position = particle.s012 + (particle.s456 + velocity) * (seconds / 2);
    if (size.x) {
        float3 surface = surface_at(heights, size, position.xz / ground.xy);
        if (position.y < surface.x) {
            position.y = surface.x;
            velocity = rebound(velocity, normalize((float3)(-surface.y / ground.x, 1, -surface.z / ground.y)), ground.z,
                               ground.w);
        }
    }
    particles[slot] = (float8)(position, particle.s3 + seconds, velocity, particle.s7);
}
