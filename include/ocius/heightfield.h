/* A grid of heights on the device: what a terrain offers, and what particles bounce off. */
#ifndef OCIUS_HEIGHTFIELD_H
#define OCIUS_HEIGHTFIELD_H

#include <ocius/base.h>

/** Y is up. The sample at `row * columns + column` lies at x = column * cell_x, z = row * cell_z. */
typedef struct oc_heightfield {
    oc_buffer *heights; /**< OC_FLOAT. */
    size_t columns;
    size_t rows;
    float cell_x;
    float cell_z;
} oc_heightfield;

#endif
