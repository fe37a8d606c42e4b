/* A terrain, its heights and its vertex buffers. Y is up, and the first sample lies at x = z = 0. */
#ifndef OCIUS_TERRAIN_FIELD_H
#define OCIUS_TERRAIN_FIELD_H

#include <ocius/future.h>
#include <ocius/heightfield.h>
#include <ocius/terrain/noise.h>

OC_BEGIN_C

enum {
    OC_MAX_TERRAIN_SIDE = 16385
};

typedef struct oc_terrain oc_terrain;

/** A sample of the endless world that a noise describes. Each may be up to 2^53 from 0. */
typedef struct oc_terrain_origin {
    int64_t column;
    int64_t row;
} oc_terrain_origin;

typedef struct oc_terrain_desc {
    /** 2 to OC_MAX_TERRAIN_SIDE each. Default: 513, and as many rows as columns. */
    size_t columns;
    size_t rows;
    /** The distance between samples: 1e-6 to 1e6. Default: 1, and `cell_x`. */
    float cell_x;
    float cell_z;
    /** `columns * rows` heights within 1e9 of 0, row by row, copied. Default: from `noise`, starting at `origin`. */
    const float *heights;
    oc_noise noise;
    oc_terrain_origin origin;
    /** Towards the sun; any length. If it is set, oc_terrain_update() also writes the light. */
    float sun[3];
    /** Share the vertex buffers with GL, which may only read them. The supplied renderer does not need it. */
    bool gl;
} oc_terrain_desc;

/** Returns NULL on failure. `desc` may be NULL. */
OC_API oc_terrain *oc_terrain_create(oc_env *env, const oc_terrain_desc *desc);

/** Call it before oc_env_destroy(). NULL is ignored. */
OC_API void oc_terrain_destroy(oc_terrain *terrain);

/** Replaces the heights, and forgets the water and the undo history. A NULL `noise` is the last one. */
OC_API oc_future oc_terrain_generate(oc_terrain *terrain, const oc_noise *noise, oc_terrain_origin origin);

/**
 * Makes a generated terrain endless. When `position` has strayed from the middle, this slides the terrain under it by
 * whole tiles, generates those that come in, and takes the same distance off `position`. So coordinates stay small.
 */
OC_API oc_future oc_terrain_follow(oc_terrain *terrain, float position[3]);

/** Where in the world its first sample now lies. */
OC_API oc_terrain_origin oc_terrain_where(const oc_terrain *terrain);

OC_API oc_status oc_terrain_set_sun(oc_terrain *terrain, float x, float y, float z);

/** The live heights, in a buffer that lasts as long as the terrain. For a NULL terrain the buffer is NULL. */
OC_API oc_heightfield oc_terrain_heightfield(const oc_terrain *terrain);

/** Call it after your own commands have written these samples' heights. Near an edit, it forgets the history. */
OC_API void oc_terrain_changed(oc_terrain *terrain, size_t column, size_t row, size_t columns, size_t rows);

/** One element for each sample, in the heights' order. */
typedef struct oc_terrain_vertices {
    oc_buffer *positions; /**< OC_PACKED_FLOAT3. */
    oc_buffer *normals;   /**< OC_CHAR4, signed normalised; w is 0. */
    oc_buffer *light;     /**< OC_UCHAR2, normalised: how much of the sun, and of the sky, the sample sees. */
} oc_terrain_vertices;

/** Brings the vertex buffers up to date where the heights have changed. Hand them off as usual. */
OC_API oc_future oc_terrain_update(oc_terrain *terrain);

/** They are NULL until the first update, and `light` until the first with a sun. They last as long as the terrain. */
OC_API oc_terrain_vertices oc_terrain_buffers(const oc_terrain *terrain);

OC_END_C

#ifdef __cplusplus
inline oc_terrain *oc_terrain_create(oc_env *env, const oc_terrain_desc &desc) {
    return oc_terrain_create(env, &desc);
}

inline oc_future oc_terrain_generate(oc_terrain *terrain, const oc_noise &noise, oc_terrain_origin origin = {}) {
    return oc_terrain_generate(terrain, &noise, origin);
}
#endif

#endif
