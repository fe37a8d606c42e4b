/* What the volcano stands on: a generated island, or the highest peak of a heightmap. */
#ifndef OCIUS_DEMO_VOLCANO_GROUND_H
#define OCIUS_DEMO_VOLCANO_GROUND_H

#include "render/sky.h"
#include "shell/options.h"

#include <ocius/terrain.h>

typedef struct ground {
    oc_terrain *terrain;
    oc_buffer *lava;  /* The heat at each sample; shared with GL. */
    oc_buffer *noise; /* What the island is shaped from; NULL for a heightmap. */
    oc_kernel *shape_island;
    oc_kernel *pour_lava;
    uint32_t seed;
    lighting light;
    camera camera;
} ground;

/* Both launch the kernels, and leave the handoff to the caller. */
bool ground_create(ground *self, oc_env *env, const options *with);
void ground_shape(const ground *self);

#endif
