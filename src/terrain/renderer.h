/* What the files of the terrain's renderer share. */
#ifndef OCIUS_TERRAIN_RENDERER_H
#define OCIUS_TERRAIN_RENDERER_H

#include "render.h"
#include "state.h"

enum {
    OC__TEXTURE_LEVELS = 7,
    /* Until one patch covers the largest terrain. */
    OC__PATCH_LEVELS = 11,
    OC__PATCHES_A_DRAW = 192
};

/* The lowest and highest under each patch. A level's patches are twice as wide as those of the level before. */
typedef struct oc__pyramid {
    float (*ranges[OC__PATCH_LEVELS])[2];
    int32_t sizes[OC__PATCH_LEVELS][2];
    size_t top;
} oc__pyramid;

struct oc_terrain_renderer {
    oc_terrain *terrain; /* NULL once that has been destroyed. */
    oc_terrain_renderer *next;
    oc__painter gl;
    GLuint programs[2]; /* For the ground, and for the sea. */
    GLuint indices;

    oc__changes stale;
    GLuint textures[2]; /* Tops and shades, as kernels/terrain/vertices.cl describes them. */
    GLuint framebuffers[2];
    oc__area texels; /* A little larger than the terrain, so that each level is just half of the last. */
    oc_buffer *staging[2];
    oc__pyramid pyramid;

    unsigned generation; /* That `relief` is of, plus 1. */
    float relief[2];
    oc_terrain_statistics statistics;
};

/* How one draw sees the terrain. */
typedef struct oc__terrain_view {
    double to_clip[16];
    double eye[3];
    bool is_perspective;
    /* Detail goes by hypot(the level distance from the eye if is_perspective, lift). The finest reaches to `reach`. */
    double lift;
    double reach;
} oc__terrain_view;

/* The host's state has been saved for all of these. */
bool oc__terrain_textures_create(oc_terrain_renderer *renderer);
bool oc__terrain_textures_refresh(oc_terrain_renderer *renderer, oc__area changed);

bool oc__pyramid_create(oc_terrain_renderer *renderer);
bool oc__pyramid_refresh(oc_terrain_renderer *renderer, oc__area changed);
void oc__patch_indices_create(oc_terrain_renderer *renderer);
oc__terrain_view oc__terrain_view_of(const oc_terrain_renderer *renderer, const oc_camera *camera,
                                     const oc__target *target, float detail);
/* With the ground's program in use. */
void oc__patches_draw(oc_terrain_renderer *renderer, const oc__terrain_view *view);

#endif
