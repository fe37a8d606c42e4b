/* Ocius::terrain: a heightfield on the device, and the vertex buffers that draw it. One thread at a time. */
#ifndef OCIUS_TERRAIN_H
#define OCIUS_TERRAIN_H

#include <ocius/future.h>
#include <ocius/heightfield.h>

OC_BEGIN_C

typedef struct oc_terrain oc_terrain;

typedef struct oc_terrain_desc {
    /** 2 to 16384 each. Default: 512, and as many rows as columns. */
    size_t columns;
    size_t rows;
    /** The distance between samples. Default: 1, and `cell_x`. */
    float cell_x;
    float cell_z;
    /** `columns * rows` finite heights, copied. Default: fractal gradient noise, as set below. */
    const float *heights;
    uint32_t seed;
    float wavelength; /**< Of the largest features. Default: a quarter of the terrain's width. */
    float amplitude;  /**< Heights stay within plus and minus this. Default: a quarter of the wavelength. */
    unsigned octaves; /**< 1 to 16. Default: 8. */
    /** Towards the sun; any length. Default: straight up. */
    float sun[3];
    /** Share the vertex buffers with GL, which may only read them. */
    bool gl;
} oc_terrain_desc;

/** One element for each sample, in the heightfield's order. */
typedef struct oc_terrain_vertices {
    oc_buffer *positions; /**< OC_PACKED_FLOAT3. */
    oc_buffer *normals;   /**< OC_CHAR4, signed normalised; w is 0. */
    oc_buffer *light;     /**< OC_UCHAR2, normalised: how much of the sun, and of the sky, the sample sees. */
} oc_terrain_vertices;

/** Fills the heights. Call oc_terrain_update() before drawing. Returns NULL on failure. */
OC_API oc_terrain *oc_terrain_create(oc_env *env, const oc_terrain_desc *desc);

/** Call it before oc_env_destroy(). NULL is ignored. */
OC_API void oc_terrain_destroy(oc_terrain *terrain);

/** Computes the vertex buffers from the heights, which your own kernels may have changed. Hand them off as usual. */
OC_API oc_future oc_terrain_update(oc_terrain *terrain);

/** The buffers belong to the terrain. Those of a NULL terrain are NULL, which is an error wherever they are used. */
OC_API oc_heightfield oc_terrain_heightfield(const oc_terrain *terrain);
OC_API oc_terrain_vertices oc_terrain_buffers(const oc_terrain *terrain);

OC_END_C

#ifdef __cplusplus
inline oc_terrain *oc_terrain_create(oc_env *env, const oc_terrain_desc &desc) {
    return oc_terrain_create(env, &desc);
}
#endif

#endif
