/*
 * Large transfers between ordinary host memory and a device with memory of its own. A driver copies such memory through
 * a pinned buffer on one thread, which is far slower than the link. Here several threads do, each with two pinned
 * slots, so that its copy overlaps its transfer. They use the side queue, while a gate holds the main one.
 */
#ifndef OCIUS_RUNTIME_COPIERS_H
#define OCIUS_RUNTIME_COPIERS_H

#include "runtime/storage.h"

bool oc__copiers_would_help(const oc_env *env, const void *host, size_t bytes);
/* False if they cannot run, which leaves the transfer to the driver. */
bool oc__copiers_start(oc_env *env);

/*
 * The transfer is done when the command `env->submitted` is. A failure goes to `*result`; if that is NULL, the
 * environment keeps it.
 */
oc_status oc__copiers_enqueue(oc_env *env, const oc__use *use, void *host, cl_int *result);
/* Reads such a result, once no copier can still write it or touch the host's memory. */
cl_int oc__copiers_result(oc_env *env, const cl_int *result);

/* Without the lock. */
void oc__copiers_stop(oc_env *env);

#endif
