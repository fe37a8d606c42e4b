/* The OpenCL objects underneath, taken out and brought in. oc_env_desc adopts a device, context or queue. */
#ifndef OCIUS_NATIVE_H
#define OCIUS_NATIVE_H

#include <ocius/buffer.h>
#include <ocius/future.h>

OC_BEGIN_C

/*
 * These structs are what cl_device_id and the others point to, so no OpenCL header is needed here. The handles are
 * borrowed: retain one to keep it past its owner. NULL gives NULL.
 */
OC_API struct _cl_device_id *oc_native_device(const oc_env *env);
OC_API struct _cl_context *oc_native_context(const oc_env *env);
OC_API struct _cl_command_queue *oc_native_queue(const oc_env *env);

/**
 * The memory that holds the buffer, which starts oc_native_offset() bytes into it: 0 but for slices. It changes when
 * the buffer is resized, detached or attached. A shared buffer's may be used between oc_gl_take() and oc_gl_handoff()
 * only, and from now on all that is taken of it counts as written.
 */
OC_API struct _cl_mem *oc_native_buffer(const oc_buffer *buffer);
OC_API size_t oc_native_offset(const oc_buffer *buffer);
OC_API struct _cl_mem *oc_native_image(const oc_image *image);

/** Make your own cl_kernel from it: a launch relies on the arguments that its kernel was last given. */
OC_API struct _cl_program *oc_native_program(const oc_kernel *kernel);

/**
 * An event of the future's context that completes when the future is ready, even with a failure: oc_wait() tells which.
 * This one is yours: release it. Returns NULL on failure, and for a future that was refused.
 */
OC_API struct _cl_event *oc_native_event(oc_future future);

/** A future of `env` that ends as the event does, which may be of any context. The event stays yours. */
OC_API oc_future oc_future_adopt(oc_env *env, struct _cl_event *event);

/**
 * Uses memory of the environment's context, and retains it until the buffer is destroyed. The desc gives the elements'
 * type, and may give `count` and `offset`. These three return NULL on failure.
 */
OC_API oc_buffer *oc_buffer_adopt(oc_env *env, struct _cl_mem *memory, const oc_buffer_desc *desc);
OC_API oc_image *oc_image_adopt(oc_env *env, struct _cl_mem *memory);

/**
 * The same memory as `buffer`, for another environment of the same context; order the two with oc_after(). Waits for a
 * new buffer's first contents. Either may be destroyed first. Not for a buffer that is shared with GL.
 */
OC_API oc_buffer *oc_buffer_borrow(oc_env *env, oc_buffer *buffer);

OC_END_C

#ifdef __cplusplus
inline oc_buffer *oc_buffer_adopt(oc_env *env, struct _cl_mem *memory, const oc_buffer_desc &desc) {
    return oc_buffer_adopt(env, memory, &desc);
}
#endif

#endif
