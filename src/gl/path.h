/* What a sharing path provides. Every function is called on the GL thread unless it says otherwise. */
#ifndef OCIUS_GL_PATH_H
#define OCIUS_GL_PATH_H

#include "gl/functions.h"
#include "gl/window_system.h"
#include "runtime/buffer.h"

typedef struct oc__sharing oc__sharing;

typedef struct oc__shared {
    oc__link link;
    oc_buffer *buffer;
    unsigned name;
    bool synced;            /* It has been taken before, so the OpenCL side holds its initial contents. */
    bool doomed;            /* Destroyed off the GL thread, and waiting for it. */
    void *mapping;          /* mapped: GL's persistent mapping. */
    bool host_holds;        /* mapped: OpenCL has it mapped to the host. */
    unsigned memory_object; /* external: GL's import of... */
    uint64_t allocation;    /* ...this VkDeviceMemory. */
} oc__shared;

/* The buffers that change hands in one step, in the three forms that the calls need. */
typedef struct oc__batch {
    oc__shared **shared;
    cl_mem *memories;
    unsigned *names;
    cl_uint count;
} oc__batch;

typedef struct oc__path {
    const char *name;
    /* A failure's draft says why the path cannot be used. close() follows either way. */
    oc_status (*open)(oc__sharing *sharing);
    /* Without `has_gl` the GL context is out of reach, and only the rest is freed. */
    void (*close)(oc__sharing *sharing, bool has_gl);
    /* Gives storage to the GL buffer, which is bound to GL_COPY_WRITE_BUFFER, and sets the buffer's cl_mem. */
    oc_status (*create)(oc__sharing *sharing, oc__shared *shared);
    /* Undoes create(), even one that failed half-way, but for the cl_mem and the GL buffer. */
    void (*destroy)(oc__sharing *sharing, oc__shared *shared, bool has_gl);
    /* Later OpenCL commands come after the GL commands so far, and see their writes. */
    oc_status (*take)(oc__sharing *sharing, const oc__batch *batch);
    /* The reverse. */
    oc_status (*give)(oc__sharing *sharing, const oc__batch *batch);
    /* Whether it moves the contents through the host on this device. */
    bool (*copies)(const oc__device *device);
} oc__path;

/* All but name, create, take and give may be NULL. */
extern const oc__path oc__path_external;
extern const oc__path oc__path_khr;
extern const oc__path oc__path_mapped;
extern const oc__path oc__path_copy;

enum {
    OC__REASON_SIZE = 256
};

struct oc__sharing {
    oc_env *env;
    oc__gl gl;
    oc__gl_context context;
    oc_interop forced;
    bool forbid_copies;

    oc_interop interop; /* These three are unset until a path has been chosen. */
    const oc__path *path;
    void *path_state;
    char why_not[OC_INTEROP_COPY + 1][OC__REASON_SIZE];

    oc__link buffers;
    size_t buffer_count;
    oc__batch batch; /* With room for every buffer, so that a frame allocates nothing. */
    size_t batch_room;
};

/* Whether GL may have written what the OpenCL side has not seen. */
static inline bool oc__gl_may_have_written(const oc__shared *shared) {
    return !shared->buffer->gl_only_reads || !shared->synced;
}

/* Makes the environment's context so that the khr path can use it, or drafts why not. */
oc_status oc__khr_make_context(oc__sharing *sharing);
/* The driver's word on whether the device drives the GL context; false if it lists no sharing. */
bool oc__khr_drives_gl(const oc__gl_context *context, const oc__device *device);

#endif
