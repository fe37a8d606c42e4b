/* A file that is being saved. A writer need not check its calls to stdio: closing the file does. */
#ifndef OCIUS_TERRAIN_IO_TARGET_H
#define OCIUS_TERRAIN_IO_TARGET_H

#include "failure.h"

#include <ocius/terrain_io.h>

#include <stdio.h>

#define OC__TOP_LEVEL 65535.0

typedef struct oc__target {
    const char *path;
    oc_heightmap map; /* With a true min and max, and with both cell sizes or neither. */
    oc_heightmap_save_desc desc;
    double low, high; /* The heights of the 16-bit levels 0 and 65535. */
    FILE *file;
    FILE *sidecar; /* For the formats that have one. If nothing is written to it, the file has none. */
} oc__target;

#define oc__save_no_memory(out) oc__save_fail(OC_ERROR_MEMORY, (out)->path, OC__NO_MEMORY)

/* One row as 16-bit levels, in the host's byte order. */
void oc__quantise_row(const oc__target *out, size_t y, uint16_t *levels);

oc_status oc__write_png(const oc__target *out);
oc_status oc__write_normals(const oc__target *out);
oc_status oc__write_hillshade(const oc__target *out);
oc_status oc__write_raw(const oc__target *out);
oc_status oc__write_tiff(const oc__target *out);
oc_status oc__write_glb(const oc__target *out);

#endif
