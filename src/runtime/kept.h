/*
 * A failure that nobody has checked is kept until a call returns it. The environment holds its first one. The thread
 * that caused one is owed it too, since another thread may collect the environment's copy first.
 */
#ifndef OCIUS_RUNTIME_KEPT_H
#define OCIUS_RUNTIME_KEPT_H

#include "runtime/error.h"

/* Keeps this thread's last failure, unless an earlier one is waiting. `env` may be NULL. */
void oc__env_keep_failure(oc_env *env);
/* The failure that the environment holds, or NULL. It stays. */
const oc__failure *oc__env_held_failure(oc_env *env);
/* Returns a failure that is held or owed, once, else OC_ERROR_LOST or OC_OK; published. `env` may be NULL. */
oc_status oc__env_report(oc_env *env);

/* The rest need no lock. */

/* Makes a failure that came down a chain this thread's last error. Whoever kept it need not any longer. */
oc_status oc__hear(oc__outcome outcome);

/* What this thread is owed, if no thread has heard of it. The message lasts until the thread's next failure. */
oc__outcome oc__owed_unheard(const oc_env *env);
/* What it is owed at all, which it then no longer is. */
oc__outcome oc__owed_collect(const oc_env *env);

/* A callback starts out owed nothing, and leaves its thread's debt as it was. */
typedef struct oc__debt {
    uint64_t first_env;
    uint64_t last_env;
    oc__failure failure;
} oc__debt;
void oc__debt_set_aside(oc__debt *saved);
void oc__debt_restore(const oc__debt *saved);

#endif
