#include "gl/sharing.h"

#include "runtime/buffer.h"
#include "runtime/queue.h"

#include <ocius/swap.h>

#include <stdlib.h>

struct oc_swap {
    oc__link link;
    oc_env *env;
    oc_buffer *front;
    oc_buffer *back;
    bool published; /* The back holds a step that waits to be shown... */
    int64_t step;   /* ...once this command is done. */
};

static oc__shared *shared_of(const oc_buffer *buffer) {
    return buffer->storage->shared;
}

/* Puts each side with its holder. A failure leaves that to the next call. */
static oc_status settle_sides(oc_swap *pair) {
    const oc_buffer *back = pair->back;
    shared_of(pair->front)->is_front = true;
    shared_of(back)->is_front = false;
    oc__sharing *sharing = pair->env->sharing;
    bool hands_off = shared_of(pair->front)->holder == OC__TAKEN;
    int64_t start = oc__sharing_begin_timing(sharing);
    oc_status status = oc__shared_give(shared_of(pair->front));
    if (status) return status;
    if (hands_off) oc__sharing_end_timing(sharing, "handoff", start);
    return oc__shared_take(pair->env, &(oc__use){ back->storage, back->offset, back->bytes, OC__READ }, 1);
}

static oc_status check_sides(const oc_buffer *front, const oc_buffer *back) {
    if (front->env != back->env || front->storage == back->storage)
        return oc__error(OC_ERROR_INVALID, "it needs two separate buffers of one environment");
    if (!shared_of(front) || !shared_of(back))
        return oc__error(OC_ERROR_INVALID, "both buffers must be shared with GL");
    if (shared_of(front)->paired || shared_of(back)->paired)
        return oc__error(OC_ERROR_INVALID, "a buffer is in another swap pair");
    return oc__sharing_require_gl_thread(front->env->sharing);
}

static void free_pair(oc_swap *pair) {
    oc_buffer *sides[] = { pair->front, pair->back };
    for (size_t i = 0; i < OC__LENGTH(sides); i++) {
        shared_of(sides[i])->paired = shared_of(sides[i])->is_front = false;
        if (--sides[i]->owners == 0) oc__buffer_free(sides[i]);
    }
    oc__list_remove(&pair->link);
    free(pair);
}

static oc_status create(oc_buffer *front, oc_buffer *back, oc_swap **created) {
    oc_status status = check_sides(front, back);
    if (status) return status;
    oc_swap *pair = malloc(sizeof *pair);
    if (!pair) return oc__error_memory();
    *pair = (oc_swap){ .env = front->env, .front = front, .back = back };
    oc__list_append(&pair->env->sharing->swap_pairs, &pair->link);
    shared_of(front)->paired = shared_of(back)->paired = true;
    front->owners++;
    back->owners++;
    status = settle_sides(pair);
    if (status)
        free_pair(pair);
    else
        *created = pair;
    return status;
}

oc_swap *oc_swap_create(oc_buffer *front, oc_buffer *back) {
    if (!front || !back) {
        oc__publish_create(NULL, OC__ANY_HANDLE, "oc_swap_create", oc__error_null(OC__BUFFER_HANDLE, "a buffer"));
        return NULL;
    }
    oc_env *env = front->env;
    oc_swap *pair = NULL;
    oc_status status = oc__command_begin(env);
    if (!status) status = create(front, back, &pair);
    oc__mutex_unlock(&env->lock);
    oc__publish_create(&env->log, OC__ANY_HANDLE, "oc_swap_create", status);
    return pair;
}

void oc_swap_destroy(oc_swap *pair) {
    if (!pair) return;
    oc_env *env = pair->env;
    oc__mutex_lock(&env->lock);
    free_pair(pair);
    oc__mutex_unlock(&env->lock);
}

void oc__swap_pairs_free(oc__sharing *sharing) {
    OC__EACH(oc_swap, pair, &sharing->swap_pairs) free_pair(pair);
}

static oc_status refuse_null(const char *call) {
    return oc__publish_call(NULL, call, oc__error_null(OC__ANY_HANDLE, "the pair"));
}

oc_buffer *oc_swap_back(oc_swap *pair, double seconds) {
    if (!pair) {
        refuse_null("oc_swap_back");
        return NULL;
    }
    oc_env *env = pair->env;
    int64_t deadline = oc__os_deadline(seconds);
    oc__mutex_lock(&env->lock);
    while (pair->published && seconds > 0 && oc__condition_wait(&env->changed, &env->lock, deadline)) continue;
    oc_status status = oc__publish_call(&env->log, "oc_swap_back", oc__env_usable(env));
    if (!status && pair->published)
        status = oc__republish(OC_ERROR_TIMEOUT, "oc_swap_back: the last step still waits for oc_swap_front");
    oc_buffer *back = status ? NULL : pair->back;
    oc__mutex_unlock(&env->lock);
    return back;
}

oc_future oc_swap_publish(oc_swap *pair) {
    if (!pair) return oc__command_refuse(NULL, "oc_swap_publish", oc__error_null(OC__ANY_HANDLE, "the pair"));
    oc_env *env = pair->env;
    oc__mutex_lock(&env->lock);
    if (pair->published)
        return oc__command_end(env, "oc_swap_publish",
                               oc__error(OC_ERROR_INVALID, "the last step has not been shown. Wait for oc_swap_back."));
    /* A step with a failure in it is dropped. The environment goes on holding that, for the GL thread to hear of. */
    bool was_held = oc__env_held_failure(env) != NULL;
    oc_status status = oc__env_report(env);
    if (was_held) env->unreported.status = status;
    pair->published = !status;
    pair->step = env->submitted;
    oc_future future = { env, status ? -(int64_t)status : pair->step };
    clFlush(env->queue);
    oc__mutex_unlock(&env->lock);
    return future;
}

static oc_status show(oc_swap *pair) {
    oc_env *env = pair->env;
    oc_status status = oc__publish_call(&env->log, "oc_swap_front", oc__sharing_require_gl_thread(env->sharing));
    if (status) return status;
    bool finished = pair->published && oc__poll(env, pair->step);
    status = oc__env_report(env);
    if (finished && !status) {
        oc_buffer *shown = pair->front;
        pair->front = pair->back;
        pair->back = shown;
    }
    if (finished || status) {
        pair->published = false;
        oc__condition_wake_all(&env->changed);
    }
    return status ? status : oc__publish_call(&env->log, "oc_swap_front", settle_sides(pair));
}

oc_buffer *oc_swap_front(oc_swap *pair) {
    if (!pair) {
        refuse_null("oc_swap_front");
        return NULL;
    }
    oc__mutex_lock(&pair->env->lock);
    oc_buffer *front = show(pair) == OC_OK ? pair->front : NULL;
    oc__env_leave(pair->env);
    return front;
}
