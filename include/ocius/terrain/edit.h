/* Changing a terrain: brushes, erosion, and undoing either. */
#ifndef OCIUS_TERRAIN_EDIT_H
#define OCIUS_TERRAIN_EDIT_H

#include <ocius/multi/team.h>
#include <ocius/terrain/field.h>

OC_BEGIN_C

typedef enum oc_brush_kind {
    OC_BRUSH_RAISE = 0,
    OC_BRUSH_LOWER,
    OC_BRUSH_SMOOTH,
    OC_BRUSH_FLATTEN,
    OC_BRUSH_CRATER /**< A bowl with a raised rim. */
} oc_brush_kind;

/** One dab. Its effect fades from the middle to nothing at `radius`. */
typedef struct oc_brush {
    oc_brush_kind kind;
    float x;
    float z;
    float radius;
    /** The change of height at the middle; or to smooth and flatten, the share of the way, up to 1. 0 does nothing. */
    float strength;
    float height;   /**< To flatten to. */
    bool continues; /**< A stroke: one undo takes back this dab together with the edit before it. */
} oc_brush;

OC_API oc_future oc_terrain_brush(oc_terrain *terrain, const oc_brush *brush);

/** With all zeros, the water that is there just runs on. */
typedef struct oc_erosion {
    float rain;        /**< 0 to 100. 1 is usual. */
    float strength;    /**< How readily running water cuts: up to 100. Default: 1. */
    float deposition;  /**< How readily it drops its sediment: up to 100. Default: 1. */
    float evaporation; /**< Up to 100. Default: 1. */
    float talus;       /**< Thermal erosion: slopes steeper than this many radians crumble. Default: none do. */
    bool has_sea;      /**< Rivers end below `sea_level`, and leave their sediment there. */
    float sea_level;
    bool open_edges; /**< Water runs off the edges, with its sediment. Default: nothing leaves. */
    bool continues;  /**< As for a brush. Erosion that follows erosion always does. */
} oc_erosion;

/** Water moves one cell a step. Up to 2^20 steps. A NULL `erosion` is rain of 1, and a talus of 0.75. */
OC_API oc_future oc_terrain_erode(oc_terrain *terrain, const oc_erosion *erosion, size_t steps);

/** The same in strips, on a team that need not include its own device. `shares` are as for a split buffer. It waits. */
OC_API oc_future oc_terrain_erode_across(oc_terrain *terrain, const oc_team *team, const double *shares,
                                         const oc_erosion *erosion, size_t steps);

/** Lays the sediment down round where it is, and removes the water. This joins the last edit, and ends it. */
OC_API oc_future oc_terrain_dry(oc_terrain *terrain);

/** OC_FLOAT, in the heights' order and units. Both are NULL while the terrain is dry. */
typedef struct oc_terrain_water {
    oc_buffer *depths;
    oc_buffer *sediment; /**< What the water carries. With the heights, this is what erosion conserves. */
} oc_terrain_water;

OC_API oc_terrain_water oc_terrain_water_of(const oc_terrain *terrain);

/** Each returns whether there was something to take back or to do again. Water, and what it carries, is not brought
 * back. */
OC_API bool oc_terrain_undo(oc_terrain *terrain);
OC_API bool oc_terrain_redo(oc_terrain *terrain);

OC_END_C

#ifdef __cplusplus
inline oc_future oc_terrain_brush(oc_terrain *terrain, const oc_brush &brush) {
    return oc_terrain_brush(terrain, &brush);
}

inline oc_future oc_terrain_erode(oc_terrain *terrain, const oc_erosion &erosion, size_t steps) {
    return oc_terrain_erode(terrain, &erosion, steps);
}
#endif

#endif
