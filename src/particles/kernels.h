/* Building the files of kernels/particles/, and the ranges that they run over. */
#ifndef OCIUS_PARTICLES_KERNELS_H
#define OCIUS_PARTICLES_KERNELS_H

#include "checks.h"

#include <ocius/ocius.h>

typedef enum oc__kernel_name {
    OC__ADVANCE,
    OC__EMIT,
    OC__WEIGH_TRIANGLES,
    OC__RECORD_EVENTS,
    OC__BEAR_CHILDREN,
    OC__SETTLE,
    OC__LOCATE,
    OC__GATHER_BALLS,
    OC__COUNT_CONTACTS,
    OC__PUSH_APART,
    OC__SPLAT_NEAREST,
    OC__SPLAT_LIGHT,
    OC__FOLD_CARRIES,
    OC__SURVEY_TILES,
    OC__KERNEL_COUNT
} oc__kernel_name;

typedef struct oc__kernels {
    oc_env *env;
    size_t group;
    size_t tile; /* Particles that a group advances. */
    bool has_wide_atomics;
    oc_kernel *built[OC__KERNEL_COUNT];
} oc__kernels;

oc__kernels oc__kernels_for(oc_env *env);
void oc__kernels_free(oc__kernels *kernels);

/* Builds it at the first call. NULL on failure, which a launch then reports. */
oc_kernel *oc__kernel(oc__kernels *kernels, oc__kernel_name name);
oc_kernel *oc__kernel_with_code(oc__kernels *kernels, oc__kernel_name name, const char *code, const char *functions);

/* For a kernel that deals up to `most` elements out with OC_EACH. A group is worth starting for `least` an item. */
oc_range oc__shared_out(const oc__kernels *kernels, size_t most, size_t least);

#endif
