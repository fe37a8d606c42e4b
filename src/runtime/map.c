/* Lending a buffer's elements to the host. */
#include "runtime/buffer.h"
#include "runtime/profile.h"
#include "runtime/queue.h"

#include <ocius/transfer.h>

static oc_status map(oc_buffer *buffer, size_t first, size_t count, oc_map_mode mode) {
    static const struct {
        oc__access access;
        cl_map_flags flags;
    } modes[] = { [OC_MAP_READ_WRITE] = { OC__UPDATE, CL_MAP_READ | CL_MAP_WRITE },
                  [OC_MAP_READ] = { OC__READ, CL_MAP_READ },
                  [OC_MAP_OVERWRITE] = { OC__OVERWRITE, CL_MAP_WRITE_INVALIDATE_REGION } };
    if ((unsigned)mode >= OC__LENGTH(modes)) return oc__error(OC_ERROR_INVALID, "the mode is no OC_MAP_ value");
    if (!count) return oc__error(OC_ERROR_RANGE, "the count is 0, and an empty range has no address");
    oc_env *env = buffer->env;
    oc__use use;
    oc_status status = oc__buffer_use(buffer, first, count, modes[mode].access, &use);
    if (!status) status = oc__uses_begin(env, &use, 1);
    if (status) return status;

    cl_int code = CL_SUCCESS;
    cl_event event = NULL;
    void *mapping = clEnqueueMapBuffer(env->queue, use.storage->block.memory, CL_FALSE, modes[mode].flags, use.offset,
                                       use.bytes, 0, NULL, &event, &code);
    status = oc__submit(env, code, event, "clEnqueueMapBuffer");
    if (status) return status;
    oc__profile_transfer(env, "map", use.bytes);
    use.storage->mapping = mapping;
    oc__uses_end(env, &use, 1);
    oc__await(env, env->submitted);
    return OC_OK;
}

void *oc_map(oc_buffer *buffer, size_t first, size_t count, oc_map_mode mode) {
    if (!buffer) {
        oc__publish_call(NULL, "oc_map", oc__error_null(OC__BUFFER_HANDLE, "the buffer"));
        return NULL;
    }
    oc_env *env = buffer->env;
    oc__command_begin(env);
    oc_status status = oc__env_report(env);
    if (!status) status = oc__publish_call(&env->log, "oc_map", map(buffer, first, count, mode));
    if (!status) {
        status = oc__env_report(env);
        if (status) oc__storage_unmap(buffer->storage);
    }
    void *mapping = status ? NULL : buffer->storage->mapping;
    oc__env_leave(env);
    return mapping;
}

oc_status oc__storage_unmap(oc__storage *storage) {
    oc_env *env = storage->env;
    cl_event event = NULL;
    cl_int code = clEnqueueUnmapMemObject(env->queue, storage->block.memory, storage->mapping, 0, NULL, &event);
    if (code == CL_SUCCESS) storage->mapping = NULL;
    oc_status status = oc__submit(env, code, event, "clEnqueueUnmapMemObject");
    if (!status) oc__profile_transfer(env, "unmap", 0);
    return status;
}

oc_future oc_unmap(oc_buffer *buffer) {
    if (!buffer) return oc__command_refuse(NULL, "oc_unmap", oc__error_null(OC__BUFFER_HANDLE, "the buffer"));
    oc_status status = oc__command_begin(buffer->env);
    if (!status && !buffer->storage->mapping) status = oc__error(OC_ERROR_INVALID, "the buffer is not mapped");
    if (!status) status = oc__storage_unmap(buffer->storage);
    return oc__command_end(buffer->env, "oc_unmap", status);
}
