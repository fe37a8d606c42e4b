/* The ring of events behind the futures of commands. */
#ifndef OCIUS_RUNTIME_QUEUE_H
#define OCIUS_RUNTIME_QUEUE_H

#include "runtime/env.h"

/*
 * These two frame a public call that enqueues. The first takes the lock, and waits without it for room in the ring; the
 * second releases it, and publishes and keeps a failure. `call` is NULL if the draft names it already.
 */
oc_status oc__command_begin(oc_env *env);
oc_future oc__command_end(oc_env *env, const char *call, oc_status status);
/* Fails such a call that did not get as far as the lock. `env` may be NULL. */
oc_future oc__command_refuse(oc_env *env, const char *call, oc_status status);

/*
 * Records the command that `call` just enqueued, taking over its event; it then has the serial `env->submitted`.
 * If `code` is an error, says whether the call alone failed or the environment is lost. Blocks while the ring is full.
 */
oc_status oc__submit(oc_env *env, cl_int code, cl_event event, const char *call);

/* Starts a read or a write on any queue, and does not block. Needs no lock. */
static inline cl_int oc__start_transfer(cl_command_queue queue, cl_mem memory, size_t offset, size_t bytes, void *host,
                                        bool reads, cl_event *event) {
    return reads ? clEnqueueReadBuffer(queue, memory, CL_FALSE, offset, bytes, host, 0, NULL, event)
                 : clEnqueueWriteBuffer(queue, memory, CL_FALSE, offset, bytes, host, 0, NULL, event);
}

/* oc__check() for a call on the queue, which also fails when an earlier command has faulted. */
oc_status oc__check_queue(oc_env *env, cl_int code, const char *call);

/* The event of a command that has not been retired. */
static inline cl_event *oc__event_of(oc_env *env, int64_t serial) {
    return &env->ring[(uint64_t)serial % OC__RING_SIZE];
}

/* The failure of a command that was refused or never was, or of the environment; else OC_OK, even while it runs. */
oc_status oc__command_result(const oc_env *env, int64_t serial);

/* Waits for the commands up to `serial`, notes a fault among them, and drops their events. */
void oc__retire(oc_env *env, int64_t serial);

/* The same with the lock released during the wait. */
void oc__await(oc_env *env, int64_t serial);

/* The same for all commands so far, and any gate that is added meanwhile. */
void oc__await_idle(oc_env *env);

/* Retires the command if it is done, and says whether it is. */
bool oc__poll(oc_env *env, int64_t serial);

/* Waits, with the lock released, until the command runs; but not for long while earlier ones hold it up. */
void oc__await_start(oc_env *env, int64_t serial);

/* Without the lock: waits for the user's own commands on the native queue too. A fault shows in the next retirement. */
cl_int oc__finish_unlocked(oc_env *env);

/* Waits for everything on the queue, commands without a future too. */
oc_status oc__drain(oc_env *env);

#endif
