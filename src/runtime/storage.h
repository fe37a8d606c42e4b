/* The memory behind a buffer with its slices, or behind an image; and what a command must say before it touches any. */
#ifndef OCIUS_RUNTIME_STORAGE_H
#define OCIUS_RUNTIME_STORAGE_H

#include "runtime/env.h"

#include <ocius/image.h>

typedef struct oc__storage {
    oc_env *env;
    oc__block block;
    uint64_t identity; /* Of `block.memory`. */
    size_t bytes;
    oc_image_shape shape; /* Of an image. */
    size_t handles;
    bool foreign;              /* Adopted, wrapped or lent, so it must stay where it is. */
    bool paired;               /* It is in a swap pair. */
    bool imported;             /* From GL or Vulkan. No specification says how a sub-buffer of that is acquired. */
    bool exposed;              /* The user has its cl_mem, and may write it unseen. */
    void *mapping;             /* From oc_map(). */
    int64_t ready;             /* The command that gives it its first contents. */
    struct oc__shared *shared; /* src/gl's part, or NULL. */
} oc__storage;

typedef enum oc__access {
    OC__READ = 1,
    OC__OVERWRITE = 2, /* Every byte of the range is written, and none read. */
    OC__UPDATE = OC__READ | OC__OVERWRITE
} oc__access;

typedef struct oc__use {
    oc__storage *storage;
    size_t offset;
    size_t bytes;
    oc__access access;
} oc__use;

/* How a new GL object is to be shared. */
typedef struct oc__share_request {
    const void *data;
    bool gl_only_reads;
    bool gl_keeps_storage;
    const oc__storage *like; /* If set, its promises stand for the two above. */
} oc__share_request;

/* What src/gl fills in for an environment that shares. */
typedef struct oc__gl_hooks {
    oc_status (*create)(oc__storage *storage, const oc__share_request *request);
    /* False if it has to wait for the GL thread; src/gl then calls oc__storage_free() again from there. */
    bool (*destroy)(oc__storage *storage);
    /* Takes what GL holds of these ranges, in one step; or returns OC__AGAIN. */
    oc_status (*take)(oc_env *env, const oc__use *uses, size_t count);
    void (*wrote)(const oc__use *use);
} oc__gl_hooks;

/* It has no memory or handles yet. NULL if the host has no memory. */
oc__storage *oc__storage_new(oc_env *env, size_t bytes);
/* The first returns the block that it had, and the second frees that. */
oc__block oc__storage_exchange(oc__storage *storage, oc__block block);
void oc__storage_set(oc__storage *storage, oc__block block);
oc_status oc__storage_share(oc__storage *storage, const oc__share_request *request);
/* For a handle that goes. */
void oc__storage_release(oc__storage *storage);
void oc__storage_free(oc__storage *storage);
cl_mem oc__storage_expose(oc__storage *storage);

/* What to allocate: OpenCL has no empty buffers. */
static inline size_t oc__allocation_for(size_t bytes) {
    return bytes ? bytes : 4;
}

/* Before a command is enqueued, and after it has been. The first may return OC__AGAIN; the second tries again. */
oc_status oc__uses_try(oc_env *env, const oc__use *uses, size_t count);
oc_status oc__uses_begin(oc_env *env, const oc__use *uses, size_t count);
void oc__uses_end(oc_env *env, const oc__use *uses, size_t count);

#endif
