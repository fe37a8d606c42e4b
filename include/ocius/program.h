/* Building a whole program: to check it, to learn its kernels, or to fill the cache ahead of time. */
#ifndef OCIUS_PROGRAM_H
#define OCIUS_PROGRAM_H

#include <ocius/kernel.h>

OC_BEGIN_C

typedef struct oc_kernel_info {
    /** As oc_kernel_desc.name takes it. */
    const char *name;
    /** "kernel void wave(global float4 *vertices, float seconds)", without const, restrict or attributes. */
    const char *signature;
} oc_kernel_info;

/** `kernel` lasts for the call. The environment is not locked, so the visitor may call Ocius. */
typedef void (*oc_kernel_visitor)(const oc_kernel_info *kernel, void *user);

/**
 * Builds the program as oc_kernel_create() would, through the same cache, and visits each of its kernels. `desc->name`
 * is ignored, and `visit` may be NULL. The compiler's errors are in oc_last_error(); its warnings go to the log, unless
 * the cache had the program. The disk entry is written by oc_env_destroy() at the latest. Any thread.
 */
OC_API oc_status oc_program_build(oc_env *env, const oc_kernel_desc *desc, oc_kernel_visitor visit, void *user);

OC_END_C

#ifdef __cplusplus
inline oc_status oc_program_build(oc_env *env, const oc_kernel_desc &desc, oc_kernel_visitor visit, void *user) {
    return oc_program_build(env, &desc, visit, user);
}
#endif

#endif
