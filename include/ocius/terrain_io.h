/* Ocius::terrain_io: reading heightmap files. It needs no environment. */
#ifndef OCIUS_TERRAIN_IO_H
#define OCIUS_TERRAIN_IO_H

#include <ocius/status.h>

OC_BEGIN_C

typedef struct oc_heightmap {
    float *heights; /**< In the file's units, row by row from the top (north). Voids are filled from around them. */
    size_t columns;
    size_t rows;
    float cell_x; /**< Metres between samples; 0 if the file does not say. */
    float cell_z;
    float min;
    float max;
    size_t voids; /**< How many samples the file lacked. */
} oc_heightmap;

/**
 * Reads a PNG (any depth; colours are averaged, gamma and alpha ignored; up to 16384 each way) or an SRTM .hgt tile,
 * whose name, such as N44W072.hgt, gives its latitude and so the width of its cells. On failure `*map` is all zero.
 */
OC_API oc_status oc_heightmap_load(const char *path, oc_heightmap *map);

OC_API void oc_heightmap_free(oc_heightmap *map);

OC_END_C

#endif
