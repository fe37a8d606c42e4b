#include "runtime/buffer.h"
#include "runtime/queue.h"

static oc_status check(const oc_buffer *buffer, size_t count) {
    if (buffer->is_slice) return oc__error(OC_ERROR_INVALID, "a slice cannot be resized. Make another.");
    if (buffer->storage->foreign)
        return oc__error(OC_ERROR_INVALID, "the buffer's memory is wrapped, adopted or borrowed, so it cannot move");
    if (buffer->storage->paired)
        return oc__error(OC_ERROR_INVALID, "the buffer is in a swap pair. Destroy that first.");
    oc_status status = oc__buffer_check_count(buffer, count);
    if (status) return status;
    OC__EACH(const oc_buffer, slice, &buffer->env->buffers) {
        size_t end = slice->storage == buffer->storage ? (slice->offset + slice->bytes) / buffer->element : 0;
        if (slice != buffer && end > count)
            return oc__error(OC_ERROR_RANGE, "a slice reaches to element %zu. Destroy it before shrinking to %zu.", end,
                             count);
    }
    return OC_OK;
}

static oc_status allocate_like(oc__storage *storage, const oc__storage *old) {
    if (old->shared) return oc__storage_share(storage, &(oc__share_request){ .like = old });
    oc__block block = { 0 };
    size_t bytes = oc__allocation_for(storage->bytes);
    oc_status status = old->block.pooled ? oc__block_from_pool(old->env, bytes, &block)
                                         : oc__block_allocate(old->env, bytes, NULL, &block);
    if (!status) oc__storage_set(storage, block);
    return status;
}

static oc_status carry_over(oc__storage *storage, oc__storage *old) {
    oc_env *env = old->env;
    size_t kept = old->bytes < storage->bytes ? old->bytes : storage->bytes;
    const oc__use uses[] = { { old, 0, kept, OC__READ }, { storage, 0, storage->bytes, OC__OVERWRITE } };
    oc_status status = oc__uses_begin(env, uses, OC__LENGTH(uses));
    if (!status) status = oc__enqueue_copy(env, storage->block.memory, 0, old->block.memory, 0, kept);
    if (!status) status = oc__enqueue_fill(env, storage->block.memory, kept, storage->bytes - kept, NULL, 1);
    if (!status) oc__uses_end(env, uses, OC__LENGTH(uses));
    return status;
}

static oc_status resize(oc_buffer *buffer, size_t count) {
    if (count == buffer->count) return OC_OK;
    oc_status status = check(buffer, count);
    if (status) return status;
    oc__storage *old = buffer->storage;
    oc__storage *storage = oc__storage_new(buffer->env, count * buffer->element);
    if (!storage) return oc__error_memory();
    status = allocate_like(storage, old);
    if (!status) status = carry_over(storage, old);
    if (status) {
        oc__storage_free(storage);
        return status;
    }
    OC__EACH(oc_buffer, handle, &buffer->env->buffers) {
        if (handle->storage != old) continue;
        oc__buffer_drop_sub_buffer(handle);
        oc__buffer_place(handle, storage, handle->offset, handle == buffer ? count : handle->count);
    }
    storage->ready = buffer->env->submitted;
    old->handles = 0;
    oc__storage_free(old);
    return OC_OK;
}

oc_status oc_buffer_resize(oc_buffer *buffer, size_t count) {
    static const char call[] = "oc_buffer_resize";
    if (!buffer) return oc__publish_call(NULL, call, oc__error_null(OC__BUFFER_HANDLE, "the buffer"));
    oc_env *env = buffer->env;
    oc_status status = oc__command_begin(env);
    if (!status) status = resize(buffer, count);
    oc__mutex_unlock(&env->lock);
    return oc__publish_call(&env->log, call, status);
}
