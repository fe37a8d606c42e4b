/* Who holds each shared buffer, and moving many in one step. */
#include "gl/sharing.h"

/* Adds the buffer to the batch unless it is on that side already. It counts as moved, so that it is added once. */
static void add(oc__batch *batch, oc__shared *shared, bool to_gl) {
    if (shared->buffer->with_gl == to_gl) return;
    shared->buffer->with_gl = to_gl;
    batch->shared[batch->count] = shared;
    batch->memories[batch->count] = shared->buffer->memory;
    batch->names[batch->count++] = shared->name;
}

/* Moves the batch and empties it. The caller has made sure of the thread. */
static oc_status move(oc__sharing *sharing, bool to_gl) {
    oc__batch *batch = &sharing->batch;
    if (!batch->count) return OC_OK;
    oc_status status = oc__env_usable(sharing->env);
    if (!status) status = to_gl ? sharing->path->give(sharing, batch) : sharing->path->take(sharing, batch);
    for (cl_uint i = 0; i < batch->count; i++) {
        if (status)
            batch->shared[i]->buffer->with_gl = !to_gl;
        else
            batch->shared[i]->synced = true;
    }
    batch->count = 0;
    return status;
}

oc_status oc__shared_take(oc_env *env, oc_buffer *const *buffers, size_t count) {
    oc_status status = oc__sharing_require_gl_thread(env->sharing);
    if (status) return status;
    for (size_t i = 0; i < count; i++) add(&env->sharing->batch, buffers[i]->shared, false);
    return move(env->sharing, false);
}

oc_status oc__shared_give(oc__shared *shared) {
    oc__sharing *sharing = shared->buffer->env->sharing;
    add(&sharing->batch, shared, true);
    return move(sharing, true);
}

static oc_status move_all(oc_env *env, bool to_gl, const char *call) {
    oc__sharing *sharing = env->sharing;
    oc_status status = sharing ? oc__sharing_require_gl_thread(sharing)
                               : oc__error(OC_ERROR_GL, "the environment was created without a .gl_loader");
    if (!status) {
        OC__EACH(oc__shared, shared, &sharing->buffers) {
            if (shared->doomed) oc__buffer_free(shared->buffer);
        }
        OC__EACH(oc__shared, shared, &sharing->buffers) add(&sharing->batch, shared, to_gl);
        status = move(sharing, to_gl);
    }
    return status ? oc__publish(&env->log, oc__error(status, "%s: %s", call, oc__draft())) : OC_OK;
}

oc_status oc_gl_take(oc_env *env) {
    if (!env) return oc__publish(NULL, oc__error_null(OC__ENV_HANDLE, "oc_gl_take: the environment"));
    oc__mutex_lock(&env->lock);
    oc_status status = move_all(env, false, "oc_gl_take");
    oc__mutex_unlock(&env->lock);
    return status;
}

oc_status oc_gl_handoff(oc_env *env) {
    if (!env) return oc__publish(NULL, oc__error_null(OC__ENV_HANDLE, "oc_gl_handoff: the environment"));
    oc__mutex_lock(&env->lock);
    /* The buffers go back even after a failed launch; that failure, being the first, is the one returned. */
    oc_status status = move_all(env, true, "oc_gl_handoff");
    if (!status || env->unreported.status) status = oc__env_report(env);
    oc__env_leave(env);
    return status;
}
