/* Drivers list what they cannot do, and no specification covers the mapped path, so a path is tried before it is used.
 */
#include "gl/sharing.h"

#include "runtime/queue.h"

#include <stdio.h>
#include <string.h>

enum {
    TRIAL_BYTES = 256
};

/* Through a second buffer, since not every path's storage can be mapped. */
static bool gl_sees(const oc__gl *gl, unsigned name, const void *expected) {
    unsigned copy = 0;
    gl->GenBuffers(1, &copy);
    unsigned host_read = oc__gl_bind(gl, GL_COPY_READ_BUFFER, name);
    unsigned host_write = oc__gl_bind(gl, GL_COPY_WRITE_BUFFER, copy);
    gl->BufferData(GL_COPY_WRITE_BUFFER, TRIAL_BYTES, NULL, GL_STREAM_READ);
    gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, TRIAL_BYTES);
    const void *seen = gl->MapBufferRange(GL_COPY_WRITE_BUFFER, 0, TRIAL_BYTES, GL_MAP_READ_BIT);
    bool same = seen && memcmp(seen, expected, TRIAL_BYTES) == 0;
    gl->BindBuffer(GL_COPY_READ_BUFFER, host_read);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, host_write);
    gl->DeleteBuffers(1, &copy);
    return same;
}

static oc_status try_on(oc__sharing *sharing, oc__storage *storage) {
    oc_env *env = sharing->env;
    /* OpenCL copies the first half, which GL wrote, over the second, which GL then reads. */
    unsigned char bytes[TRIAL_BYTES] = { 0 };
    const size_t half = TRIAL_BYTES / 2;
    for (size_t i = 0; i < half; i++) bytes[i] = (unsigned char)(i + 1);
    oc_status status = oc__shared_add(storage, &(oc__share_request){ 0 }, 0);
    if (!status) status = oc__shared_open(storage->shared, bytes, &(oc__block){ 0 });
    memcpy(bytes + half, bytes, half);

    const oc__use uses[] = { { storage, 0, half, OC__READ }, { storage, half, half, OC__OVERWRITE } };
    if (!status) status = oc__shared_take(env, uses, OC__LENGTH(uses));
    if (status) return status;
    cl_event event = NULL;
    cl_mem memory = storage->block.memory;
    cl_int code = clEnqueueCopyBuffer(env->queue, memory, memory, 0, half, half, 0, NULL, &event);
    status = oc__submit(env, code, event, "clEnqueueCopyBuffer");
    oc__shared_wrote(&uses[1]);
    if (!status) status = oc__shared_give(storage->shared);
    if (!status && !gl_sees(&sharing->gl, storage->shared->name, bytes))
        status = oc__error(OC_ERROR_INTEROP, "in a trial, values did not get from GL to OpenCL and back");
    return status;
}

oc_status oc__sharing_trial(oc__sharing *sharing) {
    /* It is no part of the user's budget or profile. */
    oc_memory_usage *usage = &sharing->env->memory.usage;
    const oc_memory_usage before = *usage;
    usage->budget = UINT64_MAX;
    sharing->in_trial = true;
    oc__storage storage = { .env = sharing->env, .bytes = TRIAL_BYTES };
    oc_status status = try_on(sharing, &storage);
    char reason[OC__REASON_SIZE];
    snprintf(reason, sizeof reason, "%s", oc__draft());
    if (storage.shared) oc__shared_free(storage.shared, true);
    sharing->in_trial = false;
    *usage = before;
    return status ? oc__error(status, "%s", reason) : OC_OK;
}

/*
 * No specification says that the two lay an imported image out alike. If they did not, pixels far from the origin would
 * be the first to be misplaced.
 */
bool oc__texture_trial(oc__sharing *sharing, oc__shared *shared, const void *data) {
    oc_env *env = sharing->env;
    const oc_image_shape *shape = &shared->storage->shape;
    const size_t spots[][3] = { { shape->width - 1, shape->height - 1 }, { shape->width / 3, shape->height / 2 } };
    /* As floats of any width these are ordinary numbers, which no copy changes. */
    static const char mark[] = "1234567890:;<=>?";
    char seen[OC__LENGTH(spots)][sizeof mark] = { "" };
    for (size_t i = 0; i < OC__LENGTH(spots); i++)
        oc__gl_texture_write(&sharing->gl, shared, &(oc_region){ spots[i][0], spots[i][1], 0, 1, 1, 1 }, mark);

    const oc__batch batch = { &shared, &shared->carrier.memory, (unsigned[2]){ 0 }, 1 };
    if (sharing->path->take(sharing, &batch) != OC_OK) return false;
    for (size_t i = 0; i < OC__LENGTH(spots); i++)
        clEnqueueReadImage(env->queue, shared->carrier.memory, CL_FALSE, spots[i], (size_t[]){ 1, 1, 1 }, 0, 0, seen[i],
                           0, NULL, NULL);
    bool agrees = sharing->path->give(sharing, &batch, &(bool){ false }) == OC_OK;
    agrees &= oc__drain(env) == OC_OK;

    static const char zeros[sizeof mark];
    size_t size = oc_format_size(shape->format);
    for (size_t i = 0; i < OC__LENGTH(spots); i++) {
        agrees &= memcmp(seen[i], mark, size) == 0;
        oc__gl_texture_write(&sharing->gl, shared, &(oc_region){ spots[i][0], spots[i][1], 0, 1, 1, 1 },
                             data ? (const char *)data + (spots[i][1] * shape->width + spots[i][0]) * size : zeros);
    }
    return agrees;
}
