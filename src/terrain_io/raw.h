/* Files that hold samples and nothing else. */
#ifndef OCIUS_TERRAIN_IO_RAW_H
#define OCIUS_TERRAIN_IO_RAW_H

#include "samples.h"
#include "source.h"

/* A zero is something that is not known yet. */
typedef struct oc__raw_shape {
    size_t columns, rows;
    oc_raw_sample sample;
    oc_byte_order byte_order;
} oc__raw_shape;

oc__pixel_layout oc__raw_layout(const oc__raw_shape *shape);

/* For a shape that is complete, and that the file's length fits. */
oc_status oc__raw_read_samples(oc__source *in, const oc__raw_shape *shape);

/* Completes the shape from the file's length and samples, or names the option that would. */
oc_status oc__raw_guess(oc__source *in, oc__raw_shape *shape);

/* Fills what the shape lacks from PATH.hdr, if there is one, and notes the scale and the cell size. */
oc_status oc__envi_read(oc__source *in, oc__raw_shape *shape);
void oc__envi_write(FILE *file, const oc_heightmap *map, oc_raw_sample sample, double scale, double offset);

#endif
