/* Checking a launch's range, and choosing its work-groups. */
#ifndef OCIUS_PROGRAM_RANGE_H
#define OCIUS_PROGRAM_RANGE_H

#include "program/kernel.h"

/* What goes to the driver. */
typedef struct oc__grid {
    size_t size[3];
    size_t group[3]; /* All zero where the driver is to choose. */
    uint64_t items;
} oc__grid;

oc_status oc__grid_of(const oc_kernel *kernel, const oc_range *range, oc__grid *grid);

/* Whether the driver, which can choose only among the range's divisors, would find no good work-group size. */
bool oc__grid_is_awkward(oc_kernel *kernel, const oc__grid *grid);

/* Chooses full work-groups for the wrapper, and rounds the sizes up to them. */
void oc__grid_pad(const oc_kernel *kernel, oc__grid *grid);

#endif
