/* The supplied renderer. Call it on the GL thread, with the context that it was made in. */
#ifndef OCIUS_TERRAIN_DRAW_H
#define OCIUS_TERRAIN_DRAW_H

#include <ocius/render.h>
#include <ocius/terrain/field.h>

OC_BEGIN_C

typedef struct oc_terrain_renderer oc_terrain_renderer;

/** Colours are red, green and blue as they look on screen, from 0 to 1. One that is all zeros has its default. */
typedef struct oc_terrain_style {
    /** Triangles are up to about this many pixels wide, until each is one cell. Default: 6, or 24 on a CPU. */
    float detail;
    bool has_sea;
    float sea_level;
    /** Default: from the range of heights, as of the first draw after the terrain was made or generated. */
    float snow_line;
    float shore_colour[3];
    float grass_colour[3];
    float rock_colour[3];
    float snow_colour[3];
    float water_colour[3];
    float haze_colour[3];
    /** Where haze hides all. Default: three times the terrain's width; for an endless one, just inside its edge. */
    float haze_distance;
    /** Write linear light, for a float or sRGB framebuffer. Default: encoded for display. */
    bool is_linear;
} oc_terrain_style;

typedef struct oc_terrain_statistics {
    size_t triangles;
    size_t refreshed; /**< The samples whose normals and light it had to work out again. */
} oc_terrain_statistics;

/** The terrain's environment must share with GL. Returns NULL on failure. */
OC_API oc_terrain_renderer *oc_terrain_renderer_create(oc_terrain *terrain, const oc_renderer_desc *desc);

/** Call it before oc_env_destroy(). NULL is ignored. */
OC_API void oc_terrain_renderer_destroy(oc_terrain_renderer *renderer);

/** Draws the terrain as it now is, and writes depth. After a change it waits for the device. `style` may be NULL. */
OC_API oc_status oc_terrain_draw(oc_terrain_renderer *renderer, const oc_camera *camera, const oc_terrain_style *style);

/** Of the last draw. */
OC_API oc_terrain_statistics oc_terrain_renderer_statistics(const oc_terrain_renderer *renderer);

OC_END_C

#ifdef __cplusplus
inline oc_terrain_renderer *oc_terrain_renderer_create(oc_terrain *terrain, const oc_renderer_desc &desc) {
    return oc_terrain_renderer_create(terrain, &desc);
}

inline oc_status oc_terrain_draw(oc_terrain_renderer *renderer, const oc_camera &camera,
                                 const oc_terrain_style &style = {}) {
    return oc_terrain_draw(renderer, &camera, &style);
}
#endif

#endif
