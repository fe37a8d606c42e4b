/* The readers behind oc_heightmap_load. Each marks a void with NaN, and reports its own failures. */
#ifndef OCIUS_TERRAIN_FORMATS_H
#define OCIUS_TERRAIN_FORMATS_H

#include <ocius/terrain_io.h>

#include <stdio.h>

oc_status oc__heightmap_read_png(FILE *file, const char *path, oc_heightmap *map);
oc_status oc__heightmap_read_hgt(FILE *file, const char *path, oc_heightmap *map);

/* At least one sample must be valid. False if memory ran out. */
bool oc__heightmap_fill_voids(oc_heightmap *map);

#define oc__heightmap_fail(status, path, problem) oc_fail(NULL, status, "cannot load %s: %s", path, problem)
#define oc__heightmap_no_memory(path) oc__heightmap_fail(OC_ERROR_MEMORY, path, "the host is out of memory")

#endif
