/* Futures: what every call that enqueues work returns, and the ways to wait for and combine them. Any thread. */
#ifndef OCIUS_FUTURE_H
#define OCIUS_FUTURE_H

#include <ocius/status.h>

OC_BEGIN_C

/**
 * A plain value: copy it, or drop it. It is valid for as long as its environment lives. `{ env, 0 }` is ready and
 * successful. So is a zeroed one, but oc_then() needs an environment.
 */
typedef struct oc_future {
    oc_env *env;
    int64_t serial; /**< Which command or combination it is, or minus the oc_status with which it was refused. */
} oc_future;

/**
 * Blocks until this command is done, and no longer: later commands may still be running. Returns the environment's
 * unreported failure if it holds one, else this command's own result.
 */
OC_API oc_status oc_wait(oc_future future);

/** oc_wait(), or OC_ERROR_TIMEOUT if the future is not ready in time. That is not logged, and the work goes on. */
OC_API oc_status oc_wait_for(oc_future future, double seconds);

/** Whether oc_wait() would return at once, with success or failure. */
OC_API bool oc_ready(oc_future future);

/** oc_wait() for everything on the queue. */
OC_API oc_status oc_finish(oc_env *env);

/**
 * The functions that follow a future may call anything in Ocius but oc_env_destroy(). An environment gives them to its
 * executor, or else runs them one at a time on a thread of its own; only while one waits for a combined future, or
 * behind oc_after(), may the next start beside it.
 */
typedef oc_future (*oc_then_fn)(oc_env *env, void *user);
typedef void (*oc_done_fn)(oc_status status, void *user);

/**
 * Calls `fn` once `future` has succeeded; the result is ready when the future that `fn` returns is, and at once for a
 * zeroed one. If `future` fails, or its environment holds an unreported failure, `fn` is skipped and the result fails
 * in the same way.
 */
OC_API oc_future oc_then(oc_future future, oc_then_fn fn, void *user);

/**
 * Calls `fn` exactly once, however `future` ends; for a failure, oc_last_error() has the message during the call. The
 * result ends as `future` did, after `fn` has returned. If that cannot be arranged, as for a future without an
 * environment, this call waits and calls `fn` itself.
 */
OC_API oc_future oc_on_done(oc_future future, oc_done_fn fn, void *user);

/**
 * Ready when all of them are, with the first failure; or when the first of them is, with its result. They may be of
 * several environments, and the result belongs to the first one's. `count` must not be 0.
 */
OC_API oc_future oc_all(const oc_future *futures, size_t count);
OC_API oc_future oc_any(const oc_future *futures, size_t count);

/**
 * Holds back the commands that `env` is given from now on until `future`, of any environment, is ready. The caller does
 * not block. If `future` fails they still run, and `env` keeps the failure as it keeps a failed launch.
 */
OC_API oc_future oc_after(oc_env *env, oc_future future);

/** A file descriptor that becomes readable when the future is ready, for poll(). Close it. Returns -1 on failure. */
OC_API int oc_future_descriptor(oc_future future);

/**
 * For libraries built on Ocius: the future of work that was refused before it was enqueued. Call it after the failure
 * has been reported; the environment keeps that failure as it keeps a failed launch. `env` may be NULL.
 */
OC_API oc_future oc_future_failed(oc_env *env);

OC_END_C

#endif
