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
