/*
 * Two separate buffers: any GL 3.3 can do this with any device. OpenCL reads straight into GL's own pinned staging
 * memory, through a mapping, which is several times as fast as glBufferSubData from memory of ours.
 */
#include "gl/path.h"

#include "runtime/future.h"

static oc_status create(oc__sharing *sharing, oc__shared *shared) {
    size_t bytes = oc__buffer_allocation(shared->buffer);
    sharing->gl.BufferData(GL_COPY_WRITE_BUFFER, (ptrdiff_t)bytes, NULL, GL_DYNAMIC_DRAW);
    oc_status status = oc__gl_confirm_size(&sharing->gl, GL_COPY_WRITE_BUFFER, bytes);
    if (status) return status;
    cl_int code = CL_SUCCESS;
    shared->buffer->memory = clCreateBuffer(sharing->env->context, CL_MEM_READ_WRITE, bytes, NULL, &code);
    return oc__check(code, "clCreateBuffer");
}

static oc_status copy(oc__sharing *sharing, const oc__shared *shared, bool to_gl) {
    const oc__gl *gl = &sharing->gl;
    oc_env *env = sharing->env;
    const oc_buffer *buffer = shared->buffer;
    if (!buffer->bytes) return OC_OK;
    unsigned host_binding = oc__gl_bind(gl, GL_COPY_WRITE_BUFFER, shared->name);
    void *mapping = gl->MapBufferRange(GL_COPY_WRITE_BUFFER, 0, (ptrdiff_t)buffer->bytes,
                                       to_gl ? GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT : GL_MAP_READ_BIT);
    cl_int code = CL_SUCCESS;
    if (mapping)
        code =
            to_gl ? clEnqueueReadBuffer(env->queue, buffer->memory, CL_TRUE, 0, buffer->bytes, mapping, 0, NULL, NULL)
                  : clEnqueueWriteBuffer(env->queue, buffer->memory, CL_TRUE, 0, buffer->bytes, mapping, 0, NULL, NULL);
    bool mapped = mapping && gl->UnmapBuffer(GL_COPY_WRITE_BUFFER);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, host_binding);
    if (!mapped)
        return oc__error(OC_ERROR_GL, "GL cannot map buffer %u. Has it been mapped, resized or deleted?", shared->name);
    return oc__check_queue(env, code, "copying a shared buffer");
}

static oc_status take(oc__sharing *sharing, const oc__batch *batch) {
    /* A shader's writes reach a mapping only after this. */
    if (sharing->gl.MemoryBarrier) sharing->gl.MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    oc_status status = OC_OK;
    for (cl_uint i = 0; i < batch->count && !status; i++)
        if (oc__gl_may_have_written(batch->shared[i])) status = copy(sharing, batch->shared[i], false);
    return status;
}

static oc_status give(oc__sharing *sharing, const oc__batch *batch) {
    oc_status status = OC_OK;
    for (cl_uint i = 0; i < batch->count && !status; i++) status = copy(sharing, batch->shared[i], true);
    return status ? status : oc__drain(sharing->env);
}

static bool copies(const oc__device *device) {
    (void)device;
    return true;
}

const oc__path oc__path_copy = { .name = "copy", .create = create, .take = take, .give = give, .copies = copies };
