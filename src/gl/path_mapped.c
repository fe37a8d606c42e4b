/*
 * GL's persistent mapping is the OpenCL buffer's host memory. A device that shares the host's memory works in it
 * directly; another makes one transfer each way. While GL holds the buffer, OpenCL has it mapped to the host, which is
 * the state in which OpenCL promises that the host memory is current and free to change.
 */
#include "gl/path.h"

#include "runtime/future.h"

static oc_status open_path(oc__sharing *sharing) {
    return sharing->gl.BufferStorage
               ? OC_OK
               : oc__error(OC_ERROR_INTEROP, "GL is older than 4.4 and lacks GL_ARB_buffer_storage");
}

static oc_status map_to_host(oc_env *env, oc__shared *shared, cl_map_flags flags) {
    if (shared->host_holds) return OC_OK;
    cl_int code = CL_SUCCESS;
    clEnqueueMapBuffer(env->queue, shared->buffer->memory, CL_FALSE, flags, 0, oc__buffer_allocation(shared->buffer), 0,
                       NULL, NULL, &code);
    shared->host_holds = code == CL_SUCCESS;
    return oc__check_queue(env, code, "clEnqueueMapBuffer");
}

static oc_status unmap(oc_env *env, oc__shared *shared) {
    if (!shared->host_holds) return OC_OK;
    cl_int code = clEnqueueUnmapMemObject(env->queue, shared->buffer->memory, shared->mapping, 0, NULL, NULL);
    shared->host_holds = code != CL_SUCCESS;
    return oc__check_queue(env, code, "clEnqueueUnmapMemObject");
}

static oc_status create(oc__sharing *sharing, oc__shared *shared) {
    const oc__gl *gl = &sharing->gl;
    const unsigned access = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    size_t bytes = oc__buffer_allocation(shared->buffer);
    gl->BufferStorage(GL_COPY_WRITE_BUFFER, (ptrdiff_t)bytes, NULL,
                      access | GL_DYNAMIC_STORAGE_BIT | GL_CLIENT_STORAGE_BIT);
    oc_status status = oc__gl_confirm_size(gl, GL_COPY_WRITE_BUFFER, bytes);
    if (status) return status;
    shared->mapping = gl->MapBufferRange(GL_COPY_WRITE_BUFFER, 0, (ptrdiff_t)bytes, access);
    if (!shared->mapping) return oc__error(OC_ERROR_MEMORY, "GL cannot map a buffer of %zu bytes", bytes);

    cl_int code = CL_SUCCESS;
    shared->buffer->memory =
        clCreateBuffer(sharing->env->context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes, shared->mapping, &code);
    status = oc__check(code, "clCreateBuffer");
    if (!status) status = map_to_host(sharing->env, shared, CL_MAP_WRITE_INVALIDATE_REGION);
    return status ? status : oc__drain(sharing->env);
}

/* Without the context its mapping may be gone, and an unmap would read it. */
static void destroy(oc__sharing *sharing, oc__shared *shared, bool has_gl) {
    if (has_gl) unmap(sharing->env, shared);
}

static oc_status wait_for_gl(const oc__gl *gl) {
    const uint64_t second = 1000000000;
    void *fence = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    unsigned result = fence ? GL_TIMEOUT_EXPIRED : GL_WAIT_FAILED;
    while (result == GL_TIMEOUT_EXPIRED) result = gl->ClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, second);
    gl->DeleteSync(fence);
    return result == GL_WAIT_FAILED ? oc__error(OC_ERROR_GL, "waiting for GL failed. Is its context lost?") : OC_OK;
}

static oc_status take(oc__sharing *sharing, const oc__batch *batch) {
    oc_status status = wait_for_gl(&sharing->gl);
    for (cl_uint i = 0; i < batch->count && !status; i++) status = unmap(sharing->env, batch->shared[i]);
    return status;
}

static oc_status give(oc__sharing *sharing, const oc__batch *batch) {
    oc_status status = OC_OK;
    /* Unmapping what was mapped only for reading sends nothing to the device. */
    for (cl_uint i = 0; i < batch->count && !status; i++)
        status = map_to_host(sharing->env, batch->shared[i],
                             CL_MAP_READ | (oc__gl_may_have_written(batch->shared[i]) ? CL_MAP_WRITE : 0));
    return status ? status : oc__drain(sharing->env);
}

static bool copies(const oc__device *device) {
    return !device->info.shares_host_memory;
}

const oc__path oc__path_mapped = { .name = "mapped",
                                   .open = open_path,
                                   .create = create,
                                   .destroy = destroy,
                                   .take = take,
                                   .give = give,
                                   .copies = copies };
