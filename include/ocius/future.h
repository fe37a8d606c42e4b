/* Futures: what every call that enqueues work returns. */
#ifndef OCIUS_FUTURE_H
#define OCIUS_FUTURE_H

#include <ocius/status.h>

OC_BEGIN_C

/** A plain value: copy it, or drop it. It is valid for as long as its environment lives. */
typedef struct oc_future {
    oc_env *env;
    int64_t serial; /**< The command's place in the queue, or minus the oc_status with which it was refused. */
} oc_future;

/**
 * Blocks until this command is done, and no longer: later commands may still be running. Returns the environment's
 * unreported failure if it holds one, else this command's own result. Any thread.
 */
OC_API oc_status oc_wait(oc_future future);

/** oc_wait() for everything on the queue. */
OC_API oc_status oc_finish(oc_env *env);

/**
 * For libraries built on Ocius: the future of work that was refused before it was enqueued. Call it after the failure
 * has been reported; the environment keeps that failure as it keeps a failed launch. `env` may be NULL.
 */
OC_API oc_future oc_future_failed(oc_env *env);

OC_END_C

#endif
