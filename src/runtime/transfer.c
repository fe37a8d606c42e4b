/* Moving a buffer's contents to and from the host. */
#include "runtime/buffer.h"
#include "runtime/copiers.h"
#include "runtime/profile.h"
#include "runtime/queue.h"

#include <ocius/transfer.h>

static oc_status enqueue_plain(oc_env *env, const oc__use *use, void *host) {
    cl_mem memory = use->storage->block.memory;
    bool reads = use->access == OC__READ;
    cl_event event = NULL;
    cl_int code = oc__start_transfer(env->queue, memory, use->offset, use->bytes, host, reads, &event);
    oc_status status = oc__submit(env, code, event, reads ? "clEnqueueReadBuffer" : "clEnqueueWriteBuffer");
    if (!status) oc__profile_transfer(env, reads ? "read" : "write", use->bytes);
    return status;
}

/* Never blocking, so that other threads can use the environment during a wait. `result` is as for the copiers. */
static oc_status enqueue(oc_env *env, const oc__use *use, void *host, cl_int *result) {
    if (!use->bytes) return OC_OK;
    if (!host) return oc__error(OC_ERROR_INVALID, "the host pointer is NULL");
    oc_status status = oc__uses_begin(env, use, 1);
    if (status) return status;
    bool by_copiers = oc__copiers_would_help(env, host, use->bytes) && oc__copiers_start(env);
    status = by_copiers ? oc__copiers_enqueue(env, use, host, result) : enqueue_plain(env, use, host);
    if (!status) oc__uses_end(env, use, 1);
    return status;
}

/* With the lock released, so only for memory that no other thread can hand off meanwhile. */
static oc_status read_blocking(oc_env *env, const oc__use *use, void *host) {
    int64_t earlier = env->submitted;
    cl_mem memory = use->storage->block.memory;
    oc__mutex_unlock(&env->lock);
    cl_int code = clEnqueueReadBuffer(env->queue, memory, CL_TRUE, use->offset, use->bytes, host, 0, NULL, NULL);
    oc__mutex_lock(&env->lock);
    if (code != CL_SUCCESS) return oc__check_queue(env, code, "clEnqueueReadBuffer");
    oc__retire(env, earlier);
    return oc__env_usable(env);
}

static bool should_block(oc_env *env, const oc__use *use, const void *host) {
    return env->device.quirks.blocking_reads_are_faster && use->access == OC__READ && use->bytes && host &&
           !use->storage->shared && !use->storage->mapping && !env->profile && !env->gates.closed &&
           !oc__copiers_would_help(env, host, use->bytes);
}

oc_status oc__transfer_and_wait(oc_env *env, const oc__use *use, void *host) {
    if (should_block(env, use, host)) return read_blocking(env, use, host);
    cl_int result = CL_SUCCESS;
    oc_status status = enqueue(env, use, host, &result);
    if (status || !use->bytes) return status;
    oc__await(env, env->submitted);
    result = oc__copiers_result(env, &result);
    return env->fault ? oc__env_usable(env) : oc__check(result, "the transfer");
}

static oc_status transfer(oc_buffer *buffer, size_t first, size_t count, oc__access access, void *host,
                          const char *call) {
    if (!buffer) return oc__publish_call(NULL, call, oc__error_null(OC__BUFFER_HANDLE, "the buffer"));
    oc_env *env = buffer->env;
    oc_status status = oc__command_begin(env);
    oc_status held = access == OC__READ ? oc__env_report(env) : OC_OK;
    if (!held) {
        oc__use use;
        if (!status) status = oc__buffer_use(buffer, first, count, access, &use);
        if (!status) status = oc__transfer_and_wait(env, &use, host);
        status = oc__publish_call(&env->log, call, status);
        /* A gate ahead of the read may have brought one. */
        if (!status && access == OC__READ) held = oc__env_report(env);
    }
    oc__env_leave(env);
    return held ? held : status;
}

oc_status oc_read_range(oc_buffer *buffer, size_t first, size_t count, void *destination) {
    return transfer(buffer, first, count, OC__READ, destination, "oc_read_range");
}

oc_status oc_write_range(oc_buffer *buffer, size_t first, size_t count, const void *source) {
    return transfer(buffer, first, count, OC__OVERWRITE, (void *)source, "oc_write_range");
}

oc_status oc_read(oc_buffer *buffer, void *destination) {
    return transfer(buffer, 0, oc_buffer_count(buffer), OC__READ, destination, "oc_read");
}

oc_status oc_write(oc_buffer *buffer, const void *source) {
    return transfer(buffer, 0, oc_buffer_count(buffer), OC__OVERWRITE, (void *)source, "oc_write");
}

static oc_future start(oc_buffer *buffer, size_t first, size_t count, oc__access access, void *host, const char *call) {
    if (!buffer) return oc__command_refuse(NULL, call, oc__error_null(OC__BUFFER_HANDLE, "the buffer"));
    oc_env *env = buffer->env;
    oc__use use;
    oc_status status = oc__command_begin(env);
    if (!status) status = oc__buffer_use(buffer, first, count, access, &use);
    if (!status) status = enqueue(env, &use, host, NULL);
    if (!status) clFlush(env->queue);
    return oc__command_end(env, call, status);
}

oc_future oc_read_async(oc_buffer *buffer, size_t first, size_t count, void *destination) {
    return start(buffer, first, count, OC__READ, destination, "oc_read_async");
}

oc_future oc_write_async(oc_buffer *buffer, size_t first, size_t count, const void *source) {
    return start(buffer, first, count, OC__OVERWRITE, (void *)source, "oc_write_async");
}
