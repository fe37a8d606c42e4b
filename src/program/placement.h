/*
 * Getting slices to a kernel: as a sub-buffer where the device allows, else as their whole memory with an offset for
 * the wrapper to add, else as a copy. The arguments have been checked, and the results go to `kernel->placements`.
 */
#ifndef OCIUS_PROGRAM_PLACEMENT_H
#define OCIUS_PROGRAM_PLACEMENT_H

#include "program/kernel.h"

/* Sets `*has_offsets` if the wrapper is needed. */
oc_status oc__place(oc_kernel *kernel, const oc_arg *args, bool may_offset, bool *has_offsets);

/* Before the launch, and after it or its failure, which is passed through. */
oc_status oc__stage_in(oc_kernel *kernel, const oc_arg *args);
oc_status oc__stage_out(oc_kernel *kernel, const oc_arg *args, oc_status status);

#endif
