/*
 * A thread that waits for commands on behalf of tasks. Event callbacks would need none, but NVIDIA's driver calls them
 * up to 20 ms late.
 */
#include "runtime/queue.h"

static void *watch(void *argument) {
    oc_env *env = argument;
    oc__tasks *tasks = &env->tasks;
    oc__mutex_lock(&env->lock);
    while (!oc__list_is_empty(&tasks->watches) || !tasks->watcher_stops) {
        oc__input *input = (oc__input *)tasks->watches.next;
        if (oc__list_is_empty(&tasks->watches)) {
            oc__condition_wait(&env->changed, &env->lock, OC__FOREVER);
        } else if (input->command > env->retired) {
            /* One at a time, since an earlier command may come to be watched meanwhile. */
            oc__await(env, env->retired + 1);
        } else {
            oc__list_remove(&input->link);
            const oc__failure *held = oc__env_held_failure(env);
            oc_status status = oc__env_usable(env);
            if (held) status = oc__error(held->status, "%s", held->message);
            oc__mutex_unlock(&env->lock);
            oc__input_deliver(input, status, oc__draft());
            oc__mutex_lock(&env->lock);
        }
    }
    oc__mutex_unlock(&env->lock);
    return NULL;
}

static oc_status add_watch(oc_env *env, oc__input *input) {
    oc__tasks *tasks = &env->tasks;
    if (!oc__thread_start(&tasks->watcher, watch, env))
        return oc__error(OC_ERROR_MEMORY, "the host cannot start another thread");
    oc__link *before = &tasks->watches;
    while (before->previous != &tasks->watches && ((oc__input *)before->previous)->command > input->command)
        before = before->previous;
    oc__list_append(before, &input->link);
    oc__condition_wake_all(&env->changed);
    return OC_OK;
}

void oc__watch(oc_env *env, int64_t command, oc__input *input) {
    input->command = command;
    oc__mutex_lock(&env->lock);
    /* What a refused launch left undone must not pass down a chain as a result. */
    const oc__failure *held = oc__env_held_failure(env);
    if (held) oc__task_fail(input->task, held->status, held->message);
    oc_status status = oc__command_result(env, command);
    bool waits = command > env->retired && command <= env->submitted;
    if (waits) status = add_watch(env, input);
    oc__mutex_unlock(&env->lock);
    if (!waits || status) oc__input_deliver(input, status, oc__draft());
}

void oc__watcher_stop(oc_env *env) {
    oc__mutex_lock(&env->lock);
    env->tasks.watcher_stops = true;
    oc__condition_wake_all(&env->changed);
    oc__mutex_unlock(&env->lock);
    oc__thread_join(&env->tasks.watcher);
}
