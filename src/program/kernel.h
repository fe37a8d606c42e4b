#ifndef OCIUS_PROGRAM_KERNEL_H
#define OCIUS_PROGRAM_KERNEL_H

#include "program/program.h"
#include "runtime/buffer.h"

#include <ocius/launch.h>

/* What a kernel remembers about one parameter from launch to launch. */
typedef struct oc__binding {
    const oc_layout *checked; /* The host struct that was last compared with the device's... */
    oc__text mismatch;        /* ...and how they differ, if they do. */
    bool known;               /* Whether `value` is what the driver holds, so that an equal one need not be set. */
    uint64_t value[2];
} oc__binding;

/* One cl_kernel. */
typedef struct oc__entry {
    oc__program *program;
    cl_kernel handle;
    const char *name;
    const oc__declaration *parameters;
    size_t parameter_count;
    oc__binding *bindings;
    bool has_launched;
    size_t max_group;
    size_t required_group[3];
    cl_ulong own_local_memory;
} oc__entry;

/* How one buffer argument reaches the kernel. */
typedef struct oc__placement {
    cl_mem memory;
    uint64_t identity;
    size_t offset; /* For the wrapper to add. */
    bool staged;   /* It goes through `copy`, or through an earlier argument's if that is empty. */
    oc__block copy;
} oc__placement;

struct oc_kernel {
    oc__link link;
    oc_env *env;
    oc__entry own;
    oc__entry wrapper; /* Built when a launch first needs it; see wrapper.h. */
    bool wrapper_failed;
    oc__entry replacement; /* During oc_reload(). */
    /* Room for one launch, so that launching allocates nothing. */
    oc__use *uses;
    oc__placement *placements;
    size_t judged_size[3];     /* The last range that was examined... */
    bool judged_awkward;       /* ...and whether no good work-group size divides it. */
    struct oc__origin *origin; /* For oc_reload(); NULL if no file went into it. */
};

/* Takes over the caller's use of `program`, also on failure. Close the entry either way. */
oc_status oc__entry_open(oc__entry *entry, oc__program *program, const char *name);
void oc__entry_close(oc__entry *entry);
void oc__kernel_free(oc_kernel *kernel);

static inline bool oc__is_buffer_arg(const oc_arg *arg) {
    return arg->kind == OC_ARG_BUFFER || arg->kind == OC_ARG_UNCHECKED_BUFFER || arg->kind == OC_ARG_ENCLOSING_BUFFER;
}

static inline oc_buffer *oc__arg_buffer(const oc_arg *arg) {
    return oc__is_buffer_arg(arg) ? arg->as.buffer : NULL;
}

/* Whether the kernel is given the buffer's storage as it is. */
static inline bool oc__arg_is_whole(const oc_arg *arg) {
    return arg->kind == OC_ARG_ENCLOSING_BUFFER || oc__buffer_is_whole(arg->as.buffer);
}

static inline oc__access oc__parameter_access(const oc__declaration *parameter) {
    return parameter->qualifiers & OC__CONST ? OC__READ : OC__UPDATE;
}

/* `identity` stands for the value in the comparison with the last launch's; NULL if there is no short form. */
oc_status oc__entry_set(oc__entry *entry, size_t index, size_t size, const void *value, const uint64_t identity[2]);

/*
 * Checks one argument against its parameter. A value is converted and given to `target`; a buffer waits for its
 * placement.
 */
oc_status oc__kernel_bind(oc_kernel *kernel, oc__entry *target, size_t index, const oc_arg *arg);
/* The part of that for images and samplers. */
oc_status oc__kernel_bind_image(oc_kernel *kernel, oc__entry *target, size_t index, const oc_arg *arg);

#endif
