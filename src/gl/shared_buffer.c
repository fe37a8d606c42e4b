/* Creating and freeing the GL side of a buffer. */
#include "gl/sharing.h"

#include <stdlib.h>

enum {
    UPLOAD_CHUNK = 4 << 20
};

static oc_status reserve_batch(oc__sharing *sharing) {
    if (sharing->buffer_count < sharing->batch_room) return OC_OK;
    oc__batch *batch = &sharing->batch;
    size_t room = 2 * sharing->batch_room + 16;
    oc__shared **shared = realloc(batch->shared, room * sizeof(oc__shared *));
    if (shared) batch->shared = shared;
    cl_mem *memories = realloc(batch->memories, room * sizeof(cl_mem));
    if (memories) batch->memories = memories;
    unsigned *names = realloc(batch->names, room * sizeof(unsigned));
    if (names) batch->names = names;
    if (!shared || !memories || !names) return oc__error_memory();
    sharing->batch_room = room;
    return OC_OK;
}

/*
 * A new buffer belongs to GL, so GL writes its contents into GL_COPY_WRITE_BUFFER: zeros for a NULL `data`. By a copy
 * from a second buffer, which every kind of storage accepts.
 */
static oc_status fill(const oc__gl *gl, const char *data, size_t bytes) {
    size_t chunk = bytes < UPLOAD_CHUNK ? bytes : UPLOAD_CHUNK;
    void *zeros = data ? NULL : calloc(chunk, 1);
    if (!data && !zeros) return oc__error_memory();
    unsigned staging = 0;
    gl->GenBuffers(1, &staging);
    unsigned host_binding = oc__gl_bind(gl, GL_COPY_READ_BUFFER, staging);
    gl->BufferData(GL_COPY_READ_BUFFER, (ptrdiff_t)chunk, zeros, GL_STREAM_DRAW);
    oc_status status = oc__gl_confirm_size(gl, GL_COPY_READ_BUFFER, chunk);
    for (size_t done = 0; done < bytes && !status; done += chunk) {
        ptrdiff_t size = (ptrdiff_t)(bytes - done < chunk ? bytes - done : chunk);
        if (data) gl->BufferSubData(GL_COPY_READ_BUFFER, 0, size, data + done);
        gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, (ptrdiff_t)done, size);
    }
    gl->BindBuffer(GL_COPY_READ_BUFFER, host_binding);
    gl->DeleteBuffers(1, &staging);
    free(zeros);
    return status;
}

oc_status oc__shared_create(oc_buffer *buffer, const void *data) {
    oc__sharing *sharing = buffer->env->sharing;
    const oc__gl *gl = &sharing->gl;
    oc_status status = reserve_batch(sharing);
    if (status) return status;
    oc__shared *shared = buffer->shared = calloc(1, sizeof *shared);
    if (!shared) return oc__error_memory();
    shared->buffer = buffer;
    buffer->with_gl = true;
    oc__list_append(&sharing->buffers, &shared->link);
    sharing->buffer_count++;

    gl->GenBuffers(1, &shared->name);
    unsigned host_binding = oc__gl_bind(gl, GL_COPY_WRITE_BUFFER, shared->name);
    status = sharing->path->create(sharing, shared);
    if (!status) status = fill(gl, data, oc__buffer_allocation(buffer));
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, host_binding);
    return status;
}

void oc__shared_free(oc__shared *shared, bool has_gl) {
    oc_buffer *buffer = shared->buffer;
    oc__sharing *sharing = buffer->env->sharing;
    if (has_gl && !buffer->with_gl) oc__shared_give(shared);
    if (sharing->path->destroy) sharing->path->destroy(sharing, shared, has_gl);
    /* The OpenCL object must be gone, commands and all, before the GL storage under it. */
    clFinish(buffer->env->queue);
    if (buffer->memory) clReleaseMemObject(buffer->memory);
    buffer->memory = NULL;
    if (has_gl) sharing->gl.DeleteBuffers(1, &shared->name);
    oc__list_remove(&shared->link);
    sharing->buffer_count--;
    buffer->shared = NULL;
    free(shared);
}

unsigned oc_gl_name(const oc_buffer *buffer) {
    if (buffer && buffer->shared) return buffer->shared->name;
    if (buffer)
        oc__publish(&buffer->env->log, oc__error(OC_ERROR_INVALID, "oc_gl_name: create the buffer with .gl = true"));
    else
        oc__publish(NULL, oc__error_null(OC__BUFFER_HANDLE, "oc_gl_name: the buffer"));
    return 0;
}
