/* A particle system: its clock, and the vertex buffers that it writes. */
#ifndef OCIUS_PARTICLES_SYSTEM_H
#define OCIUS_PARTICLES_SYSTEM_H

#include <ocius/future.h>
#include <ocius/particles/physics.h>

OC_BEGIN_C

#define OC_MAX_PARTICLES ((size_t)1 << 28)

typedef struct oc_particles oc_particles;

typedef struct oc_particles_desc {
    /** 1 to OC_MAX_PARTICLES. Births past it are dropped, and counted. */
    size_t capacity;
    /** Share the vertex buffers with GL, which may only read them. Billboards need it; splats do not. */
    bool gl;
    uint64_t seed;
    /** Seconds, from 0.0001 to 1. Default: 1/60, or 1/240 if `physics` has contacts. */
    float time_step;
    oc_physics physics;
    /** OpenCL C statements that run for each particle in each step, and functions for them to call. */
    const char *code;
    const char *functions;
    /** How many deaths and collisions to keep between two reports: up to 2^20. Default: none. */
    size_t max_events;
} oc_particles_desc;

/** Starts empty. Returns NULL on failure. */
OC_API oc_particles *oc_particles_create(oc_env *env, const oc_particles_desc *desc);

/** Frees its emitters too. Call it before oc_env_destroy(). NULL is ignored. */
OC_API void oc_particles_destroy(oc_particles *particles);

/** From the next step on. On failure the old settings stay. */
OC_API oc_status oc_particles_set_physics(oc_particles *particles, const oc_physics *physics);

/**
 * Takes the steps that `seconds` completes, and keeps the rest for the next call. At most 0.25 seconds count, or one
 * step if that is longer. It reads nothing back, and waits only for a device that is some 100 steps behind. It takes
 * the buffers from GL.
 */
OC_API oc_future oc_particles_update(oc_particles *particles, double seconds);

/** The same for up to 2^17 steps, paused or not, so that an effect starts well under way. It may wait. */
OC_API oc_future oc_particles_prewarm(oc_particles *particles, double seconds);

/** While it is paused, updates let no time pass. */
OC_API void oc_particles_pause(oc_particles *particles, bool paused);

/** Back to time 0, with no particles and no counts. Emitters go back to their descs' positions, so all repeats. */
OC_API oc_future oc_particles_reset(oc_particles *particles);

/** GL's indirect commands for the live particles. */
typedef struct oc_particle_draws {
    uint32_t points[5];    /**< A vertex each, for glDrawArraysIndirect or glDrawElementsIndirect. [0] is the count. */
    uint32_t instances[4]; /**< An instance of 4 vertices each. */
    uint32_t triangles[4]; /**< 6 vertices each. */
} oc_particle_draws;

/** The live particles come first, with no gaps. The other slots have a size and a colour of 0. */
typedef struct oc_particle_vertices {
    oc_buffer *positions;  /**< OC_FLOAT4: x, y, z, and the age in seconds. */
    oc_buffer *velocities; /**< OC_FLOAT4: x, y, z, and the life in seconds; FLT_MAX if that is unlimited. */
    oc_buffer *colours;    /**< OC_UCHAR4: red, green, blue and alpha, not premultiplied. */
    oc_buffer *sizes;      /**< OC_FLOAT: the diameter. */
    oc_buffer *tags;       /**< OC_UINT2: an id, which counts births from 0, and the emitter's index. */
    oc_buffer *draws;      /**< OC_UINT: one oc_particle_draws. */
    oc_buffer *order;      /**< OC_UINT: slots, from far to near. NULL until the first oc_particles_sort(). */
    size_t most;           /**< No more than this many are alive: what to draw where there is no indirect draw. */
    float lag;             /**< Seconds since the last step. Add velocity * lag for smooth motion. */
} oc_particle_vertices;

/** The buffers belong to the system, and last as long. Zeros for NULL. */
OC_API oc_particle_vertices oc_particles_vertices(const oc_particles *particles);

/** Fills the first `most` of `order`, the live ones first, for the view matrix of an oc_camera. */
OC_API oc_future oc_particles_sort(oc_particles *particles, const float *view);

OC_END_C

#ifdef __cplusplus
inline oc_particles *oc_particles_create(oc_env *env, const oc_particles_desc &desc) {
    return oc_particles_create(env, &desc);
}

inline oc_status oc_particles_set_physics(oc_particles *particles, const oc_physics &physics) {
    return oc_particles_set_physics(particles, &physics);
}
#endif

#endif
