/* Device memory under the budget, the scratch pool, and pinned host memory. */
#ifndef OCIUS_RUNTIME_MEMORY_H
#define OCIUS_RUNTIME_MEMORY_H

#include "runtime/cl.h"
#include "runtime/list.h"

#include <ocius/memory.h>

typedef struct oc__memory {
    oc_memory_usage usage;
    oc__link pool; /* Least recently returned first. */
    oc__link pinned;
} oc__memory;

/* What one allocation counts for in the budget goes with it. */
typedef struct oc__block {
    cl_mem memory;
    size_t charged;
    bool pooled;
} oc__block;

oc_status oc__memory_charge(oc_env *env, size_t bytes);
void oc__memory_refund(oc_env *env, size_t bytes);

/* Charges `bytes`, has `make` create the object, and has the device provide its memory now rather than at first use. */
typedef cl_mem (*oc__make_fn)(oc_env *env, size_t bytes, const void *what, cl_int *code);
oc_status oc__block_make(oc_env *env, size_t bytes, oc__make_fn make, const void *what, oc__block *block);
/* `data` may be NULL, which leaves the contents undefined. */
oc_status oc__block_allocate(oc_env *env, size_t bytes, const void *data, oc__block *block);
oc_status oc__block_from_pool(oc_env *env, size_t bytes, oc__block *block);
/* Commands already enqueued may still use it. Leaves `block` empty, and an empty one alone. */
void oc__block_free(oc_env *env, oc__block *block);

/* Pinned memory. These two need no lock, only the side queue. */
typedef struct oc__pinned {
    cl_mem memory;
    char *bytes;
} oc__pinned;
cl_int oc__pin(const oc_env *env, size_t bytes, oc__pinned *pinned);
void oc__unpin(const oc_env *env, oc__pinned *pinned);

/* Whether the address is in memory from oc_pinned_alloc(). */
bool oc__is_pinned(const oc_env *env, const void *address);
void oc__pinned_free_all(oc_env *env);

void oc__memory_free(oc_env *env);

#endif
