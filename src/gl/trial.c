/* Drivers list what they cannot do, and no specification covers the mapped path, so a path is tried before it is used.
 */
#include "gl/sharing.h"

#include "runtime/future.h"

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

oc_status oc__sharing_trial(oc__sharing *sharing) {
    oc_env *env = sharing->env;
    /* OpenCL copies the first half, which GL wrote, over the second, which GL then reads. */
    unsigned char bytes[TRIAL_BYTES] = { 0 };
    const size_t half = TRIAL_BYTES / 2;
    for (size_t i = 0; i < half; i++) bytes[i] = (unsigned char)(i + 1);
    oc_buffer trial = { .env = env, .type = OC_UCHAR, .count = TRIAL_BYTES, .bytes = TRIAL_BYTES };
    oc_status status = oc__shared_create(&trial, bytes);
    memcpy(bytes + half, bytes, half);

    if (!status) status = oc__shared_take(env, (oc_buffer *[]){ &trial }, 1);
    if (!status)
        status = oc__check_queue(
            env, clEnqueueCopyBuffer(env->queue, trial.memory, trial.memory, 0, half, half, 0, NULL, NULL),
            "clEnqueueCopyBuffer");
    if (!status) status = oc__shared_give(trial.shared);
    if (!status && !gl_sees(&sharing->gl, trial.shared->name, bytes))
        status = oc__error(OC_ERROR_INTEROP, "in a trial, values did not get from GL to OpenCL and back");
    if (trial.shared) oc__shared_free(trial.shared, true);
    if (trial.memory) clReleaseMemObject(trial.memory);
    return status;
}
