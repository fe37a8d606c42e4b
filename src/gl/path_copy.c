/*
 * Two separate buffers: any GL 3.3 can do this with any device. OpenCL reads straight into GL's own pinned staging
 * memory, through a mapping, which is several times as fast as glBufferSubData from memory of ours.
 */
#include "gl/path.h"

#include "runtime/queue.h"

static oc_status create(oc__sharing *sharing, oc__carrier *carrier) {
    oc_status status = oc__gl_allocate(&sharing->gl, carrier->bytes);
    if (status) return status;
    cl_int code = CL_SUCCESS;
    carrier->memory = clCreateBuffer(sharing->env->context, CL_MEM_READ_WRITE, carrier->bytes, NULL, &code);
    return oc__check(code, "clCreateBuffer");
}

/* Where nothing in it has to be kept, GL need not fetch the span first. */
static unsigned write_access(const oc__shared *shared) {
    const oc__ranges *written = &shared->written;
    if (shared->staged || oc__ranges_bytes(written) == shared->carrier.bytes)
        return GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT;
    return written->count == 1 ? GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT : GL_MAP_WRITE_BIT | GL_MAP_READ_BIT;
}

/* A buffer has one mapping at a time, so that spans all the ranges. */
static oc_status start_copy(oc__sharing *sharing, oc__shared *shared, bool to_gl) {
    const oc__gl *gl = &sharing->gl;
    const oc__ranges *ranges = to_gl ? &shared->written : &shared->moving;
    oc__carrier *carrier = &shared->carrier;
    if (!ranges->count) return OC_OK;
    size_t begin = ranges->items[0].begin;
    unsigned host_binding = oc__gl_bind(gl, GL_COPY_WRITE_BUFFER, carrier->name);
    carrier->mapping = gl->MapBufferRange(GL_COPY_WRITE_BUFFER, (ptrdiff_t)begin,
                                          (ptrdiff_t)(ranges->items[ranges->count - 1].end - begin),
                                          to_gl ? write_access(shared) : GL_MAP_READ_BIT);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, host_binding);
    if (!carrier->mapping)
        return oc__error(OC_ERROR_GL, "GL cannot map buffer %u. Has it been mapped, resized or deleted?",
                         carrier->name);
    oc_status status = OC_OK;
    for (size_t i = 0; i < ranges->count && !status; i++)
        status = oc__path_transfer(sharing->env, carrier, ranges->items[i],
                                   (char *)carrier->mapping + (ranges->items[i].begin - begin), to_gl);
    return status;
}

static oc_status end_copy(oc__sharing *sharing, oc__carrier *carrier) {
    const oc__gl *gl = &sharing->gl;
    if (!carrier->mapping) return OC_OK;
    carrier->mapping = NULL;
    unsigned host_binding = oc__gl_bind(gl, GL_COPY_WRITE_BUFFER, carrier->name);
    bool intact = gl->UnmapBuffer(GL_COPY_WRITE_BUFFER);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, host_binding);
    return intact ? OC_OK : oc__error(OC_ERROR_GL, "GL lost the contents of buffer %u", carrier->name);
}

static oc_status take(oc__sharing *sharing, const oc__batch *batch) {
    oc_env *env = sharing->env;
    int64_t before = env->submitted;
    oc_status status = OC_OK;
    for (cl_uint i = 0; i < batch->count && !status; i++) status = start_copy(sharing, batch->shared[i], false);
    if (env->submitted != before) oc__retire(env, env->submitted);
    for (cl_uint i = 0; i < batch->count; i++) {
        oc_status ended = end_copy(sharing, &batch->shared[i]->carrier);
        if (ended) status = ended;
    }
    return status ? status : oc__env_usable(env);
}

static oc_status give(oc__sharing *sharing, const oc__batch *batch, bool *host_waits) {
    int64_t before = sharing->env->submitted;
    oc_status status = OC_OK;
    for (cl_uint i = 0; i < batch->count && !status; i++) status = start_copy(sharing, batch->shared[i], true);
    *host_waits = sharing->env->submitted != before;
    return status;
}

static bool copies(const oc__device *device) {
    (void)device;
    return true;
}

const oc__path oc__path_copy = { .name = "copy",
                                 .take_waits = true,
                                 .create = create,
                                 .take = take,
                                 .give = give,
                                 .end_give = end_copy,
                                 .copies = copies };
