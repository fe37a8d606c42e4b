/* Asking where the ground is. It is bilinear between samples, as particles meet it. */
#ifndef OCIUS_TERRAIN_QUERY_H
#define OCIUS_TERRAIN_QUERY_H

#include <ocius/terrain/field.h>

OC_BEGIN_C

typedef struct oc_ray {
    float origin[3];
    float reach;        /**< Default: no limit. */
    float direction[3]; /**< Any length. */
    float unused;
} oc_ray;

/** A miss has a `distance` of -1, and zeros. */
typedef struct oc_terrain_hit {
    float position[3]; /**< On the surface, even for a ray that is under it. */
    float distance;    /**< Along the ray; 0 for a probe, and for a ray that starts underground. */
    float normal[3];
    float water; /**< The depth of it there. */
} oc_terrain_hit;

/** Blocks. Past the edges the nearest height holds. NaN on failure. */
OC_API float oc_terrain_height(oc_terrain *terrain, float x, float z);

/** These two block. `places` are pairs of x and z. Rays meet only the ground within the edges, and its sides. */
OC_API oc_status oc_terrain_probe(oc_terrain *terrain, const float *places, size_t count, oc_terrain_hit *hits);
OC_API oc_status oc_terrain_cast(oc_terrain *terrain, const oc_ray *rays, size_t count, oc_terrain_hit *hits);

/** The same on the device, for each element of `places` (OC_FLOAT2) or `rays`. Rays and hits are OC_FLOAT8. */
OC_API oc_future oc_terrain_probe_buffer(oc_terrain *terrain, oc_buffer *places, oc_buffer *hits);
OC_API oc_future oc_terrain_cast_buffer(oc_terrain *terrain, oc_buffer *rays, oc_buffer *hits);

OC_END_C

#endif
