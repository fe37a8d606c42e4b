/* The supplied renderer. Call it on the GL thread, after your solid geometry, with the context that it was made in. */
#ifndef OCIUS_PARTICLES_DRAW_H
#define OCIUS_PARTICLES_DRAW_H

#include <ocius/particles/points.h>
#include <ocius/particles/system.h>
#include <ocius/render.h>

OC_BEGIN_C

typedef struct oc_particle_renderer oc_particle_renderer;

typedef enum oc_blend {
    OC_BLEND_ADD = 0, /**< Adds colour times alpha. */
    OC_BLEND_SORTED,  /**< Covers by alpha, from far to near. Not for splats. */
    OC_BLEND_OPAQUE   /**< Writes depth, and draws nothing where alpha is below a half. */
} oc_blend;

typedef struct oc_particle_style {
    oc_blend blend;
    float brightness; /**< Multiplies the colour. Default: 1. */

    /** A kernel draws each particle as a square of `pixels` a side (1 to 16; default: 1), whatever its size. */
    bool splat;
    unsigned pixels;

    /* The rest is for billboards. */
    unsigned texture;   /**< A GL_TEXTURE_2D, not premultiplied. Default: a soft disc. */
    unsigned frames[2]; /**< The texture's columns and rows of frames, which play once over a particle's life. */
    float spin;         /**< If set, each starts at a random angle, and turns by up to this many radians a second. */
    float stretch;      /**< Makes streaks, of the way travelled in this many seconds. */
    float softness;     /**< Fades them out over this distance in front of your geometry. */
    float light[3];     /**< If set, they are shaded as balls, lit from this direction. */
} oc_particle_style;

/** One serves any number of systems of the environment, which must share with GL. Returns NULL on failure. */
OC_API oc_particle_renderer *oc_particle_renderer_create(oc_env *env, const oc_renderer_desc *desc);

/** Call it before oc_env_destroy(). NULL is ignored. */
OC_API void oc_particle_renderer_destroy(oc_particle_renderer *renderer);

/** It hands off the buffers that it uses. `style` may be NULL. */
OC_API oc_status oc_particles_draw(oc_particle_renderer *renderer, oc_particles *particles, const oc_camera *camera,
                                   const oc_particle_style *style);

/** Splats points that belong to no system. A NULL `style` is opaque. */
OC_API oc_status oc_points_draw(oc_particle_renderer *renderer, const oc_points *points, const oc_camera *camera,
                                const oc_particle_style *style);

OC_END_C

#ifdef __cplusplus
inline oc_particle_renderer *oc_particle_renderer_create(oc_env *env, const oc_renderer_desc &desc) {
    return oc_particle_renderer_create(env, &desc);
}

inline oc_status oc_particles_draw(oc_particle_renderer *renderer, oc_particles *particles, const oc_camera &camera,
                                   const oc_particle_style &style) {
    return oc_particles_draw(renderer, particles, &camera, &style);
}

inline oc_status oc_particles_draw(oc_particle_renderer *renderer, oc_particles *particles, const oc_camera &camera) {
    return oc_particles_draw(renderer, particles, &camera, nullptr);
}

inline oc_status oc_points_draw(oc_particle_renderer *renderer, const oc_points &points, const oc_camera &camera) {
    return oc_points_draw(renderer, &points, &camera, nullptr);
}

inline oc_status oc_points_draw(oc_particle_renderer *renderer, const oc_points &points, const oc_camera &camera,
                                const oc_particle_style &style) {
    return oc_points_draw(renderer, &points, &camera, &style);
}
#endif

#endif
