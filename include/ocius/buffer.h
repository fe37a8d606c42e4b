/* Buffers: device memory that knows its element type and count. */
#ifndef OCIUS_BUFFER_H
#define OCIUS_BUFFER_H

#include <ocius/status.h>
#include <ocius/types.h>

OC_BEGIN_C

typedef struct oc_buffer_desc {
    oc_type type;
    /** Instead of `type`, for elements that are structs. It is copied. */
    const oc_layout *layout;
    /** Elements; may be 0. Where memory is wrapped or adopted, 0 stands for as many as fit. */
    size_t count;
    /** Initial contents, copied before the call returns. Default: zeros. */
    const void *data;
    /** Comes from the environment's pool and goes back to it, so it is cheap to make. Its contents start undefined. */
    bool scratch;
    /** Share it with GL; see oc_gl_name(). Create it on the GL thread. */
    bool gl;
    /** A promise that GL never writes it once it has been taken, which saves the copies in one direction. */
    bool gl_only_reads;
    /** For a wrapped object: a promise that it never gets new storage, even of the same size. `khr` then aliases it. */
    bool gl_keeps_storage;
    /** Where memory is wrapped or adopted: the bytes before the first element. */
    size_t offset;
} oc_buffer_desc;

/** Returns NULL on failure. The environment owns the buffer. */
OC_API oc_buffer *oc_buffer_create(oc_env *env, const oc_buffer_desc *desc);

/**
 * A buffer that is `count` of another's elements, from any `first` on. Every call takes it. It keeps the memory alive,
 * and is destroyed like any buffer. Returns NULL on failure. Any thread.
 */
OC_API oc_buffer *oc_buffer_slice(oc_buffer *buffer, size_t first, size_t count);

/**
 * Moves the buffer to new memory, with the elements that fit and then zeros; its slices follow. A shared buffer needs
 * the GL thread, is taken, and gets a new GL name. Refused if a slice would be cut, and for memory that is not the
 * environment's own. On failure the buffer is as it was.
 */
OC_API oc_status oc_buffer_resize(oc_buffer *buffer, size_t count);

/**
 * Frees it ahead of its environment; commands already enqueued still run. Any thread: off the GL thread, a shared
 * buffer's memory goes at the next handoff. NULL is ignored.
 */
OC_API void oc_buffer_destroy(oc_buffer *buffer);

/** These three answer 0 for a NULL buffer. A buffer of structs has OC_TYPE_NONE. */
OC_API size_t oc_buffer_count(const oc_buffer *buffer);
OC_API size_t oc_buffer_bytes(const oc_buffer *buffer);
OC_API oc_type oc_buffer_type(const oc_buffer *buffer);

OC_END_C

#ifdef __cplusplus
inline oc_buffer *oc_buffer_create(oc_env *env, const oc_buffer_desc &desc) {
    return oc_buffer_create(env, &desc);
}
#endif

#endif
