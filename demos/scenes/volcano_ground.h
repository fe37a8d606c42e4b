/* What the volcano stands on: a generated island, or the highest peak of a heightmap. */
#ifndef OCIUS_DEMO_VOLCANO_GROUND_H
#define OCIUS_DEMO_VOLCANO_GROUND_H

#include "render/sky.h"
#include "shell/options.h"

#include <ocius/terrain.h>

typedef struct ground {
    oc_terrain *terrain;
    oc_buffer *lava; /* The heat at each sample; shared with GL. */
    lighting light;
    camera camera;
} ground;

/* Launches the kernels, and leaves the handoff to the caller. */
bool ground_create(ground *self, oc_env *env, const options *with);

#endif
