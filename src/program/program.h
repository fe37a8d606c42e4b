/* Built programs, and the cache that finds them: in memory, then on disk, then by compiling. */
#ifndef OCIUS_PROGRAM_PROGRAM_H
#define OCIUS_PROGRAM_PROGRAM_H

#include "program/disk_cache.h"
#include "program/signatures.h"
#include "program/source.h"
#include "program/traits.h"
#include "runtime/env.h"

typedef struct oc__program {
    oc__link link;
    oc_env *env;
    oc__hash key;
    oc__source source; /* Kept for the probe and the wrapper. */
    oc__traits traits;
    cl_program handle;
    oc__signatures signatures;
    size_t users;
    bool unsaved;         /* Its binary is still to be written to disk... */
    int64_t first_launch; /* ...once this command has run; 0 until there is one. */
} oc__program;

typedef struct oc__programs {
    oc__disk_cache disk;
    /* Held for a whole build, in place of the environment's lock, so that launches go on. Take this one first. */
    oc__mutex building;
    /* Held for a whole oc_reload(), so that no kernel goes meanwhile. Take it before the other two. */
    oc__mutex reloading;
    oc__link origins;
    oc__link programs; /* Least recently used first. */
    oc__link kernels;
    oc_cache_stats stats;
} oc__programs;

oc_status oc__programs_start(oc_env *env, const oc_env_desc *desc);
void oc__programs_free(oc_env *env);

/* Call it without the environment's lock. The caller becomes one of the program's users. */
oc_status oc__program_acquire(oc_env *env, const oc_kernel_desc *desc, oc__program **acquired);
/* The same for a source that is expanded already, which it takes over and leaves empty. */
oc_status oc__program_acquire_source(oc_env *env, oc__source *source, oc__program **acquired);
void oc__program_release(oc__program *program);

oc__hash oc__device_key(const oc_env *env);
oc__hash oc__program_key(const oc_env *env, const oc__source *source);
/* As the source spells it. */
const char *oc__program_kernel_name(const oc__program *program, const oc__declaration *head);

/* For an unsaved program, after one of its kernels has been submitted. */
void oc__program_launched(oc__program *program);

#endif
