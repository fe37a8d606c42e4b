/*
 * A generated kernel that calls the user's. It adds an offset to each pointer, for slices that can have no sub-buffer,
 * and, if the program cannot tell, lets the items past the user's range do nothing, so that any range runs in full
 * work-groups and one launch. After the user's parameters come one offset for each pointer, then the range's sizes.
 */
#ifndef OCIUS_PROGRAM_WRAPPER_H
#define OCIUS_PROGRAM_WRAPPER_H

#include "program/kernel.h"

/* Whether the kernel can have one, and whether that can pad a range. */
bool oc__wrapper_is_possible(oc_kernel *kernel);
bool oc__wrapper_pads(oc_kernel *kernel);

/* OC_OK if it exists; else builds it, or finds that it cannot be built, and returns OC__AGAIN. */
oc_status oc__wrapper_require(oc_kernel *kernel);

/* Sets the parameters that the user's kernel lacks, from the placements and the range. */
oc_status oc__wrapper_bind(oc_kernel *kernel, const oc_range *range);

#endif
