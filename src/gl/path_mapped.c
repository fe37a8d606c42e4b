/*
 * GL's persistent mapping is the OpenCL buffer's host memory. A range changes sides by a write or read with that very
 * memory as the host's, which OpenCL provides for: a device that works in it has nothing to do, and another makes one
 * transfer.
 */
#include "gl/path.h"

#include "runtime/queue.h"

static oc_status open_path(oc__sharing *sharing) {
    return sharing->gl.BufferStorage
               ? OC_OK
               : oc__error(OC_ERROR_INTEROP, "GL is older than 4.4 and lacks GL_ARB_buffer_storage");
}

static oc_status create(oc__sharing *sharing, oc__carrier *carrier) {
    const oc__gl *gl = &sharing->gl;
    const unsigned access = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    size_t bytes = carrier->bytes;
    gl->BufferStorage(GL_COPY_WRITE_BUFFER, (ptrdiff_t)bytes, NULL,
                      access | GL_DYNAMIC_STORAGE_BIT | GL_CLIENT_STORAGE_BIT);
    oc_status status = oc__gl_confirm_size(gl, GL_COPY_WRITE_BUFFER, bytes);
    if (status) return status;
    carrier->mapping = gl->MapBufferRange(GL_COPY_WRITE_BUFFER, 0, (ptrdiff_t)bytes, access);
    if (!carrier->mapping) return oc__error(OC_ERROR_MEMORY, "GL cannot map a buffer of %zu bytes", bytes);

    cl_int code = CL_SUCCESS;
    carrier->memory =
        clCreateBuffer(sharing->env->context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes, carrier->mapping, &code);
    return oc__check(code, "clCreateBuffer");
}

static oc_status wait_for_gl(const oc__gl *gl) {
    const uint64_t second = 1000000000;
    void *fence = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    unsigned result = fence ? GL_TIMEOUT_EXPIRED : GL_WAIT_FAILED;
    while (result == GL_TIMEOUT_EXPIRED) result = gl->ClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, second);
    gl->DeleteSync(fence);
    return result == GL_WAIT_FAILED ? oc__error(OC_ERROR_GL, "waiting for GL failed. Is its context lost?") : OC_OK;
}

static oc_status transfer(oc__sharing *sharing, const oc__batch *batch, bool to_gl) {
    oc_status status = OC_OK;
    for (cl_uint i = 0; i < batch->count; i++) {
        const oc__shared *shared = batch->shared[i];
        const oc__ranges *ranges = to_gl ? &shared->written : &shared->moving;
        for (size_t j = 0; j < ranges->count && !status; j++)
            status = oc__path_transfer(sharing->env, &shared->carrier, ranges->items[j],
                                       (char *)shared->carrier.mapping + ranges->items[j].begin, to_gl);
    }
    return status;
}

static oc_status take(oc__sharing *sharing, const oc__batch *batch) {
    oc_status status = wait_for_gl(&sharing->gl);
    return status ? status : transfer(sharing, batch, false);
}

static oc_status give(oc__sharing *sharing, const oc__batch *batch, bool *host_waits) {
    /* Even with nothing to send, kernels may still be reading what GL is about to write. */
    *host_waits = true;
    return transfer(sharing, batch, true);
}

static bool copies(const oc__device *device) {
    return !device->info.shares_host_memory;
}

const oc__path oc__path_mapped = {
    .name = "mapped", .open = open_path, .create = create, .take = take, .give = give, .copies = copies
};
