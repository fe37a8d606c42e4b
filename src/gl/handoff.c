/* The public takes and handoffs. */
#include "gl/sharing.h"

#include "runtime/buffer.h"
#include "runtime/image.h"
#include "runtime/profile.h"
#include "runtime/queue.h"

#include <stdlib.h>

static oc_status use_of(const oc_env *env, const oc_arg *object, size_t index, oc__use *use) {
    if (object->kind == OC_ARG_IMAGE) {
        if (!object->as.image) return oc__error_null(OC__IMAGE_HANDLE, "an image");
        *use = oc__image_use(object->as.image->storage, OC__READ);
    } else if (object->kind == OC_ARG_BUFFER) {
        const oc_buffer *buffer = object->as.buffer;
        if (!buffer) return oc__error_null(OC__BUFFER_HANDLE, "a buffer");
        *use = oc__buffer_use_all(buffer, OC__READ);
    } else {
        return oc__error(OC_ERROR_INVALID, "object %zu is no buffer or image", index + 1);
    }
    if (use->storage->env != env || !use->storage->shared)
        return oc__error(OC_ERROR_INVALID, "object %zu is not one that this environment shares with GL", index + 1);
    if (use->storage->paired)
        return oc__error(OC_ERROR_INVALID, "object %zu is in a swap pair, which takes and hands it off", index + 1);
    return OC_OK;
}

static oc_status take_all(oc__sharing *sharing) {
    size_t count = 0;
    OC__EACH(oc__shared, shared, &sharing->objects) {
        if (!shared->storage->paired) count += oc__shared_list_uses(shared, OC__READ, sharing->uses + count);
    }
    return oc__shared_take(sharing->env, sharing->uses, count);
}

static oc_status take_some(oc_env *env, const oc_arg *objects, size_t count) {
    bool fits = count <= env->sharing->room;
    oc__use *uses = fits ? env->sharing->uses : calloc(count, sizeof *uses);
    oc_status status = uses || !count ? OC_OK : oc__error_memory();
    for (size_t i = 0; i < count && !status; i++) status = use_of(env, &objects[i], i, &uses[i]);
    if (!status) status = oc__shared_take(env, uses, count);
    if (!fits) free(uses);
    return status;
}

/* An object that cannot leave does not hold up the others. Its failure is published now, before the draft changes. */
static void add_if_able(oc__shared *shared, const char *call, oc_status *failure) {
    if (shared->holder != OC__TAKEN || shared->storage->paired) return;
    oc_env *env = shared->storage->env;
    oc_status status = oc__shared_can_leave(shared);
    if (status)
        *failure = oc__publish_call(&env->log, call, status);
    else
        oc__batch_add(&env->sharing->batch, shared);
}

/* NULL `objects` stands for all. What it returns is published. */
static oc_status hand_off(oc_env *env, const oc_arg *objects, size_t count, const char *call) {
    oc__sharing *sharing = env->sharing;
    oc__use use;
    oc_status status = OC_OK;
    for (size_t i = 0; i < count && !status; i++) status = use_of(env, &objects[i], i, &use);
    if (status) return oc__publish_call(&env->log, call, status);

    int64_t start = oc__sharing_begin_timing(sharing);
    for (size_t i = 0; i < count; i++)
        if (use_of(env, &objects[i], i, &use) == OC_OK) add_if_able(use.storage->shared, call, &status);
    if (!objects) {
        OC__EACH(oc__shared, shared, &sharing->objects) add_if_able(shared, call, &status);
    }
    bool any = sharing->batch.count;
    oc_status given = oc__publish_call(&env->log, call, oc__batch_give(sharing, true));
    if (any && !given) oc__sharing_end_timing(sharing, "handoff", start);
    oc__profile_collect(env);
    return given ? given : status;
}

static oc_status move(oc_env *env, const oc_arg *objects, size_t count, bool to_gl, const char *call) {
    if (!env) return oc__publish_call(NULL, call, oc__error_null(OC__ENV_HANDLE, "the environment"));
    oc_status status = oc__command_begin(env);
    if (!status) status = oc__sharing_require_gl_thread(env->sharing);
    if (!status) oc__sharing_free_doomed(env->sharing);
    if (!status && !to_gl) status = OC__AGAIN;
    while (status == OC__AGAIN) status = objects ? take_some(env, objects, count) : take_all(env->sharing);
    if (status || !to_gl)
        oc__publish_call(&env->log, call, status);
    else
        status = hand_off(env, objects, count, call);
    /* The objects go back even after a failed launch; that failure, being the first, is the one returned. */
    if (to_gl && (!status || oc__env_held_failure(env))) status = oc__env_report(env);
    oc__env_leave(env);
    return status;
}

oc_status oc_gl_take(oc_env *env) {
    return move(env, NULL, 0, false, "oc_gl_take");
}

oc_status oc_gl_handoff(oc_env *env) {
    return move(env, NULL, 0, true, "oc_gl_handoff");
}

static const oc_arg no_objects[1];

oc_status oc_gl_take_args(oc_env *env, const oc_arg *objects, size_t count) {
    return move(env, objects ? objects : no_objects, objects ? count : 0, false, "oc_gl_take_only");
}

oc_status oc_gl_handoff_args(oc_env *env, const oc_arg *objects, size_t count) {
    return move(env, objects ? objects : no_objects, objects ? count : 0, true, "oc_gl_handoff_only");
}
