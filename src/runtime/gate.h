/*
 * A gate holds the queue until the host opens it. It is a user event, and is always set to complete, since OpenCL says
 * nothing of a context after one is set to an error: a failure travels beside it, on the host.
 */
#ifndef OCIUS_RUNTIME_GATE_H
#define OCIUS_RUNTIME_GATE_H

#include "runtime/error.h"
#include "runtime/os.h"

typedef struct oc__gates {
    _Atomic size_t closed;
    int64_t latest;    /* The last gate's serial. */
    oc__text deferred; /* Releases, each waiting for the gates that were closed at the time. */
    /* Not the environment's lock, whose holder may be waiting for a gate. */
    oc__mutex lock;
    _Atomic uint64_t failures;
    _Atomic bool has_failure;
    oc__failure failure;
} oc__gates;

/* Enqueues a gate, as the command `env->submitted`. */
oc_status oc__gate_close(oc_env *env, cl_event *gate);

/* Any thread, without the lock. The environment keeps a failure. It may be destroyed as soon as the gate is open. */
void oc__gate_open(oc_env *env, cl_event gate, oc__outcome outcome);

/*
 * Opening a gate may take the lock, so nothing may wait for the queue with it held while one is pending. The second
 * waits until none is, and says whether it released the lock for that.
 */
bool oc__gates_pending(oc_env *env);
bool oc__gates_wait_out(oc_env *env);

/* Completes a user event and releases it. */
void oc__complete_event(cl_event event);

/* Moves a failure that came with a gate to where the environment reports it from. */
void oc__gates_collect(oc_env *env);

/* OpenCL forbids releasing an object while commands wait for a user event, so these two may put it off. NULL is
 * ignored.
 */
void oc__release_memory(oc_env *env, cl_mem memory);
void oc__release_kernel(oc_env *env, cl_kernel kernel);
void oc__release_deferred(oc_env *env);

#endif
