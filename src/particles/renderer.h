/* What the two ways of drawing share. */
#ifndef OCIUS_PARTICLES_RENDERER_H
#define OCIUS_PARTICLES_RENDERER_H

#include "render.h"
#include "system.h"

enum {
    OC__BILLBOARD_VARIANTS = 32,
    OC__BUFFER_TEXTURES = OC__ORDER + 1
};

typedef struct oc__splat_target {
    size_t room;          /* Pixels. */
    unsigned small_draws; /* In a row. */
    oc_buffer *pixels;
    oc_buffer *depths;
    oc_buffer *carries;
    oc_buffer *flags;
    oc_buffer *no_limit; /* A live count for points that have none. */
} oc__splat_target;

struct oc_particle_renderer {
    oc__caller caller;
    oc__painter gl;
    oc__kernels kernels;
    GLuint billboard_programs[OC__BILLBOARD_VARIANTS];
    GLuint splat_programs[2];
    GLuint buffer_textures[OC__BUFFER_TEXTURES];
    GLuint plain_sampler;
    oc__depth_copy depth;
    oc__splat_target splats;
};

/* One call's settings, checked, and with their defaults. */
typedef struct oc__drawing {
    oc_particle_renderer *renderer;
    oc__target target;
    oc_camera camera;
    oc_particle_style style;
} oc__drawing;

typedef struct oc__cloud {
    oc__stream positions;
    oc__stream colours;
    /* For a system's particles. */
    oc_buffer *velocities;
    float lag;
    oc_buffer *live;
} oc__cloud;

/* The host's state has been saved. */
bool oc__draw_billboards(const oc__drawing *drawing, oc_particles *system);
bool oc__draw_splats(const oc__drawing *drawing, const oc__cloud *cloud);
void oc__splat_target_free(oc__splat_target *target);

/* Those among them that are shared. Entries may be NULL. */
bool oc__hand_off(oc_env *env, oc_buffer *const *buffers, size_t count);

/* Shows a shared buffer to shaders on this unit. NULL lets the buffer go again. */
void oc__bind_buffer_texture(const oc_particle_renderer *renderer, unsigned unit, GLenum format,
                             const oc_buffer *buffer);
bool oc__fits_buffer_texture(const oc_particle_renderer *renderer, size_t count, const char *things);

#endif
