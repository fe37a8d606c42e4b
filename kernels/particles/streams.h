/* A system's particles, as its kernels take them, and their looks over life. */
#ifndef OC_PARTICLE_STREAMS_H
#define OC_PARTICLE_STREAMS_H

#include "items.h"
#include "records.h"

/* An origin is the size and the colour that a particle was born with. */
#define OC_STREAMS_THAT(are)                                                                                           \
    global float4 *are positions, global float4 *are velocities, global uchar4 *are colours, global float *are sizes,  \
        global uint2 *are tags, global uint2 *are origins
#define OC_STREAMS OC_STREAMS_THAT(restrict)
/* For functions. Oclgrind cannot run one that was inlined with restrict parameters. */
#define OC_PASSED_STREAMS OC_STREAMS_THAT(const)
#define OC_PASS_STREAMS positions, velocities, colours, sizes, tags, origins

typedef struct {
    float4 colour;
    float size;
} oc_look;

OC_INLINE oc_look oc_look_at(global const oc__kind *kind, uint2 origin, float spent) {
    uint at = 0;
#pragma unroll
    for (uint half_way = OC__SEGMENTS / 2; half_way; half_way /= 2)
        at += kind->starts[at + half_way] <= spent ? half_way : 0;
    float along = spent > kind->starts[at] ? spent - kind->starts[at] : 0;
    oc_look look = { oc_from_bytes(as_uchar4(origin.y)) * (kind->colours[at][0] + kind->colours[at][1] * along),
                     as_float(origin.x) * (kind->sizes[at][0] + kind->sizes[at][1] * along) };
    return look;
}

OC_INLINE void oc_store_look(global uchar4 *colours, global float *sizes, uint slot, oc_look look) {
    colours[slot] = oc_to_bytes(look.colour);
    sizes[slot] = look.size > 0 && look.size < FLT_MAX ? look.size : 0;
}

/* A hit is where a particle struck, and in w the speed of the impact, whose lowest bits give way to the collider. */
OC_INLINE float4 oc_pack_hit(float3 point, float impact, uint collider) {
    return (float4)(point, as_float((as_uint(impact) & -OC__COLLIDERS) | collider));
}

#endif
