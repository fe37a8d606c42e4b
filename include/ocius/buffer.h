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
    /** Elements; may be 0. */
    size_t count;
    /** Initial contents, copied before the call returns. Default: zeros. */
    const void *data;
    /** Share it with GL; see oc_gl_name(). Create it on the GL thread. */
    bool gl;
    /** A promise that GL never writes it, which saves the copying paths one direction. */
    bool gl_only_reads;
} oc_buffer_desc;

/** Returns NULL on failure. The environment owns the buffer. */
OC_API oc_buffer *oc_buffer_create(oc_env *env, const oc_buffer_desc *desc);

/**
 * Frees it ahead of its environment; commands already enqueued still run. Any thread: off the GL thread, a shared
 * buffer's memory goes at the next handoff. NULL is ignored.
 */
OC_API void oc_buffer_destroy(oc_buffer *buffer);

/** These three answer 0 for a NULL buffer. A buffer of structs has OC_TYPE_NONE. */
OC_API size_t oc_buffer_count(const oc_buffer *buffer);
OC_API size_t oc_buffer_bytes(const oc_buffer *buffer);
OC_API oc_type oc_buffer_type(const oc_buffer *buffer);

/**
 * Blocks until the whole buffer is in `destination`. If the environment holds an unreported failure, returns that and
 * reads nothing. Takes a shared buffer from GL, as a launch does.
 */
OC_API oc_status oc_read(oc_buffer *buffer, void *destination);

/** Blocks until the whole buffer has been replaced. Takes a shared buffer from GL, as a launch does. */
OC_API oc_status oc_write(oc_buffer *buffer, const void *source);

OC_END_C

#ifdef __cplusplus
inline oc_buffer *oc_buffer_create(oc_env *env, const oc_buffer_desc &desc) {
    return oc_buffer_create(env, &desc);
}
#endif

#endif
