#ifndef OCIUS_PROGRAM_KERNEL_H
#define OCIUS_PROGRAM_KERNEL_H

#include "program/program.h"

#include <ocius/args.h>

/* What a kernel remembers about one parameter from launch to launch. */
typedef struct oc__binding {
    const oc_layout *checked; /* The host struct that was last compared with the device's... */
    oc__text mismatch;        /* ...and how they differ, if they do. */
    bool known;               /* Whether `value` is what the driver holds, so that an equal one need not be set. */
    uint64_t value[2];
} oc__binding;

struct oc_kernel {
    oc__link link;
    oc_env *env;
    oc__program *program;
    cl_kernel handle;
    const char *name;
    const oc__declaration *parameters;
    size_t parameter_count;
    oc__binding *bindings;
    oc_buffer **to_take; /* Room for one launch's buffers, so that launching allocates nothing. */
    size_t probes;       /* Each releases the lock, which lets other threads set the arguments. */
    bool has_launched;
    size_t max_group;
    size_t required_group[3];
    cl_ulong own_local_memory;
};

void oc__kernel_free(oc_kernel *kernel);

/* Checks one argument against its parameter, converts it, and gives it to the driver. */
oc_status oc__kernel_bind(oc_kernel *kernel, size_t index, const oc_arg *arg);

#endif
