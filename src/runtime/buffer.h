/* A buffer is a typed range of a storage. */
#ifndef OCIUS_RUNTIME_BUFFER_H
#define OCIUS_RUNTIME_BUFFER_H

#include "runtime/storage.h"

#include <ocius/buffer.h>

struct oc_buffer {
    oc__link link;
    oc_env *env;
    oc__storage *storage;
    oc_type type;
    const oc_layout *layout; /* Interned. */
    size_t element;
    size_t offset;
    size_t count;
    size_t bytes;
    size_t owners; /* The user, and a swap pair. */
    bool is_slice;
    cl_mem sub_buffer; /* Made when a launch first needs it. */
    uint64_t sub_buffer_identity;
    bool sub_buffer_refused;
};

/* Each create call is one of these, between the checks and the reporting of oc__buffer_create(). */
typedef oc_status (*oc__buffer_maker)(oc_buffer *buffer, const void *request);
/* `make` gets an empty handle and the lock. If it fails, the handle is freed with any storage that it was given. */
oc_buffer *oc__buffer_create(oc_env *env, const char *call, oc__buffer_maker make, const void *request);
void oc__buffer_free(oc_buffer *buffer);

oc_status oc__buffer_set_type(oc_buffer *buffer, const oc_buffer_desc *desc);
/* Refuses a count that no buffer on the device can have. */
oc_status oc__buffer_check_count(const oc_buffer *buffer, size_t count);
/* Gives the handle its range. The storage may be NULL, for want of memory. */
oc_status oc__buffer_place(oc_buffer *buffer, oc__storage *storage, size_t offset, size_t count);
/* The type, and a new storage with no memory yet, for `bytes` of the user's that the desc describes. */
oc_status oc__buffer_over_foreign(oc_buffer *buffer, const oc_buffer_desc *desc, size_t bytes);

/* Checks a range of elements. */
oc_status oc__buffer_use(const oc_buffer *buffer, size_t first, size_t count, oc__access access, oc__use *use);

static inline oc__use oc__buffer_use_all(const oc_buffer *buffer, oc__access access) {
    return (oc__use){ buffer->storage, buffer->offset, buffer->bytes, access };
}

static inline bool oc__buffer_is_whole(const oc_buffer *buffer) {
    return buffer->bytes == buffer->storage->bytes;
}

/* Whether the buffer has, or has now been given, a sub-buffer of its own. */
bool oc__buffer_make_sub_buffer(oc_buffer *buffer);
void oc__buffer_drop_sub_buffer(oc_buffer *buffer);

/* These enqueue, and leave oc__uses_begin() to the caller. A NULL `element` stands for zeros. */
oc_status oc__enqueue_fill(oc_env *env, cl_mem memory, size_t offset, size_t bytes, const void *element, size_t size);
oc_status oc__enqueue_copy(oc_env *env, cl_mem to, size_t to_offset, cl_mem from, size_t from_offset, size_t bytes);
/* `name` is for the profiler. */
oc_status oc__enqueue_copy_as(const char *name, oc_env *env, cl_mem to, size_t to_offset, cl_mem from,
                              size_t from_offset, size_t bytes);
oc_status oc__storage_unmap(oc__storage *storage);

/* Reads or writes, as `use` says, and releases the lock while it waits. */
oc_status oc__transfer_and_wait(oc_env *env, const oc__use *use, void *host);

#endif
