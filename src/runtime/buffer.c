#include "runtime/buffer.h"

#include "runtime/copiers.h"
#include "runtime/layout.h"
#include "runtime/queue.h"

#include <inttypes.h>
#include <stdlib.h>

oc_status oc__buffer_set_type(oc_buffer *buffer, const oc_buffer_desc *desc) {
    if (!desc || (desc->layout ? desc->type != OC_TYPE_NONE : !oc_type_size(desc->type)))
        return oc__error(OC_ERROR_INVALID, "give either a .type, such as OC_FLOAT4, or a .layout");
    buffer->type = desc->type;
    buffer->element = desc->layout ? desc->layout->size : oc_type_size(desc->type);
    return desc->layout ? oc__layout_intern(buffer->env, desc->layout, &buffer->layout) : OC_OK;
}

oc_status oc__buffer_check_count(const oc_buffer *buffer, size_t count) {
    const oc_device_info *device = &buffer->env->device.info;
    uint64_t limit = device->max_buffer < PTRDIFF_MAX ? device->max_buffer : PTRDIFF_MAX;
    if (count <= limit / buffer->element) return OC_OK;
    return oc__error(OC_ERROR_MEMORY,
                     "%zu elements of %zu bytes are past the %" PRIu64 " bytes that one buffer can have on %s", count,
                     buffer->element, limit, device->name);
}

oc_status oc__buffer_place(oc_buffer *buffer, oc__storage *storage, size_t offset, size_t count) {
    if (!storage) return oc__error_memory();
    storage->handles++;
    buffer->storage = storage;
    buffer->offset = offset;
    buffer->count = count;
    buffer->bytes = count * buffer->element;
    return OC_OK;
}

oc_status oc__buffer_use(const oc_buffer *buffer, size_t first, size_t count, oc__access access, oc__use *use) {
    if (first > buffer->count || count > buffer->count - first)
        return oc__error(OC_ERROR_RANGE, "%zu elements from element %zu do not fit in a buffer of %zu", count, first,
                         buffer->count);
    *use = (oc__use){ buffer->storage, buffer->offset + first * buffer->element, count * buffer->element, access };
    return OC_OK;
}

oc_buffer *oc__buffer_create(oc_env *env, const char *call, oc__buffer_maker make, const void *request) {
    if (!env) {
        oc__publish_create(NULL, OC__BUFFER_HANDLE, call, oc__error_null(OC__ENV_HANDLE, "the environment"));
        return NULL;
    }
    oc_status status = oc__command_begin(env);
    oc_buffer *buffer = status ? NULL : malloc(sizeof *buffer);
    if (buffer) {
        *buffer = (oc_buffer){ .env = env, .owners = 1 };
        oc__list_append(&env->buffers, &buffer->link);
        status = make(buffer, request);
    } else if (!status) {
        status = oc__error_memory();
    }
    oc__publish_create(&env->log, OC__BUFFER_HANDLE, call, status);
    if (status && buffer) oc__buffer_free(buffer);
    oc__mutex_unlock(&env->lock);
    return status ? NULL : buffer;
}

static oc_status allocate(oc__storage *storage, const void *data, bool scratch) {
    oc_env *env = storage->env;
    size_t bytes = oc__allocation_for(storage->bytes);
    bool written = data && (scratch || oc__copiers_would_help(env, data, bytes));
    oc__block block = { 0 };
    oc_status status = scratch ? oc__block_from_pool(env, bytes, &block)
                               : oc__block_allocate(env, bytes, written ? NULL : data, &block);
    if (status) return status;
    oc__storage_set(storage, block);
    if (written) return oc__transfer_and_wait(env, &(oc__use){ storage, 0, bytes, OC__OVERWRITE }, (void *)data);
    return data || scratch ? OC_OK : oc__enqueue_fill(env, block.memory, 0, bytes, NULL, 1);
}

static oc_status make_new(oc_buffer *buffer, const void *request) {
    const oc_buffer_desc *desc = request;
    oc_status status = oc__buffer_set_type(buffer, desc);
    if (status) return status;
    if (desc->offset) return oc__error(OC_ERROR_INVALID, ".offset is for memory that is wrapped or adopted");
    if (desc->gl && desc->scratch) return oc__error(OC_ERROR_INVALID, "a scratch buffer cannot be shared with GL");
    status = oc__buffer_check_count(buffer, desc->count);
    if (!status)
        status = oc__buffer_place(buffer, oc__storage_new(buffer->env, desc->count * buffer->element), 0, desc->count);
    if (status) return status;
    const void *data = buffer->bytes ? desc->data : NULL;
    status = desc->gl
                 ? oc__storage_share(buffer->storage, &(oc__share_request){ data, desc->gl_only_reads, true, NULL })
                 : allocate(buffer->storage, data, desc->scratch);
    buffer->storage->ready = buffer->env->submitted;
    return status;
}

oc_buffer *oc_buffer_create(oc_env *env, const oc_buffer_desc *desc) {
    return oc__buffer_create(env, "oc_buffer_create", make_new, desc);
}

void oc__buffer_free(oc_buffer *buffer) {
    oc__buffer_drop_sub_buffer(buffer);
    oc__list_remove(&buffer->link);
    if (buffer->storage) oc__storage_release(buffer->storage);
    free(buffer);
}

void oc_buffer_destroy(oc_buffer *buffer) {
    if (!buffer) return;
    oc_env *env = buffer->env;
    oc__mutex_lock(&env->lock);
    /* Freeing shared memory waits for the queue; most of that wait is better spent without the lock. */
    if (buffer->storage->shared && buffer->storage->handles == 1) oc__await_idle(env);
    if (--buffer->owners == 0) oc__buffer_free(buffer);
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
