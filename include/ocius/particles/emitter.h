/* Emitters: where particles are born, and what they are like. Every number must lie within 1e9 of 0. */
#ifndef OCIUS_PARTICLES_EMITTER_H
#define OCIUS_PARTICLES_EMITTER_H

#include <ocius/particles/points.h>
#include <ocius/particles/system.h>

OC_BEGIN_C

/** A life without end. So is any that is longer than 2^20 steps. */
#define OC_FOREVER 1e9F

enum {
    OC_MAX_EMITTERS = 4096,
    OC_MAX_CURVE_KEYS = 8,
    OC_MAX_CHILDREN = 65536
};

typedef struct oc_emitter oc_emitter;

typedef enum oc_emitter_shape {
    OC_EMIT_POINT = 0,
    OC_EMIT_SPHERE, /**< Between the two radii. */
    OC_EMIT_BOX,
    OC_EMIT_RING,  /**< Between the two radii, round `direction`. */
    OC_EMIT_CONE,  /**< A ring that fans out: from straight along `direction` at the inside, to `spread` at the rim. */
    OC_EMIT_MESH,  /**< Evenly over the triangles of `points`. */
    OC_EMIT_POINTS /**< Each of `points` in turn, so a burst of their count takes each once. */
} oc_emitter_shape;

/** `at` is the share of life that has passed. Keys ascend, and the curve is straight between them. */
typedef struct oc_colour_key {
    float at;
    float colour[4];
} oc_colour_key;

typedef struct oc_size_key {
    float at;
    float size;
} oc_size_key;

/** Another emitter of the system, and no mesh or points. Its position counts from the event's. */
typedef struct oc_sub_emitter {
    oc_emitter *emitter;
    unsigned count; /**< Default: 1. */
} oc_sub_emitter;

/** A pair of floats is a range to draw evenly from, `{ low, high }`; `{ x }` is just x. */
typedef struct oc_emitter_desc {
    oc_emitter_shape shape;
    float position[3];
    float direction[3]; /**< The shape's +y is turned to this. Default: up. */
    float rotation[4];  /**< A quaternion (x, y, z, w) that then turns the whole emitter. */
    float radius[2];
    float extent[3]; /**< Half the box's size. */
    /** Read at each birth, and kept alive. Their colours multiply `colour`. Triangles are weighed when this is set. */
    oc_points points;
    oc_buffer *indices; /**< Of a mesh: OC_UINT or OC_USHORT. Default: three points in a row make a triangle. */

    float rate;             /**< Particles a second. */
    float speed[2];         /**< Along `direction`, give or take `spread`. */
    float spread;           /**< Radians, from 0 to pi. */
    float outward[2];       /**< More speed: away from the centre, or along a triangle's normal. */
    float inherit_velocity; /**< The share that is added of the emitter's velocity, or of the parent's. */
    float life[2];          /**< Seconds. Default: 1. */
    float size[2];          /**< Default: 0.1. */
    float colour[4];        /**< From 0 to 1. Default: white. If no alpha is given, here or in a curve, it is 1. */
    float other_colour[4];  /**< If set, each particle gets a mix of the two. */
    bool inherit_colour;    /**< As a sub-emitter: multiply by the colour that the parent was born with. */

    /* Changes to the rest reach the particles that are already alive. */
    oc_colour_key colours[OC_MAX_CURVE_KEYS]; /**< Multiplies the colour over a particle's life. */
    oc_size_key sizes[OC_MAX_CURVE_KEYS];
    float acceleration[3]; /**< These two are added to the system's gravity and drag. */
    float drag;
    bool fragile; /**< Dies on any collider. */
    oc_sub_emitter on_death;
    oc_sub_emitter on_collision;
} oc_emitter_desc;

/** Returns NULL on failure. The system owns the emitter. */
OC_API oc_emitter *oc_emitter_create(oc_particles *particles, const oc_emitter_desc *desc);

/** Its particles live on, and it is no other's sub-emitter any more. NULL is ignored. */
OC_API void oc_emitter_destroy(oc_emitter *emitter);

/** It jumps to a position that is neither the last desc's nor the last move's. On failure the old settings stay. */
OC_API oc_status oc_emitter_set(oc_emitter *emitter, const oc_emitter_desc *desc);

/** It travels there in a straight line during the next update, emitting on the way. */
OC_API oc_status oc_emitter_move(oc_emitter *emitter, float x, float y, float z);
/** It is there at once, and leaves no trail. */
OC_API oc_status oc_emitter_jump(oc_emitter *emitter, float x, float y, float z);

/** Up to 2^31 particles, from where and as the emitter is now. They appear at the next update, even one of no time. */
OC_API oc_status oc_emitter_burst(oc_emitter *emitter, size_t count);

/** As vertices and events give it. It is used again once the emitter is destroyed and the longest life is over. */
OC_API uint32_t oc_emitter_index(const oc_emitter *emitter);

OC_END_C

#ifdef __cplusplus
inline oc_emitter *oc_emitter_create(oc_particles *particles, const oc_emitter_desc &desc) {
    return oc_emitter_create(particles, &desc);
}

inline oc_status oc_emitter_set(oc_emitter *emitter, const oc_emitter_desc &desc) {
    return oc_emitter_set(emitter, &desc);
}
#endif

#endif
