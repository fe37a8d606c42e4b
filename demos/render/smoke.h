/* A system drawn with shaders of our own, from its vertex buffers and its sorted order. */
#ifndef OCIUS_DEMO_SMOKE_H
#define OCIUS_DEMO_SMOKE_H

#include "render/sky.h"

#include <ocius/particles.h>

typedef struct smoke_renderer {
    GLuint program;
    GLuint vertex_array;
} smoke_renderer;

bool smoke_renderer_create(smoke_renderer *self, const oc_particles *smoke);
/* Hands off all that the environment holds. */
void smoke_renderer_draw(const smoke_renderer *self, oc_env *env, oc_particles *smoke, const view *from);

#endif
