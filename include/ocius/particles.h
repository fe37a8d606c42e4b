/* Ocius::particles: particles that live, move and die in a vertex buffer. One thread at a time. */
#ifndef OCIUS_PARTICLES_H
#define OCIUS_PARTICLES_H

#include <ocius/future.h>
#include <ocius/heightfield.h>

OC_BEGIN_C

typedef struct oc_particles oc_particles;

/** One element of the vertex buffer, whose type is OC_FLOAT8. A particle is alive while `age < life`. */
typedef struct oc_particle {
    float position[3];
    float age;
    float velocity[3];
    float life;
} oc_particle;

typedef struct oc_particles_desc {
    /** 1 to 2^30. Slots are filled in turn, and a birth whose slot is in use is dropped: allow rate * longest life. */
    size_t capacity;
    uint32_t seed;
    float gravity[3];
    /** Each second, a particle's velocity relative to `wind` shrinks by the factor exp(-drag). */
    float drag;
    float wind[3];
    /** Default: no ground. Past its edges the nearest height holds. The buffer must outlive the particles. */
    oc_heightfield ground;
    float bounce;   /**< 0 to 1: the share of the speed into the ground that comes back. */
    float friction; /**< Coulomb's coefficient, along the ground. */
    /** Share the vertex buffer with GL, which may only read it. */
    bool gl;
} oc_particles_desc;

/** A fountain that points up (+y). Speeds and lives are drawn evenly from their ranges. */
typedef struct oc_emitter {
    float position[3];
    float radius; /**< Of the level disc on which particles start. */
    float spread; /**< The cone's half angle: 0 to pi. */
    float speed[2];
    float life[2]; /**< Seconds. */
    float rate;    /**< Particles a second. */
} oc_emitter;

/** Starts with none alive. Returns NULL on failure. */
OC_API oc_particles *oc_particles_create(oc_env *env, const oc_particles_desc *desc);

/** Call it before oc_env_destroy(). NULL is ignored. */
OC_API void oc_particles_destroy(oc_particles *particles);

/** Advances by `seconds`, of which at most 0.1 count. `emitter` may be NULL. Hand the buffer off as usual. */
OC_API oc_future oc_particles_step(oc_particles *particles, const oc_emitter *emitter, float seconds);

/** `capacity` elements of oc_particle. It belongs to the particles; NULL for NULL. */
OC_API oc_buffer *oc_particles_buffer(const oc_particles *particles);

OC_END_C

#ifdef __cplusplus
inline oc_particles *oc_particles_create(oc_env *env, const oc_particles_desc &desc) {
    return oc_particles_create(env, &desc);
}

inline oc_future oc_particles_step(oc_particles *particles, const oc_emitter &emitter, float seconds) {
    return oc_particles_step(particles, &emitter, seconds);
}
#endif

#endif
