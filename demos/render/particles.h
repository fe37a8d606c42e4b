#ifndef OCIUS_DEMO_PARTICLES_H
#define OCIUS_DEMO_PARTICLES_H

#include "render/sky.h"

#include <ocius/particles.h>

typedef enum particle_look {
    LOOK_SPARKS,
    LOOK_SMOKE
} particle_look;

typedef struct particle_renderer {
    GLuint program;
    GLuint vertex_array;
    GLsizei count;
} particle_renderer;

bool particle_renderer_create(particle_renderer *self, const oc_particles *particles, particle_look look);
void particle_renderer_draw(const particle_renderer *self);

#endif
