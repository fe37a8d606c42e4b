#include "gl/sharing.h"

#include "runtime/buffer.h"
#include "runtime/image.h"
#include "runtime/queue.h"

#include <ocius/swap.h>

#include <stdlib.h>

struct oc_swap {
    oc__link link;
    oc_env *env;
    oc_buffer *buffers[2];
    oc__use *members[2]; /* Of each side: its buffer, then what was added. */
    size_t member_count;
    size_t front;
    /* Any thread may collect a failure, so a step compares counts to learn whether it had one. */
    bool computing;
    uint64_t failures_before;
    uint64_t gate_failures_before;
    bool published; /* The back holds a step that waits to be shown... */
    int64_t step;   /* ...once this command is done. */
};

/* Puts each side with its holder. A failure leaves that to the next call. */
static oc_status settle_sides(oc_swap *pair) {
    oc__sharing *sharing = pair->env->sharing;
    const oc__use *front = pair->members[pair->front];
    const oc__use *back = pair->members[!pair->front];
    oc_status status = OC_OK;
    for (size_t i = 0; i < pair->member_count; i++) {
        oc__shared *shown = front[i].storage->shared;
        shown->is_front = true;
        back[i].storage->shared->is_front = false;
        if (!status && shown->holder == OC__TAKEN) status = oc__shared_can_leave(shown);
    }
    for (size_t i = 0; i < pair->member_count && !status; i++)
        if (front[i].storage->shared->holder == OC__TAKEN) oc__batch_add(&sharing->batch, front[i].storage->shared);
    if (sharing->batch.count) {
        int64_t start = oc__sharing_begin_timing(sharing);
        status = oc__batch_give(sharing, false);
        if (!status) oc__sharing_end_timing(sharing, "handoff", start);
    }
    if (!status) status = oc__shared_take(pair->env, back, pair->member_count);
    return status == OC__AGAIN ? settle_sides(pair) : status;
}

static oc_status add_members(oc_swap *pair, const oc__use added[2]) {
    oc__gates_wait_out(pair->env);
    if (added[0].storage == added[1].storage)
        return oc__error(OC_ERROR_INVALID, "it needs two separate buffers or images");
    for (size_t side = 0; side < 2; side++) {
        const oc__storage *storage = added[side].storage;
        if (storage->env != pair->env || !storage->shared)
            return oc__error(OC_ERROR_INVALID, "both must be shared with GL, by the pair's environment");
        if (storage->paired) return oc__error(OC_ERROR_INVALID, "one of them is in a swap pair already");
        oc__use *members = realloc(pair->members[side], (pair->member_count + 1) * sizeof *members);
        if (!members) return oc__error_memory();
        pair->members[side] = members;
    }
    oc_status status = oc__sharing_require_gl_thread(pair->env->sharing);
    if (status) return status;
    for (size_t side = 0; side < 2; side++) {
        pair->members[side][pair->member_count] = added[side];
        added[side].storage->paired = true;
        added[side].storage->handles++;
    }
    pair->member_count++;
    return settle_sides(pair);
}

static void free_pair(oc_swap *pair) {
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < pair->member_count; i++) {
            oc__storage *storage = pair->members[side][i].storage;
            storage->paired = storage->shared->is_front = false;
            oc__storage_release(storage);
        }
        if (--pair->buffers[side]->owners == 0) oc__buffer_free(pair->buffers[side]);
        free(pair->members[side]);
    }
    oc__list_remove(&pair->link);
    free(pair);
}

static oc_status create(oc_buffer *front, oc_buffer *back, oc_swap **created) {
    if (front->env != back->env) return oc__error(OC_ERROR_INVALID, "the buffers are of two environments");
    oc_swap *pair = malloc(sizeof *pair);
    if (!pair) return oc__error_memory();
    *pair = (oc_swap){ .env = front->env, .buffers = { front, back } };
    oc__list_init(&pair->link);
    front->owners++;
    back->owners++;
    oc_status status =
        add_members(pair, (oc__use[]){ oc__buffer_use_all(front, OC__READ), oc__buffer_use_all(back, OC__READ) });
    if (status) {
        free_pair(pair);
        return status;
    }
    oc__list_append(&pair->env->sharing->swap_pairs, &pair->link);
    *created = pair;
    return OC_OK;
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

oc_status oc_swap_add_buffers(oc_swap *pair, oc_buffer *first, oc_buffer *second) {
    static const char call[] = "oc_swap_add_buffers";
    if (!pair) return refuse_null(call);
    oc_status status = oc__command_begin(pair->env);
    if (!first || !second) status = oc__error_null(OC__BUFFER_HANDLE, "a buffer");
    if (!status)
        status =
            add_members(pair, (oc__use[]){ oc__buffer_use_all(first, OC__READ), oc__buffer_use_all(second, OC__READ) });
    oc__mutex_unlock(&pair->env->lock);
    return oc__publish_call(&pair->env->log, call, status);
}

oc_status oc_swap_add_images(oc_swap *pair, oc_image *first, oc_image *second) {
    static const char call[] = "oc_swap_add_images";
    if (!pair) return refuse_null(call);
    oc_status status = oc__command_begin(pair->env);
    if (!first || !second) status = oc__error_null(OC__IMAGE_HANDLE, "an image");
    if (!status)
        status = add_members(
            pair, (oc__use[]){ oc__image_use(first->storage, OC__READ), oc__image_use(second->storage, OC__READ) });
    oc__mutex_unlock(&pair->env->lock);
    return oc__publish_call(&pair->env->log, call, status);
}

oc_buffer *oc_swap_back(oc_swap *pair, double seconds) {
    if (!pair) {
        refuse_null("oc_swap_back");
        return NULL;
    }
    oc_env *env = pair->env;
    int64_t deadline = oc__os_deadline(seconds);
    oc__mutex_lock(&env->lock);
    while (pair->published && !env->fault && seconds > 0 && oc__condition_wait(&env->changed, &env->lock, deadline))
        continue;
    oc_status status = oc__publish_call(&env->log, "oc_swap_back", oc__env_usable(env));
    if (!status && pair->published)
        status = oc__republish(OC_ERROR_TIMEOUT, "oc_swap_back: the last step still waits for oc_swap_front");
    if (!status && !pair->computing) {
        pair->computing = true;
        pair->failures_before = env->failures_kept;
        pair->gate_failures_before = env->gates.failures;
    }
    oc_buffer *back = status ? NULL : pair->buffers[!pair->front];
    oc__mutex_unlock(&env->lock);
    return back;
}

oc_future oc_swap_publish(oc_swap *pair) {
    if (!pair) return oc__command_refuse(NULL, "oc_swap_publish", oc__error_null(OC__ANY_HANDLE, "the pair"));
    oc_env *env = pair->env;
    oc__mutex_lock(&env->lock);
    if (!pair->computing)
        return oc__command_end(env, "oc_swap_publish",
                               oc__error(OC_ERROR_INVALID, "no step has begun. Call oc_swap_back."));
    pair->computing = false;
    oc_status status = env->failures_kept == pair->failures_before ? OC_OK : env->latest_kept;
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
    if (pair->published && oc__poll(env, pair->step)) oc__gates_wait_out(env);
    status = oc__env_report(env);
    if (!status && pair->published && pair->step <= env->retired) {
        if (env->gates.failures == pair->gate_failures_before) pair->front = !pair->front;
        pair->published = false;
        oc__condition_wake_all(&env->changed);
        oc__sharing_free_doomed(env->sharing);
    }
    if (env->fault) oc__condition_wake_all(&env->changed);
    return status ? status : oc__publish_call(&env->log, "oc_swap_front", settle_sides(pair));
}

oc_buffer *oc_swap_front(oc_swap *pair) {
    if (!pair) {
        refuse_null("oc_swap_front");
        return NULL;
    }
    oc__mutex_lock(&pair->env->lock);
    oc_buffer *front = show(pair) == OC_OK ? pair->buffers[pair->front] : NULL;
    oc__env_leave(pair->env);
    return front;
}
