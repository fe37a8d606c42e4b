/*
 * One step for every live particle, in place: 64 bytes each, or 88 with curves. It moves nothing between slots. It
 * leaves a bit for each death and each hit, 32 to a word, from which react.cl and settle.cl go on.
 */
#include "coast.h"

#define OC_WORDS (OC_TILE / 32)

#if OC_HAS_CODE
typedef struct {
    float3 position;
    float3 velocity;
    float3 acceleration;
    float4 colour;
    float size;
    const float age;
    const float life;
    const uint id;
    const uint emitter;
    bool dead;
} oc_particle;

#include "oc_particles_desc.functions"

OC_INLINE void oc_run_code(oc_particle *p, float time, float dt, constant float *parameters, global const float *data) {
#include "oc_particles_desc.code"
    ;
}
#endif

OC_KERNEL advance_particles(OC_STREAMS, global const oc__state *state, constant oc__world *world,
                            global const oc__kind *restrict kinds, global const float *restrict heights,
                            global const float *restrict data, global uint *dead_bits, global uint *hit_bits,
                            global uint *broods, global float4 *hits, uint features, float step, float time) {
    local uint marks[3][OC_WORDS];
    uint first = oc_group() * OC_TILE, count = state->count;
    count = count > first ? min(count - first, (uint)OC_TILE) : 0;
    uint words = (count + 31) / 32;
    OC_EACH_IN_GROUP(word, words) marks[0][word] = marks[1][word] = marks[2][word] = 0;
    oc_sync();

#if OC_GROUP == 1 && !OC_HAS_CODE

    ushort rest[OC_TILE];
    uint rest_count = 0, coasted = oc_may_coast(world) ? count / 4 * 4 : 0;
    for (uint i = 0; i < coasted; i += 4) {
        uint left = oc_coast(OC_PASS_STREAMS, world, kinds, features, step, time, first + i);
        for (; left; left &= left - 1) rest[rest_count++] = i + oc_lowest_bit(left);
    }
    for (uint i = coasted; i < count; i++) rest[rest_count++] = i;
    for (uint nth = 0; nth < rest_count; nth++) {
        uint i = rest[nth];
#else
    OC_EACH_IN_GROUP(i, count) {
#endif
        uint slot = first + i;
        float4 position = positions[slot], velocity = velocities[slot];
        uint2 tag = features & OC__KINDS ? tags[slot] : 0, origin = features & OC__CURVES ? origins[slot] : 0;
        global const oc__kind *kind = kinds + tag.y;
        float4 own = features & OC__KINDS ? kind->acceleration : 0;

        /* The age of one that is born within the step starts below 0. */
        float life = velocity.w, age = position.w + step;
        bool is_dead = age + step * OC_LAST_MOMENT >= life;
        oc_flight p = { position.xyz,
                        velocity.xyz,
                        world->gravity.xyz + own.xyz,
                        world->gravity.w + own.w,
                        max((position.w < 0 ? age : step) - (age > life ? age - life : 0), 0.0f),
                        features & OC__SOLID ? sizes[slot] / 2 : 0,
                        features & OC__KINDS && kind->is_fragile };
        age = min(age, life);

        /* Forces act at the middle of the way, as in a leapfrog, so that orbits keep their energy. */
        float3 middle = p.position + p.velocity * (p.seconds / 2);
        for (uint f = 0; f < world->force_count; f++) p.acceleration += oc_force_at(&world->forces[f], middle, time);
        if (features & OC__CURVES) {
            oc_look look = oc_look_at(kind, origin, age / life);
#if OC_HAS_CODE
            oc_particle own = { middle, p.velocity, p.acceleration, look.colour, look.size, age, life, tag.x, tag.y };
            oc_run_code(&own, time, p.seconds, world->parameters, data);
            p.position += own.position - middle;
            p.velocity = own.velocity, p.acceleration = own.acceleration;
            look.colour = own.colour, look.size = own.size;
            is_dead |= own.dead;
#endif
            oc_store_look(colours, sizes, slot, look);
        }
        p.acceleration += p.drag * world->wind.xyz;
        oc_fly(&p, world, heights, step, features & OC__HITS ? hits + slot : 0);
        if (!oc_is_tame(p.position) || !oc_is_tame(p.velocity))
            p.position = position.xyz, p.velocity = 0, p.has_hit = false, is_dead = true;
        is_dead |= p.is_dead;
        positions[slot] = (float4)(p.position, age);
        velocities[slot] = (float4)(p.velocity, is_dead ? age : life);

        if (!is_dead && !p.has_hit) continue;
        if (is_dead) oc_local_add(&marks[0][i / 32], 1u << i % 32);
        if (p.has_hit) oc_local_add(&marks[1][i / 32], 1u << i % 32);
        if (features & OC__CHILDREN)
            oc_local_add(&marks[2][i / 32], p.has_hit * kind->child_counts[0] + is_dead * kind->child_counts[1]);
    }

    oc_sync();
    OC_EACH_IN_GROUP(word, words) {
        dead_bits[first / 32 + word] = marks[0][word];
        if (features & OC__HITS || features & OC__CHILDREN) {
            hit_bits[first / 32 + word] = marks[1][word];
            broods[first / 32 + word] = marks[2][word];
        }
    }
}
