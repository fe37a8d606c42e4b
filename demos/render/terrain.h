#ifndef OCIUS_DEMO_TERRAIN_H
#define OCIUS_DEMO_TERRAIN_H

#include "render/sky.h"

#include <ocius/terrain.h>

typedef struct terrain_renderer {
    GLuint program;
    GLuint vertex_array;
    GLsizei index_count;
    GLuint textures[3];
} terrain_renderer;

/* GL must hold the buffers. `lava` has a heat for each sample. The mesh is finest around `focus`. */
bool terrain_renderer_create(terrain_renderer *self, const oc_terrain *terrain, const oc_buffer *lava,
                             const vec3 focus);
/* After kernels have rewritten the buffers. GL must hold them. */
void terrain_renderer_update(terrain_renderer *self, const oc_terrain *terrain, const oc_buffer *lava);
void terrain_renderer_draw(const terrain_renderer *self);

#endif
