/* What the terrain scene shows: a generated island, an endless land, or a file. */
#ifndef OCIUS_DEMO_TERRAIN_LAND_H
#define OCIUS_DEMO_TERRAIN_LAND_H

#include "shell/scene.h"

#include <ocius/terrain.h>
#include <ocius/terrain_io.h>

typedef struct land {
    oc_terrain *terrain;
    oc_terrain_renderer *renderer;
    oc_heightmap file; /* Its heights are NULL for a generated land. */
    bool is_endless;
    bool has_sea;

} land;

/* On failure these leave `self` as it was, and the reason in oc_last_error(). */
bool land_generate(land *self, const stage *on, bool is_endless);
bool land_load(land *self, const stage *on, const char *path);
bool land_save(const land *self, const char *path);
void land_place_camera(const land *self, camera *placed);
/* Takes back every change. */
void land_restore(const land *self);
void land_destroy(land *self);

#endif
