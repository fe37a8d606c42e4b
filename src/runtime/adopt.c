#include "runtime/adopt.h"

#include "runtime/buffer.h"
#include "runtime/queue.h"

#include <ocius/native.h>

#include <stdlib.h>

static oc_status adopt_queue(oc_env *env, cl_command_queue queue, cl_context *context, cl_device_id *device) {
    cl_context its_context = NULL;
    cl_device_id its_device = NULL;
    cl_command_queue_properties properties = 0;
    cl_int code = clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &its_context, NULL);
    if (!code) code = clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &its_device, NULL);
    if (!code) code = clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    if (code) return oc__check(code, "asking about the .native_queue");
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return oc__error(OC_ERROR_INVALID, "the .native_queue is out-of-order. Give its .native_context instead.");
    if ((*context && *context != its_context) || (*device && *device != its_device))
        return oc__error(OC_ERROR_INVALID, "the .native_queue is of another context or device than the desc gives");
    *context = its_context;
    *device = its_device;
    code = clRetainCommandQueue(queue);
    if (!code) env->queue = queue;
    return oc__check(code, "clRetainCommandQueue");
}

static oc_status keep_only(oc__device_list *list, const cl_device_id *ids, size_t count, const char *reason) {
    oc_status status = OC_OK;
    for (size_t i = 0; i < count && !status; i++) status = oc__devices_include(list, ids[i]);
    for (size_t i = 0; i < list->count; i++) {
        bool kept = false;
        for (size_t j = 0; j < count; j++) kept |= list->devices[i].id == ids[j];
        if (!kept) oc__device_pass_over(&list->devices[i], "%s", reason);
    }
    return status;
}

static oc_status adopt_context(oc_env *env, cl_context context, oc__device_list *list) {
    size_t size = 0;
    cl_int code = clGetContextInfo(context, CL_CONTEXT_DEVICES, 0, NULL, &size);
    if (code) return oc__check(code, "asking about the .native_context");
    cl_device_id *ids = malloc(size);
    if (!ids) return oc__error_memory();
    code = clGetContextInfo(context, CL_CONTEXT_DEVICES, size, ids, NULL);
    if (!code) code = clRetainContext(context);
    if (!code) env->context = context;
    oc_status status = oc__check(code, "adopting the .native_context");
    if (!status) status = keep_only(list, ids, size / sizeof(cl_device_id), "it is not in the adopted context");
    free(ids);
    return status;
}

oc_status oc__env_adopt(oc_env *env, const oc_env_desc *desc, oc__device_list *list) {
    cl_context context = desc->native_context;
    cl_device_id device = desc->native_device;
    oc_status status = desc->native_queue ? adopt_queue(env, desc->native_queue, &context, &device) : OC_OK;
    if (!status && device) status = keep_only(list, &device, 1, "another device is adopted");
    return !status && context ? adopt_context(env, context, list) : status;
}

oc_status oc__adopt_memory(oc_env *env, cl_mem memory, oc__block *block) {
    cl_context context = NULL;
    cl_int code = clGetMemObjectInfo(memory, CL_MEM_CONTEXT, sizeof(cl_context), &context, NULL);
    if (!code && context != env->context)
        return oc__error(OC_ERROR_INVALID,
                         "the memory is of another OpenCL context. Create the environment with that .native_context.");
    if (!code) code = clRetainMemObject(memory);
    if (!code) *block = (oc__block){ .memory = memory };
    return oc__check(code, "adopting the memory");
}

oc_status oc__buffer_over_foreign(oc_buffer *buffer, const oc_buffer_desc *desc, size_t bytes) {
    if (!desc) return oc__error(OC_ERROR_INVALID, "give a desc with the elements' .type or .layout");
    oc_status status = oc__buffer_set_type(buffer, desc);
    if (status) return status;
    if (desc->data || desc->scratch)
        return oc__error(OC_ERROR_INVALID, "the memory exists already, so .data and .scratch do not apply");
    /* The strictest alignment that a type of this size can have. */
    size_t alignment = buffer->element & ~(buffer->element - 1);
    if (alignment > sizeof(cl_double16)) alignment = sizeof(cl_double16);
    if (desc->offset % alignment)
        return oc__error(OC_ERROR_INVALID, "the .offset is %zu, but elements of %zu bytes need a multiple of %zu",
                         desc->offset, buffer->element, alignment);
    size_t fitting = desc->offset <= bytes ? (bytes - desc->offset) / buffer->element : 0;
    if (desc->offset > bytes || desc->count > fitting)
        return oc__error(OC_ERROR_RANGE, "%zu elements of %zu bytes from byte %zu do not fit in its %zu bytes",
                         desc->count, buffer->element, desc->offset, bytes);
    status = oc__buffer_place(buffer, oc__storage_new(buffer->env, bytes), desc->offset,
                              desc->count ? desc->count : fitting);
    if (!status) buffer->storage->foreign = true;
    return status;
}

typedef struct adoption {
    cl_mem memory;
    const oc_buffer_desc *desc;
} adoption;

static oc_status make_adopted(oc_buffer *buffer, const void *request) {
    const adoption *given = request;
    if (!given->memory) return oc__error(OC_ERROR_INVALID, "the cl_mem is NULL");
    if (given->desc && given->desc->gl) return oc__error(OC_ERROR_INVALID, "adopted memory cannot be shared with GL");
    cl_mem_object_type type = 0;
    size_t bytes = 0;
    cl_int code = clGetMemObjectInfo(given->memory, CL_MEM_TYPE, sizeof type, &type, NULL);
    if (!code) code = clGetMemObjectInfo(given->memory, CL_MEM_SIZE, sizeof bytes, &bytes, NULL);
    if (code) return oc__check(code, "clGetMemObjectInfo");
    if (type != CL_MEM_OBJECT_BUFFER)
        return oc__error(OC_ERROR_INVALID, "the cl_mem is no buffer. Use oc_image_adopt.");
    oc__block block = { 0 };
    oc_status status = oc__buffer_over_foreign(buffer, given->desc, bytes);
    if (!status) status = oc__adopt_memory(buffer->env, given->memory, &block);
    if (!status) oc__storage_set(buffer->storage, block);
    return status;
}

oc_buffer *oc_buffer_adopt(oc_env *env, cl_mem memory, const oc_buffer_desc *desc) {
    return oc__buffer_create(env, "oc_buffer_adopt", make_adopted, &(adoption){ memory, desc });
}

static oc_status make_borrowed(oc_buffer *buffer, const void *request) {
    oc_status status = make_adopted(buffer, request);
    if (!status && !((const adoption *)request)->desc->count) buffer->count = buffer->bytes = 0;
    return status;
}

static oc_status lend(oc_env *env, oc_buffer *buffer, cl_mem *memory) {
    if (!buffer) return oc__error_null(OC__BUFFER_HANDLE, "the buffer");
    if (env == buffer->env) return oc__error(OC_ERROR_INVALID, "the buffer is this environment's already");
    oc__mutex_lock(&buffer->env->lock);
    oc__storage *storage = buffer->storage;
    oc_status status =
        storage->shared ? oc__error(OC_ERROR_INVALID, "a buffer that is shared with GL cannot be borrowed") : OC_OK;
    if (!status && env && env->context == buffer->env->context) storage->foreign = true;
    if (!status) *memory = oc__storage_expose(storage);
    /* Its first contents may still be on their way. */
    oc__await(buffer->env, storage->ready);
    oc__mutex_unlock(&buffer->env->lock);
    return status;
}

oc_buffer *oc_buffer_borrow(oc_env *env, oc_buffer *buffer) {
    static const char call[] = "oc_buffer_borrow";
    cl_mem memory = NULL;
    oc_status status = lend(env, buffer, &memory);
    oc__publish_create(env ? &env->log : NULL, OC__BUFFER_HANDLE, call, status);
    if (status) return NULL;
    const oc_buffer_desc desc = { buffer->type, buffer->layout, buffer->count, .offset = buffer->offset };
    return oc__buffer_create(env, call, make_borrowed, &(adoption){ memory, &desc });
}

cl_mem oc_native_buffer(const oc_buffer *buffer) {
    if (!buffer) return NULL;
    oc__mutex_lock(&buffer->env->lock);
    cl_mem memory = oc__storage_expose(buffer->storage);
    oc__mutex_unlock(&buffer->env->lock);
    return memory;
}

size_t oc_native_offset(const oc_buffer *buffer) {
    return buffer ? buffer->offset : 0;
}
