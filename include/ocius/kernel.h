/* Kernels: built from a file or a string, through the program cache. */
#ifndef OCIUS_KERNEL_H
#define OCIUS_KERNEL_H

#include <ocius/status.h>

OC_BEGIN_C

/** A file that `#include "name"` finds in memory, ahead of any on disk. */
typedef struct oc_header {
    const char *name;
    const char *source;
} oc_header;

typedef struct oc_kernel_desc {
    /** The OpenCL C file. With `source` it is not read: it names the source in errors, and includes start beside it. */
    const char *path;
    const char *source;
    /** May be left out if the program has exactly one kernel. */
    const char *name;
    /** Compiler options. `-I DIR` works on every driver; put a folder with spaces in double quotes. */
    const char *options;
    const oc_header *headers;
    size_t header_count;
} oc_kernel_desc;

/**
 * Returns NULL on failure, with the compiler's messages in oc_last_error(). Kernels of one source and options share a
 * program, which is built once. The environment owns the kernel. Any thread.
 */
OC_API oc_kernel *oc_kernel_create(oc_env *env, const oc_kernel_desc *desc);

/** Frees it ahead of its environment; launches already enqueued still run. NULL is ignored. */
OC_API void oc_kernel_destroy(oc_kernel *kernel);

/** The most work-items that one work-group of this kernel can have; 0 for a NULL kernel. */
OC_API size_t oc_kernel_max_group(const oc_kernel *kernel);

/**
 * Reads the files of the environment's kernels again, and rebuilds those that changed. A kernel keeps running its old
 * code if the new does not build or has other parameters. Returns OC_ERROR_BUILD or OC_ERROR_FILE for as long as any
 * does, with the message in oc_last_error(); each broken edit is logged once. `reloaded`, unless NULL, is set to the
 * number of kernels that were replaced, which is 0 when a broken edit is just undone. Any thread; launches go on
 * meanwhile.
 */
OC_API oc_status oc_reload(oc_env *env, size_t *reloaded);

OC_END_C

#ifdef __cplusplus
inline oc_kernel *oc_kernel_create(oc_env *env, const oc_kernel_desc &desc) {
    return oc_kernel_create(env, &desc);
}
#endif

#endif
