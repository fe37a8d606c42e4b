/*
 * One shared buffer or texture. What a path moves between GL and OpenCL is its carrier. For a buffer that Ocius makes,
 * and for what the path can alias, that is the object itself. Any other is staged: the carrier is a second buffer, and
 * GL copies between the two on its own device.
 */
#ifndef OCIUS_GL_SHARED_H
#define OCIUS_GL_SHARED_H

#include "gl/functions.h"
#include "gl/ranges.h"
#include "runtime/storage.h"

typedef struct oc__carrier {
    unsigned name;
    size_t bytes;
    cl_mem memory;
    void *mapping;          /* mapped: GL's persistent mapping. copy: its mapping during a handoff. */
    unsigned memory_object; /* external: GL's import of... */
    uint64_t allocation;    /* ...this VkDeviceMemory. */
} oc__carrier;

typedef enum oc__holder {
    OC__DETACHED, /* It has no GL object, and is plain memory. */
    OC__WITH_GL,
    OC__TAKEN,
    OC__LEAVING /* A handoff waits for it, with the lock released. */
} oc__holder;

typedef struct oc__shared {
    oc__link link;
    oc__storage *storage;
    const struct oc__object_kind *kind;
    unsigned name;
    bool wrapped;
    bool gl_only_reads;
    bool keeps_storage;
    unsigned internal_format; /* Of a texture. */

    oc__ranges wrapped_parts; /* The rest of the application's buffer is left alone. Empty: all of the object. */

    oc__carrier carrier;
    bool staged;
    size_t charged;

    oc__holder holder;
    const void *leaving_in; /* Tells that handoff from others. */
    bool batched;
    oc__ranges taken;   /* What any thread may use until the handoff. */
    oc__ranges current; /* What the OpenCL side has the latest contents of. */
    oc__ranges written; /* What GL lacks. */
    oc__ranges moving;  /* What the take in progress fetches. */
    oc_gl_traffic traffic;

    bool doomed;    /* Destroyed off the GL thread, and waiting for it. */
    bool was_taken; /* When it was detached. */

    bool is_front;
} oc__shared;

/* A staged texture: kernels see an OpenCL image, which is copied to and from the carrier. */
static inline bool oc__has_image_of_its_own(const oc__shared *shared) {
    return shared->staged && shared->storage->shape.format;
}

/* The GL side of buffers, or of textures. These put back every binding and setting that they change. */
typedef struct oc__object_kind {
    /* Makes the object, of zeros for a NULL `data`, and sets `name`. A texture uses the carrier's memory if it has any.
     */
    oc_status (*create)(const oc__gl *gl, oc__shared *shared, const void *data);
    void (*destroy)(const oc__gl *gl, unsigned name);
    /* Whether the object is still what was shared, and can be copied. Sets `*immutable` if GL keeps it so. */
    oc_status (*verify)(const oc__gl *gl, const oc__shared *shared, bool *immutable);
    void (*copy)(const oc__gl *gl, const oc__shared *shared, oc__range range, bool to_carrier);
    void (*clear)(const oc__gl *gl, const oc__shared *shared, oc__range range);
} oc__object_kind;

extern const oc__object_kind oc__buffer_objects;
extern const oc__object_kind oc__texture_objects;

/* What the application's own object is. */
oc_status oc__gl_buffer_size(const oc__gl *gl, unsigned name, size_t *bytes);
oc_status oc__gl_texture_shape(const oc__gl *gl, unsigned name, oc_image_shape *shape, unsigned *internal_format);
oc_status oc__gl_texture_fits(const oc__gl *gl, const oc_image_shape *shape);
/* A NULL `part` is the whole. */
void oc__gl_texture_write(const oc__gl *gl, const oc__shared *shared, const oc_region *part, const void *pixels);
/* Whether OpenCL, given that texture, would see the same values as a copy of it has. */
bool oc__gl_texture_is_plain(const oc__shared *shared);

/* Writes `data`, or zeros for NULL, into the buffer that is bound to GL_COPY_WRITE_BUFFER. */
oc_status oc__gl_fill(const oc__gl *gl, oc__range range, const char *data);

#endif
