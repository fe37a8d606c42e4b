#include "runtime/env.h"

/* If a NULL handle left no environment to keep the failure, any that existed then may return it. */
static _Thread_local oc__debt owed;

static _Atomic uint64_t latest_failure_id;
/* Recent ids only. One that drops out is reported a second time, which does no harm. */
static _Atomic uint64_t heard[256];

static bool is_heard(uint64_t id) {
    return id && heard[id % OC__LENGTH(heard)] == id;
}

oc_status oc__hear(oc__outcome outcome) {
    if (outcome.id) heard[outcome.id % OC__LENGTH(heard)] = outcome.id;
    if (outcome.id && owed.failure.id == outcome.id) owed.failure.status = OC_OK;
    return oc__republish(outcome.status, outcome.message);
}

static bool owes(const oc_env *env) {
    uint64_t id = env ? env->id : 0;
    return owed.failure.status != OC_OK && id >= owed.first_env && id <= owed.last_env;
}

void oc__env_keep_failure(oc_env *env) {
    uint64_t id = ++latest_failure_id;
    if (env) {
        env->failures_kept++;
        env->latest_kept = oc_last_status();
    }
    if (env && !oc__env_held_failure(env)) {
        env->unreported = *oc__last_failure();
        env->unreported.id = id;
    }
    if (owes(env)) return;
    owed = (oc__debt){ env ? env->id : 0, env ? env->id : oc__latest_env_id, *oc__last_failure() };
    owed.failure.id = id;
}

const oc__failure *oc__env_held_failure(oc_env *env) {
    oc__failure *held = &env->unreported;
    /* One that came through a gate has spoilt this environment's results too, so it is told here as well. */
    if (held->status && !held->inherited && is_heard(held->id)) held->status = OC_OK;
    oc__gates_collect(env);
    return held->status ? held : NULL;
}

oc__outcome oc__owed_unheard(const oc_env *env) {
    return owes(env) && !is_heard(owed.failure.id) ? oc__outcome_of(&owed.failure) : (oc__outcome){ 0 };
}

oc__outcome oc__owed_collect(const oc_env *env) {
    if (!owes(env)) return (oc__outcome){ 0 };
    oc__outcome collected = oc__outcome_of(&owed.failure);
    owed.failure.status = OC_OK;
    return collected;
}

oc_status oc__env_report(oc_env *env) {
    const oc__failure *held = env ? oc__env_held_failure(env) : NULL;
    oc_status status = owes(env) ? oc__hear(oc__outcome_of(&owed.failure)) : OC_OK;
    if (held) {
        status = oc__hear(oc__outcome_of(held));
        env->unreported.status = OC_OK;
    }
    return status || !env ? status : oc__publish(&env->log, oc__env_usable(env));
}

void oc__debt_set_aside(oc__debt *saved) {
    saved->failure.status = OC_OK;
    if (owed.failure.status) *saved = owed;
    owed.failure.status = OC_OK;
}

void oc__debt_restore(const oc__debt *saved) {
    owed.failure.status = OC_OK;
    if (saved->failure.status) owed = *saved;
}
