/* The GL side of a buffer. */
#include "gl/shared.h"

#include <stdlib.h>

enum {
    UPLOAD_CHUNK = 4 << 20
};

/* By a copy from a second buffer, which every kind of storage accepts. */
oc_status oc__gl_fill(const oc__gl *gl, oc__range range, const char *data) {
    size_t bytes = range.end - range.begin;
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
        gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, (ptrdiff_t)(range.begin + done), size);
    }
    gl->BindBuffer(GL_COPY_READ_BUFFER, host_binding);
    gl->DeleteBuffers(1, &staging);
    free(zeros);
    return status;
}

static oc_status create(const oc__gl *gl, oc__shared *shared, const void *data) {
    size_t bytes = oc__allocation_for(shared->storage->bytes);
    gl->GenBuffers(1, &shared->name);
    unsigned host_binding = oc__gl_bind(gl, GL_COPY_WRITE_BUFFER, shared->name);
    oc_status status = oc__gl_allocate(gl, bytes);
    if (!status) status = oc__gl_fill(gl, (oc__range){ 0, bytes }, data);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, host_binding);
    return status;
}

static void destroy(const oc__gl *gl, unsigned name) {
    gl->DeleteBuffers(1, &name);
}

static int64_t parameter(const oc__gl *gl, unsigned which) {
    int64_t value = 0;
    gl->GetBufferParameteri64v(GL_COPY_READ_BUFFER, which, &value);
    return value;
}

static oc_status inspect(const oc__gl *gl, unsigned name, size_t *bytes, bool *immutable) {
    if (!gl->IsBuffer(name))
        return oc__error(OC_ERROR_GL, "%u is no GL buffer in this context. Has it been deleted, or never been bound?",
                         name);
    unsigned host_binding = oc__gl_bind(gl, GL_COPY_READ_BUFFER, name);
    *bytes = (size_t)parameter(gl, GL_BUFFER_SIZE);
    *immutable = gl->BufferStorage && parameter(gl, GL_BUFFER_IMMUTABLE_STORAGE);
    bool mapped = parameter(gl, GL_BUFFER_MAPPED) && !(parameter(gl, GL_BUFFER_ACCESS_FLAGS) & GL_MAP_PERSISTENT_BIT);
    gl->BindBuffer(GL_COPY_READ_BUFFER, host_binding);
    return mapped ? oc__error(OC_ERROR_GL, "GL buffer %u is mapped. Call glUnmapBuffer first.", name) : OC_OK;
}

oc_status oc__gl_buffer_size(const oc__gl *gl, unsigned name, size_t *bytes) {
    oc_status status = inspect(gl, name, bytes, &(bool){ false });
    if (status || *bytes) return status;
    return oc__error(OC_ERROR_GL, "GL buffer %u has no storage. Call glBufferData first.", name);
}

static oc_status verify(const oc__gl *gl, const oc__shared *shared, bool *immutable) {
    size_t bytes = 0;
    size_t expected = oc__allocation_for(shared->storage->bytes);
    oc_status status = inspect(gl, shared->name, &bytes, immutable);
    if (status || bytes == expected) return status;
    return oc__error(
        OC_ERROR_GL,
        "GL buffer %u was resized from %zu to %zu bytes. Destroy its oc_buffer and slices, and wrap it again.",
        shared->name, expected, bytes);
}

static void copy(const oc__gl *gl, const oc__shared *shared, oc__range range, bool to_carrier) {
    unsigned host_read = oc__gl_bind(gl, GL_COPY_READ_BUFFER, to_carrier ? shared->name : shared->carrier.name);
    unsigned host_write = oc__gl_bind(gl, GL_COPY_WRITE_BUFFER, to_carrier ? shared->carrier.name : shared->name);
    gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (ptrdiff_t)range.begin, (ptrdiff_t)range.begin,
                          (ptrdiff_t)(range.end - range.begin));
    gl->BindBuffer(GL_COPY_READ_BUFFER, host_read);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, host_write);
}

static void clear(const oc__gl *gl, const oc__shared *shared, oc__range range) {
    unsigned host_binding = oc__gl_bind(gl, GL_COPY_WRITE_BUFFER, shared->name);
    oc__gl_fill(gl, range, NULL);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, host_binding);
}

const oc__object_kind oc__buffer_objects = { create, destroy, verify, copy, clear };
