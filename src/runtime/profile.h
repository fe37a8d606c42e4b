/* Timing commands and handoffs. Off, each note costs one test of a pointer. */
#ifndef OCIUS_RUNTIME_PROFILE_H
#define OCIUS_RUNTIME_PROFILE_H

#include "runtime/env.h"

#include <ocius/profile.h>

/* Before the queue is made. Leaves `env->profile` NULL unless profiling is asked for. */
oc_status oc__profile_start(oc_env *env, const oc_env_desc *desc);
void oc__profile_free(oc_env *env);

/* Names the command that was just submitted. `name` is copied. */
void oc__profile_command(oc_env *env, oc_profile_kind kind, const char *name, size_t bytes);

static inline void oc__profile_transfer(oc_env *env, const char *name, size_t bytes) {
    if (env->profile) oc__profile_command(env, OC_PROFILE_TRANSFER, name, bytes);
}

/* Reads the times of commands that are done, before their events go. */
void oc__profile_retire(oc_env *env, int64_t first, int64_t count);
/* Retires what is done. */
void oc__profile_collect(oc_env *env);

/* Something that the host did from `start`, a time of oc__os_now(), until now. Needs no lock. */
void oc__profile_span(oc_env *env, oc_profile_kind kind, const char *name, int64_t start, size_t bytes);

#endif
