#include "runtime/buffer.h"

#include "runtime/future.h"
#include "runtime/layout.h"

#include <ocius/native.h>

#include <inttypes.h>
#include <stdlib.h>

static oc_status set_shape(oc_buffer *buffer, const oc_buffer_desc *desc) {
    oc_env *env = buffer->env;
    if (!desc || (desc->layout ? desc->type != OC_TYPE_NONE : !oc_type_size(desc->type)))
        return oc__error(OC_ERROR_INVALID, "give either a .type, such as OC_FLOAT4, or a .layout");
    if (desc->gl && !env->gl)
        return oc__error(OC_ERROR_GL, ".gl needs an environment that was created with a .gl_loader");
    oc_status status = desc->layout ? oc__layout_intern(env, desc->layout, &buffer->layout) : OC_OK;
    if (status) return status;

    size_t element = desc->layout ? desc->layout->size : oc_type_size(desc->type);
    uint64_t limit = env->device.info.max_buffer < PTRDIFF_MAX ? env->device.info.max_buffer : PTRDIFF_MAX;
    if (desc->count > limit / element)
        return oc__error(OC_ERROR_MEMORY,
                         "%zu elements of %zu bytes are past the %" PRIu64 " bytes that one buffer "
                         "can have on %s",
                         desc->count, element, limit, env->device.info.name);
    buffer->type = desc->type;
    buffer->count = desc->count;
    buffer->bytes = desc->count * element;
    buffer->gl_only_reads = desc->gl_only_reads;
    return OC_OK;
}

static oc_status allocate(oc_buffer *buffer, const void *data) {
    oc_env *env = buffer->env;
    size_t bytes = oc__buffer_allocation(buffer);
    cl_int code = CL_SUCCESS;
    buffer->memory =
        clCreateBuffer(env->context, CL_MEM_READ_WRITE | (data ? CL_MEM_COPY_HOST_PTR : 0), bytes, (void *)data, &code);
    if (code != CL_SUCCESS || data) return oc__check(code, "clCreateBuffer");

    /* Some drivers fill one pattern at a time, so the widest that fits is the fastest. */
    static const char zeros[16] = { 0 };
    size_t pattern = sizeof zeros;
    while (bytes % pattern) pattern /= 2;
    cl_event event = NULL;
    code = clEnqueueFillBuffer(env->queue, buffer->memory, zeros, pattern, 0, bytes, 0, NULL, &event);
    return oc__submit(env, code, event, "clEnqueueFillBuffer");
}

static oc_status create_locked(oc_env *env, const oc_buffer_desc *desc, oc_buffer **created) {
    oc_status status = oc__env_usable(env);
    if (status) return status;
    oc_buffer *buffer = calloc(1, sizeof *buffer);
    if (!buffer) return oc__error_memory();
    buffer->env = env;
    buffer->id = ++env->buffers_made;
    oc__list_append(&env->buffers, &buffer->link);

    status = set_shape(buffer, desc);
    if (!status) {
        const void *data = buffer->bytes ? desc->data : NULL;
        status = desc->gl ? env->gl->create(buffer, data) : allocate(buffer, data);
    }
    if (status)
        oc__buffer_free(buffer);
    else
        *created = buffer;
    return status;
}

oc_buffer *oc_buffer_create(oc_env *env, const oc_buffer_desc *desc) {
    if (!env) {
        oc__publish_create(NULL, OC__BUFFER_HANDLE,
                           oc__error_null(OC__ENV_HANDLE, "oc_buffer_create: the environment"));
        return NULL;
    }
    oc_buffer *buffer = NULL;
    oc__mutex_lock(&env->lock);
    oc_status status = create_locked(env, desc, &buffer);
    oc__mutex_unlock(&env->lock);
    if (status)
        oc__publish_create(&env->log, OC__BUFFER_HANDLE, oc__error(status, "oc_buffer_create: %s", oc__draft()));
    return buffer;
}

void oc__buffer_free(oc_buffer *buffer) {
    if (buffer->shared && !buffer->env->gl->destroy(buffer)) return;
    if (buffer->memory) clReleaseMemObject(buffer->memory);
    oc__list_remove(&buffer->link);
    free(buffer);
}

void oc_buffer_destroy(oc_buffer *buffer) {
    if (!buffer) return;
    oc_env *env = buffer->env;
    oc__mutex_lock(&env->lock);
    oc__buffer_free(buffer);
    oc__mutex_unlock(&env->lock);
}

size_t oc_buffer_count(const oc_buffer *buffer) {
    return buffer ? buffer->count : 0;
}

size_t oc_buffer_bytes(const oc_buffer *buffer) {
    return buffer ? buffer->bytes : 0;
}

oc_type oc_buffer_type(const oc_buffer *buffer) {
    return buffer ? buffer->type : OC_TYPE_NONE;
}

cl_mem oc_native_buffer(const oc_buffer *buffer) {
    return buffer ? buffer->memory : NULL;
}
