/* The environment's insides. `lock` guards all that changes after creation; oc__ functions expect it to be held. */
#ifndef OCIUS_RUNTIME_ENV_H
#define OCIUS_RUNTIME_ENV_H

#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/gate.h"
#include "runtime/kept.h"
#include "runtime/list.h"
#include "runtime/memory.h"
#include "runtime/os.h"
#include "runtime/task.h"

#include <ocius/future.h>

enum {
    OC__RING_SIZE = 1024,
    OC__SAMPLER_KINDS = 32
};

struct oc_env {
    uint64_t id; /* Unlike an address, never reused. */
    oc__device device;
    bool holds_device;
    cl_context context;
    cl_command_queue queue;
    cl_command_queue side_queue; /* For work that must not wait behind the user's; made on demand. */
    oc__log log;
    oc__mutex lock;
    oc__condition changed; /* Goes with `lock`: a watch, a timed wait, or a swap. */

    /* The events of the commands after `retired`, up to `submitted`, at their serials modulo the size. */
    cl_event ring[OC__RING_SIZE];
    int64_t submitted;
    int64_t retired;

    oc__failure unreported;
    uint64_t failures_kept; /* All so far, heard of or not... */
    oc_status latest_kept;  /* ...and the last one's code. */
    cl_int fault;           /* What lost the environment, or CL_SUCCESS. */

    oc__link buffers;
    oc__link images;
    oc__link layouts;
    oc__link states; /* Of other libraries. */
    cl_sampler samplers[OC__SAMPLER_KINDS];
    uint64_t latest_identity; /* Of a cl_mem: unlike an address, never reused. */
    oc__memory memory;

    oc__tasks tasks;
    oc__gates gates;
    struct oc__copiers *copiers;
    struct oc__profile *profile; /* NULL while profiling is off. */

    struct oc__programs *programs;
    void (*after_wait)(oc_env *env); /* Set by src/program while it has slow work to do, without the lock. */

    struct oc__sharing *sharing;
    const struct oc__gl_hooks *gl;
};

extern _Atomic uint64_t oc__latest_env_id;

oc_env *oc__env_new(const oc_env_desc *desc);
/* Makes a plain context and the queue, unless they have been adopted or src/gl has made them. */
oc_status oc__env_start(oc_env *env, const oc_env_desc *desc);
oc_status oc__env_side_queue(oc_env *env);
/* Call it without the lock. */
void oc__env_stop_states(oc_env *env);
void oc__env_free(oc_env *env);

/* OC_ERROR_LOST once a command has faulted. */
oc_status oc__env_usable(const oc_env *env);
/* Releases the lock at the end of a call that may have waited for commands. */
void oc__env_leave(oc_env *env);

#endif
