#ifndef OCIUS_RUNTIME_BUFFER_H
#define OCIUS_RUNTIME_BUFFER_H

#include "runtime/env.h"

#include <ocius/buffer.h>

struct oc_buffer {
    oc__link link;
    oc_env *env;
    uint64_t id; /* Unlike an address, never reused within the environment. */
    cl_mem memory;
    oc_type type;
    const oc_layout *layout; /* Interned. */
    size_t count;
    size_t bytes;
    struct oc__shared *shared; /* src/gl's part, or NULL. */
    bool gl_only_reads;
    bool with_gl;
};

/* What to allocate: OpenCL has no empty buffers. */
static inline size_t oc__buffer_allocation(const oc_buffer *buffer) {
    return buffer->bytes ? buffer->bytes : 4;
}

void oc__buffer_free(oc_buffer *buffer);

#endif
