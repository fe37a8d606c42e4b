/*
 * A CPU's short cut for what most particles do in most steps: fly the whole step, far from any surface. It takes four
 * at once, side by side in a float16, where one alone leaves the core waiting on a single chain of results.
 */
#ifndef OC_PARTICLE_COAST_H
#define OC_PARTICLE_COAST_H

#include "flight.h"
#include "forces.h"

#define oc_for_all(v) ((float16)(v, v, v, v))
#define oc_each_its_own(v) ((v).s0000111122223333)
#define oc_without_w(v) select((float16)0, v, (int16)(-1, -1, -1, 0, -1, -1, -1, 0, -1, -1, -1, 0, -1, -1, -1, 0))

OC_INLINE float4 oc_dots(float16 a, float16 b) {
    float16 products = a * b;
    return products.s048c + products.s159d + products.s26ae;
}

/* True only for those that oc_sweep() would find no surface for. Curved and angular ones count as a ball round them. */
OC_INLINE int4 oc_are_clear(constant oc__world *world, float16 from, float16 way, float4 radii) {
    int4 are_clear = -1;
    for (uint i = 0; i < world->collider_count; i++) {
        constant oc__collider *collider = &world->colliders[i];
        float16 at = from - oc_for_all(collider->position);
        if (collider->shape == OC__PLANE) {
            float16 normal = oc_for_all(collider->axes[1]);
            float4 gaps = oc_dots(at, normal) - radii;
            are_clear &= (gaps > 0) & (gaps > -1.01f * oc_dots(way, normal));
        } else {
            float4 reach =
                (collider->shape == OC__BALL ? collider->extent.w : fast_length(collider->extent.xyz)) + 2 * radii;
            are_clear &= oc_dots(at, at) > 1.25f * reach * reach + 5 * oc_dots(way, way);
        }
    }
    return are_clear;
}

OC_INLINE bool oc_may_coast(constant oc__world *world) {
    for (uint i = 0; i < world->collider_count; i++)
        if (world->colliders[i].shape == OC__HEIGHTFIELD) return false;
    return true;
}

/* Steps those that it can of the four from `slot` on. Returns a bit for each that it left as it was. */
OC_INLINE uint oc_coast(OC_PASSED_STREAMS, constant oc__world *world, global const oc__kind *kinds, uint features,
                        float step, float time, uint slot) {
    float16 position = vload16(0, (global float *)(positions + slot));
    float16 velocity = vload16(0, (global float *)(velocities + slot)), moving = oc_without_w(velocity);
    float16 pull = oc_for_all(world->gravity);
    uint4 of = features & OC__KINDS ? vload8(0, (global uint *)(tags + slot)).odd : 0;
    if (features & OC__KINDS)
        pull += (float16)(kinds[of.x].acceleration, kinds[of.y].acceleration, kinds[of.z].acceleration,
                          kinds[of.w].acceleration);
    float4 drags = pull.s37bf, ages = position.s37bf + step, lives = velocity.s37bf;
    float4 radii = features & OC__SOLID ? vload4(0, sizes + slot) / 2 : 0;
    int4 coasts = (position.s37bf >= 0) & (ages + step * OC_LAST_MOMENT < lives) & (drags * step <= OC_SERIES_LIMIT);

    /* Forces may be costly, so none are worked out twice for particles that lie on a surface. */
    if (world->force_count && !any(coasts & oc_are_clear(world, position, oc_without_w(pull) * (step * step), radii)))
        return 15;
    float16 middle = position + moving * (step / 2);
    for (uint f = 0; f < world->force_count; f++) {
        constant oc__force *force = &world->forces[f];
        pull += (float16)(oc_force_at(force, middle.s012, time), 0, oc_force_at(force, middle.s456, time), 0,
                          oc_force_at(force, middle.s89a, time), 0, oc_force_at(force, middle.scde, time), 0);
    }
    float4 series = oc_drag_series(drags * step);
    float16 net = oc_without_w(pull + oc_each_its_own(drags) * (oc_for_all(world->wind) - moving));
    float16 way = moving * step + net * oc_each_its_own(step * step * series);
    float16 end = position + way, end_velocity = velocity + net * oc_each_its_own(step * (1 - drags * step * series));
    coasts &=
        oc_are_clear(world, position, way, radii) & (oc_dots(end, end) + oc_dots(end_velocity, end_velocity) < OC_TAME);
    end.s37bf = ages;
    vstore16(select(position, end, oc_each_its_own(coasts)), 0, (global float *)(positions + slot));
    vstore16(select(velocity, end_velocity, oc_each_its_own(coasts)), 0, (global float *)(velocities + slot));

    int4 bits = ~coasts & (int4)(1, 2, 4, 8);
    uint left = bits.x | bits.y | bits.z | bits.w;
    if (features & OC__CURVES) {
        float spent[4];
        vstore4(ages / lives, 0, spent);
#pragma unroll
        for (uint i = 0; i < 4; i++)
            if (!(left >> i & 1))
                oc_store_look(colours, sizes, slot + i,
                              oc_look_at(kinds + tags[slot + i].y, origins[slot + i], spent[i]));
    }
    return left;
}

#endif
