/* An environment's memory: what it uses, its budget, and pinned host memory. Any thread. */
#ifndef OCIUS_MEMORY_H
#define OCIUS_MEMORY_H

#include <ocius/status.h>

OC_BEGIN_C

/** All in bytes. Memory that was adopted or wrapped counts only for the copies that Ocius keeps of it. */
typedef struct oc_memory_usage {
    uint64_t used;   /**< By buffers and images. */
    uint64_t pooled; /**< Scratch memory that waits to be used again. It gives way to any other request. */
    uint64_t peak;   /**< The most that `used` has been. */
    uint64_t budget; /**< The limit on `used` plus `pooled`. */
    uint64_t pinned; /**< Host memory from oc_pinned_alloc(). */
} oc_memory_usage;

/** Zeros for a NULL environment. */
OC_API oc_memory_usage oc_env_memory(oc_env *env);

/** 0 stands for the device's memory. A budget below what is in use only refuses new requests. */
OC_API void oc_env_set_budget(oc_env *env, uint64_t bytes);

/** Gives the pooled memory back to the driver, and returns how many bytes that was. */
OC_API uint64_t oc_env_trim(oc_env *env);

/**
 * Host memory that the device reaches directly, so that transfers from and to it run at the link's full speed and cost
 * the host nothing. Allocating is slow: keep it. Its contents start undefined. The environment owns it. Returns NULL on
 * failure.
 */
OC_API void *oc_pinned_alloc(oc_env *env, size_t bytes);

/** Waits for the queue, then frees it ahead of its environment. A NULL `memory` is ignored. */
OC_API void oc_pinned_free(oc_env *env, void *memory);

OC_END_C

#endif
