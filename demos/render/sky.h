/* The sky, the sea and the light that the other renderers share through shaders/scene.glsl. */
#ifndef OCIUS_DEMO_SKY_H
#define OCIUS_DEMO_SKY_H

#include "shell/camera.h"
#include "support/shader.h"

/* The end of the View block. */
typedef struct lighting {
    vec4 sun;  /* A unit vector; w: 1 if there is a sea at height 0. */
    vec4 vent; /* Where the lava's glow comes from; w: its strength. */
} lighting;

typedef struct sky {
    GLuint program;
    GLuint uniforms;
    GLuint noise;
    GLuint vertex_array;
} sky;

bool sky_create(sky *self);
/* Binds what scene.glsl reads: the View block, and noise on texture unit 0. */
void sky_begin(const sky *self, const view *from, const lighting *light);
/* Fills what is still empty, so call it after what is solid. */
void sky_draw(const sky *self);

/* shader_create with scene.glsl before each stage. */
GLuint scene_shader_create(const char *vertex, const char *geometry, const char *fragment);

#endif
