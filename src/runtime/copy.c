/* Copying on the device. */
#include "runtime/buffer.h"
#include "runtime/profile.h"
#include "runtime/queue.h"
#include "runtime/types.h"

#include <ocius/transfer.h>

oc_status oc__enqueue_copy_as(const char *name, oc_env *env, cl_mem to, size_t to_offset, cl_mem from,
                              size_t from_offset, size_t bytes) {
    if (!bytes) return OC_OK;
    cl_event event = NULL;
    cl_int code = clEnqueueCopyBuffer(env->queue, from, to, from_offset, to_offset, bytes, 0, NULL, &event);
    oc_status status = oc__submit(env, code, event, "clEnqueueCopyBuffer");
    if (!status) oc__profile_transfer(env, name, bytes);
    return status;
}

oc_status oc__enqueue_copy(oc_env *env, cl_mem to, size_t to_offset, cl_mem from, size_t from_offset, size_t bytes) {
    return oc__enqueue_copy_as("copy", env, to, to_offset, from, from_offset, bytes);
}

static oc_status copy(oc_env *env, const oc__use *to, const oc__use *from) {
    cl_mem target = to->storage->block.memory;
    cl_mem source = from->storage->block.memory;
    size_t bytes = to->bytes;
    size_t distance = to->offset > from->offset ? to->offset - from->offset : from->offset - to->offset;
    if (target != source || distance >= bytes)
        return oc__enqueue_copy(env, target, to->offset, source, from->offset, bytes);
    if (!distance) return OC_OK;
    oc__block between = { 0 };
    oc_status status = oc__block_from_pool(env, bytes, &between);
    if (!status) status = oc__enqueue_copy(env, between.memory, 0, source, from->offset, bytes);
    if (!status) status = oc__enqueue_copy(env, target, to->offset, between.memory, 0, bytes);
    oc__block_free(env, &between);
    return status;
}

static const char *element_name(const oc_buffer *buffer, oc_type_label *label) {
    *label = oc_type_name(buffer->type);
    return buffer->layout ? "a struct" : label->text;
}

static oc_status check_pair(const oc_buffer *to, const oc_buffer *from) {
    if (!to || !from) return oc__error_null(OC__BUFFER_HANDLE, to ? "the source" : "the destination");
    if (to->env != from->env)
        return oc__error(OC_ERROR_INVALID, "the buffers are of two environments. Use oc_buffer_borrow if they share a "
                                           "context, else oc_copy_across.");
    if (to->type == from->type && to->layout == from->layout) return OC_OK;
    oc_type_label labels[2];
    return oc__error(OC_ERROR_INVALID, "the elements differ: the source has %s (%zu bytes), the destination %s (%zu)",
                     element_name(from, &labels[0]), from->element, element_name(to, &labels[1]), to->element);
}

oc_future oc_copy(oc_buffer *to, size_t to_first, oc_buffer *from, size_t from_first, size_t count) {
    oc_status status = check_pair(to, from);
    if (status) return oc__command_refuse(to ? to->env : NULL, "oc_copy", status);
    oc_env *env = to->env;
    oc__use uses[2];
    status = oc__command_begin(env);
    if (!status) status = oc__buffer_use(to, to_first, count, OC__OVERWRITE, &uses[0]);
    if (!status) status = oc__buffer_use(from, from_first, count, OC__READ, &uses[1]);
    if (!status) status = oc__uses_begin(env, uses, 2);
    if (!status) status = copy(env, &uses[0], &uses[1]);
    if (!status) oc__uses_end(env, uses, 2);
    return oc__command_end(env, "oc_copy", status);
}
