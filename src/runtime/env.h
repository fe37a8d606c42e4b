/* The environment's insides. `lock` guards all that changes after creation; oc__ functions expect it to be held. */
#ifndef OCIUS_RUNTIME_ENV_H
#define OCIUS_RUNTIME_ENV_H

#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/list.h"
#include "runtime/os.h"

#include <ocius/future.h>

enum {
    OC__RING_SIZE = 1024
};

/* What src/gl fills in for an environment that shares. */
typedef struct oc__gl_hooks {
    oc_status (*create)(oc_buffer *buffer, const void *data);
    /* False if it has to wait for the GL thread; src/gl then calls oc__buffer_free() again from there. */
    bool (*destroy)(oc_buffer *buffer);
    /* Takes those of the buffers that GL holds, in one step. */
    oc_status (*take)(oc_env *env, oc_buffer *const *buffers, size_t count);
} oc__gl_hooks;

struct oc_env {
    uint64_t id; /* Unlike an address, never reused. */
    oc__device device;
    cl_context context;
    cl_command_queue queue;
    oc__log log;
    oc__mutex lock;

    /* The events of the commands after `retired`, up to `submitted`, at their serials modulo the size. */
    cl_event ring[OC__RING_SIZE];
    int64_t submitted;
    int64_t retired;

    oc__failure unreported;
    cl_int fault; /* What lost the environment, or CL_SUCCESS. */

    oc__link buffers;
    oc__link layouts;
    uint64_t buffers_made;

    struct oc__programs *programs;
    void (*after_wait)(oc_env *env); /* Set by src/program while it has slow work to do, without the lock. */

    struct oc__sharing *sharing;
    const oc__gl_hooks *gl;
};

oc_env *oc__env_new(const oc_env_desc *desc);
/* Makes the queue, and a plain context unless src/gl has made one. */
oc_status oc__env_start(oc_env *env);
void oc__env_free(oc_env *env);

/* OC_ERROR_LOST once a command has faulted. */
oc_status oc__env_usable(const oc_env *env);
/* Keeps this thread's last failure for a later call to return, unless an earlier one is waiting. `env` may be NULL. */
void oc__env_keep_failure(oc_env *env);
/* Returns the failure that is waiting, once, else OC_ERROR_LOST or OC_OK. What it returns is published. `env` may be
 * NULL. */
oc_status oc__env_report(oc_env *env);
/* Releases the lock at the end of a call that may have waited for commands. */
void oc__env_leave(oc_env *env);

#endif
