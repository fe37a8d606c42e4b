/* Slices, and the sub-buffers that stand for them where the device allows. */
#include "runtime/buffer.h"

typedef struct slice_request {
    const oc_buffer *parent;
    size_t first;
    size_t count;
} slice_request;

static oc_status make_slice(oc_buffer *slice, const void *request) {
    const slice_request *wanted = request;
    const oc_buffer *parent = wanted->parent;
    oc__use range;
    oc_status status = oc__buffer_use(parent, wanted->first, wanted->count, OC__READ, &range);
    if (status) return status;
    slice->type = parent->type;
    slice->layout = parent->layout;
    slice->element = parent->element;
    slice->is_slice = true;
    return oc__buffer_place(slice, range.storage, range.offset, wanted->count);
}

oc_buffer *oc_buffer_slice(oc_buffer *buffer, size_t first, size_t count) {
    static const char call[] = "oc_buffer_slice";
    if (buffer) return oc__buffer_create(buffer->env, call, make_slice, &(slice_request){ buffer, first, count });
    oc__publish_create(NULL, OC__BUFFER_HANDLE, call, oc__error_null(OC__BUFFER_HANDLE, "the buffer"));
    return NULL;
}

bool oc__buffer_make_sub_buffer(oc_buffer *buffer) {
    if (buffer->sub_buffer) return true;
    oc_env *env = buffer->env;
    const oc__storage *storage = buffer->storage;
    if (buffer->sub_buffer_refused || storage->imported || buffer->offset % env->device.sub_buffer_alignment)
        return false;
    const cl_buffer_region region = { buffer->offset, buffer->bytes };
    buffer->sub_buffer = clCreateSubBuffer(storage->block.memory, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
    buffer->sub_buffer_identity = ++env->latest_identity;
    /* Adopted memory may itself be a sub-buffer, which can have none. */
    buffer->sub_buffer_refused = !buffer->sub_buffer;
    return buffer->sub_buffer != NULL;
}

void oc__buffer_drop_sub_buffer(oc_buffer *buffer) {
    oc__release_memory(buffer->env, buffer->sub_buffer);
    buffer->sub_buffer = NULL;
    buffer->sub_buffer_refused = false;
}
