/* What a sharing path provides. Every function is called on the GL thread unless it says otherwise. */
#ifndef OCIUS_GL_PATH_H
#define OCIUS_GL_PATH_H

#include "gl/share_group.h"
#include "gl/shared.h"
#include "gl/window_system.h"

typedef struct oc__sharing oc__sharing;

/* The objects that change hands in one step, and their carriers' memory. */
typedef struct oc__batch {
    oc__shared **shared;
    cl_mem *memories;
    unsigned *names; /* Room for two numbers an object, for the path to use. */
    cl_uint count;
} oc__batch;

typedef struct oc__path {
    const char *name;
    /* GL and OpenCL work in one memory, which is all one's or all the other's. Else ranges are copied. */
    bool exclusive;
    bool take_waits; /* A take may wait for the queue, if only inside the driver when that is behind a gate. */

    /* A failure's draft says why the path cannot be used. close() follows either way. */
    oc_status (*open)(oc__sharing *sharing);
    /* Without `has_gl` the GL context is out of reach, and only the rest is freed. */
    void (*close)(oc__sharing *sharing, bool has_gl);
    /* Gives storage to the GL buffer, which is bound to GL_COPY_WRITE_BUFFER, and sets the carrier's cl_mem. */
    oc_status (*create)(oc__sharing *sharing, oc__carrier *carrier);
    /* Sets the cl_mem of a new image, and the `memory_object` that GL can make the same texture of. */
    oc_status (*create_image)(oc__sharing *sharing, oc__carrier *carrier, const oc_image_shape *shape);
    /* The cl_mem of an ordinary GL object, or NULL. */
    cl_mem (*alias)(oc__sharing *sharing, const oc__shared *shared);
    /* Undoes create(), even one that failed half-way, but for the cl_mem and the GL buffer. */
    void (*destroy)(oc__sharing *sharing, oc__carrier *carrier, bool has_gl);
    /* Later OpenCL commands come after the GL commands so far, and see their writes to the ranges that are `moving`. */
    oc_status (*take)(oc__sharing *sharing, const oc__batch *batch);
    /* The reverse, for those that are `written`. Sets `*host_waits` if that takes a wait for the last command. */
    oc_status (*give)(oc__sharing *sharing, const oc__batch *batch, bool *host_waits);
    /* For each carrier after that wait, even if give() failed. */
    oc_status (*end_give)(oc__sharing *sharing, oc__carrier *carrier);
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

/* It stays while the environment is detached. */
struct oc__sharing {
    oc_env *env;
    bool attached;
    bool detachable;
    bool closing;
    oc__gl gl;
    oc__gl_context context;
    oc__share_group group;
    oc_interop forced;
    bool forbid_copies;
    bool debug;

    oc_interop interop; /* These three are unset until a path has been chosen. */
    const oc__path *path;
    void *path_state;
    char why_not[OC_INTEROP_COPY + 1][OC__REASON_SIZE];

    oc__link objects;
    oc__link swap_pairs;
    oc__batch batch; /* With room for every object, as `uses` has, so that a frame allocates nothing. */
    oc__use *uses;
    size_t room;
    size_t moved; /* Bytes copied in the step that is being timed. */
    bool in_trial;
};

static inline bool oc__path_copies(const oc__path *path, const oc__device *device) {
    return path->copies && path->copies(device);
}

/* For the paths that move ranges: enqueues one transfer. `host` is where the range starts. */
oc_status oc__path_transfer(oc_env *env, const oc__carrier *carrier, oc__range range, char *host, bool to_gl);

/* Makes the environment's context so that the khr path can use it, or drafts why that path cannot. */
oc_status oc__khr_prepare_context(oc__sharing *sharing);
/* Whether an OpenCL context was made to share with GL. */
bool oc__khr_is_tied(cl_context context);
/* The driver's word on whether the device drives the GL context; false if it lists no sharing. */
bool oc__khr_drives_gl(const oc__gl_context *context, const oc__device *device);

#endif
