/* The ring of events behind the futures. */
#ifndef OCIUS_RUNTIME_FUTURE_H
#define OCIUS_RUNTIME_FUTURE_H

#include "runtime/env.h"

/*
 * Records the command that `call` just enqueued, taking over its event; it then has the serial `env->submitted`.
 * If `code` is an error, says whether the call alone failed or the environment is lost. Blocks while the ring is full.
 */
oc_status oc__submit(oc_env *env, cl_int code, cl_event event, const char *call);

/* oc__check() for a call on the queue, which also fails when an earlier command has faulted. */
oc_status oc__check_queue(oc_env *env, cl_int code, const char *call);

/* Waits for the commands up to `serial`, notes a fault among them, and drops their events. */
void oc__retire(oc_env *env, int64_t serial);

/* The same with the lock released during the wait. */
void oc__await(oc_env *env, int64_t serial);

/* Waits, with the lock released, until the command runs; but not for long while earlier ones hold it up. */
void oc__await_start(oc_env *env, int64_t serial);

/* Waits for everything on the queue, commands without a future too. */
oc_status oc__drain(oc_env *env);

#endif
