/* Two separate buffers. Any GL 3.3 can do this with any device. */
#include "gl/path.h"

#include "runtime/future.h"

#include <stdlib.h>

/* The staging memory has two of these: the device fills one while GL uploads the other. */
#define CHUNK ((size_t)4 << 20)

typedef struct staging {
    cl_mem memory;
    char *bytes;
} staging;

static oc_status open_path(oc__sharing *sharing) {
    oc_env *env = sharing->env;
    staging *pinned = sharing->path_state = calloc(1, sizeof *pinned);
    if (!pinned) return oc__error_memory();
    cl_int code = CL_SUCCESS;
    pinned->memory = clCreateBuffer(env->context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, 2 * CHUNK, NULL, &code);
    if (code == CL_SUCCESS)
        pinned->bytes = clEnqueueMapBuffer(env->queue, pinned->memory, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                           2 * CHUNK, 0, NULL, NULL, &code);
    return oc__check(code, "allocating pinned memory");
}

static void close_path(oc__sharing *sharing, bool has_gl) {
    (void)has_gl;
    staging *pinned = sharing->path_state;
    if (!pinned) return;
    if (pinned->bytes) clEnqueueUnmapMemObject(sharing->env->queue, pinned->memory, pinned->bytes, 0, NULL, NULL);
    clFinish(sharing->env->queue);
    if (pinned->memory) clReleaseMemObject(pinned->memory);
    free(pinned);
}

static oc_status create(oc__sharing *sharing, oc__shared *shared) {
    size_t bytes = oc__buffer_allocation(shared->buffer);
    sharing->gl.BufferData(GL_COPY_WRITE_BUFFER, (ptrdiff_t)bytes, NULL, GL_DYNAMIC_DRAW);
    oc_status status = oc__gl_confirm_size(&sharing->gl, GL_COPY_WRITE_BUFFER, bytes);
    if (status) return status;
    cl_int code = CL_SUCCESS;
    shared->buffer->memory = clCreateBuffer(sharing->env->context, CL_MEM_READ_WRITE, bytes, NULL, &code);
    return oc__check(code, "clCreateBuffer");
}

static oc_status download(oc__sharing *sharing, const oc__shared *shared) {
    const oc__gl *gl = &sharing->gl;
    oc_env *env = sharing->env;
    size_t bytes = shared->buffer->bytes;
    if (!bytes || !oc__gl_may_have_written(shared)) return OC_OK;
    /* A shader's writes reach a mapping only after this. */
    if (gl->MemoryBarrier) gl->MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    const void *contents = gl->MapBufferRange(GL_COPY_WRITE_BUFFER, 0, (ptrdiff_t)bytes, GL_MAP_READ_BIT);
    if (!contents)
        return oc__error(OC_ERROR_GL, "GL cannot map buffer %u. Has it been mapped, resized or deleted?", shared->name);
    cl_int code = clEnqueueWriteBuffer(env->queue, shared->buffer->memory, CL_TRUE, 0, bytes, contents, 0, NULL, NULL);
    gl->UnmapBuffer(GL_COPY_WRITE_BUFFER);
    return oc__check_queue(env, code, "clEnqueueWriteBuffer");
}

static size_t chunk_size(const oc_buffer *buffer, size_t offset) {
    return buffer->bytes - offset < CHUNK ? buffer->bytes - offset : CHUNK;
}

static char *chunk_bytes(const oc__sharing *sharing, size_t offset) {
    return ((staging *)sharing->path_state)->bytes + offset % (2 * CHUNK);
}

static oc_status start_read(oc__sharing *sharing, const oc_buffer *buffer, size_t offset) {
    if (offset >= buffer->bytes) return OC_OK;
    oc_env *env = sharing->env;
    cl_event event = NULL;
    cl_int code = clEnqueueReadBuffer(env->queue, buffer->memory, CL_FALSE, offset, chunk_size(buffer, offset),
                                      chunk_bytes(sharing, offset), 0, NULL, &event);
    oc_status status = oc__submit(env, code, event, "clEnqueueReadBuffer");
    return status ? status : oc__check_queue(env, clFlush(env->queue), "clFlush");
}

static oc_status upload(oc__sharing *sharing, const oc__shared *shared) {
    oc_env *env = sharing->env;
    const oc_buffer *buffer = shared->buffer;
    oc_status status = start_read(sharing, buffer, 0);
    for (size_t offset = 0; offset < buffer->bytes && !status; offset += CHUNK) {
        oc__retire(env, env->submitted);
        status = oc__env_usable(env);
        if (!status) status = start_read(sharing, buffer, offset + CHUNK);
        if (!status)
            sharing->gl.BufferSubData(GL_COPY_WRITE_BUFFER, (ptrdiff_t)offset, (ptrdiff_t)chunk_size(buffer, offset),
                                      chunk_bytes(sharing, offset));
    }
    return status;
}

static oc_status each(oc__sharing *sharing, const oc__batch *batch,
                      oc_status (*copy)(oc__sharing *, const oc__shared *)) {
    oc_status status = OC_OK;
    for (cl_uint i = 0; i < batch->count && !status; i++) {
        unsigned host_binding = oc__gl_bind(&sharing->gl, GL_COPY_WRITE_BUFFER, batch->names[i]);
        status = copy(sharing, batch->shared[i]);
        sharing->gl.BindBuffer(GL_COPY_WRITE_BUFFER, host_binding);
    }
    return status;
}

static oc_status take(oc__sharing *sharing, const oc__batch *batch) {
    return each(sharing, batch, download);
}

static oc_status give(oc__sharing *sharing, const oc__batch *batch) {
    return each(sharing, batch, upload);
}

static bool copies(const oc__device *device) {
    (void)device;
    return true;
}

const oc__path oc__path_copy = { .name = "copy",
                                 .open = open_path,
                                 .close = close_path,
                                 .create = create,
                                 .take = take,
                                 .give = give,
                                 .copies = copies };
