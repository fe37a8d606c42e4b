/* Moving a buffer's contents to and from the host. */
#include "runtime/buffer.h"
#include "runtime/future.h"

/* Exactly one of `destination` and `source` is meant to be set. */
static oc_status transfer(oc_buffer *buffer, void *destination, const void *source) {
    oc_env *env = buffer->env;
    oc_status status = oc__env_usable(env);
    if (status || !buffer->bytes) return status;
    if (!destination && !source) return oc__error(OC_ERROR_INVALID, "the host pointer is NULL");
    if (buffer->with_gl) status = env->gl->take(env, &buffer, 1);
    if (status) return status;

    /* Enqueued without blocking, so that other threads can use the environment during the wait. */
    cl_event event = NULL;
    cl_int code =
        destination
            ? clEnqueueReadBuffer(env->queue, buffer->memory, CL_FALSE, 0, buffer->bytes, destination, 0, NULL, &event)
            : clEnqueueWriteBuffer(env->queue, buffer->memory, CL_FALSE, 0, buffer->bytes, source, 0, NULL, &event);
    status = oc__submit(env, code, event, destination ? "clEnqueueReadBuffer" : "clEnqueueWriteBuffer");
    if (status) return status;
    oc__await(env, env->submitted);
    return oc__env_usable(env);
}

oc_status oc_read(oc_buffer *buffer, void *destination) {
    if (!buffer) return oc__publish(NULL, oc__error_null(OC__BUFFER_HANDLE, "oc_read: the buffer"));
    oc_env *env = buffer->env;
    oc__mutex_lock(&env->lock);
    oc_status status = oc__env_report(env);
    if (!status) {
        status = transfer(buffer, destination, NULL);
        if (status) oc__publish(&env->log, oc__error(status, "oc_read: %s", oc__draft()));
    }
    oc__env_leave(env);
    return status;
}

oc_status oc_write(oc_buffer *buffer, const void *source) {
    if (!buffer) return oc__publish(NULL, oc__error_null(OC__BUFFER_HANDLE, "oc_write: the buffer"));
    oc_env *env = buffer->env;
    oc__mutex_lock(&env->lock);
    oc_status status = transfer(buffer, NULL, source);
    if (status) oc__publish(&env->log, oc__error(status, "oc_write: %s", oc__draft()));
    oc__env_leave(env);
    return status;
}
