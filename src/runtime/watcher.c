/*
 * A thread that waits for commands on behalf of tasks. Event callbacks would need none, but NVIDIA's driver calls them
 * up to 20 ms late.
 */
#include "runtime/queue.h"

static void deliver_first(oc_env *env) {
    oc__input *input = (oc__input *)env->tasks.watches.next;
    oc__list_remove(&input->link);
    /* A gate ahead of the command may have brought a failure. */
    const oc__failure *held = oc__env_held_failure(env);
    if (held) oc__result_keep(&input->result, oc__outcome_of(held));
    oc__outcome outcome = oc__drafted(oc__env_usable(env));
    oc__mutex_unlock(&env->lock);
    oc__input_deliver(input, outcome);
    oc__mutex_lock(&env->lock);
}

static void *watch(void *argument) {
    oc_env *env = argument;
    oc__tasks *tasks = &env->tasks;
    oc__mutex_lock(&env->lock);
    for (;;) {
        const oc__input *first = oc__list_is_empty(&tasks->watches) ? NULL : (oc__input *)tasks->watches.next;
        if (first && first->command <= env->retired) {
            deliver_first(env);
        } else if (first || tasks->timed_wait > env->retired) {
            /* One at a time, since an earlier command may come to be watched meanwhile. */
            oc__await(env, env->retired + 1);
            if (tasks->timed_wait) oc__condition_wake_all(&env->changed);
        } else if (tasks->timed_wait) {
            /* Another thread may have retired the command. */
            tasks->timed_wait = 0;
            oc__condition_wake_all(&env->changed);
        } else if (tasks->watcher_stops) {
            break;
        } else {
            oc__condition_wait(&env->changed, &env->lock, OC__FOREVER);
        }
    }
    oc__mutex_unlock(&env->lock);
    return NULL;
}

static oc_status wake_watcher(oc_env *env) {
    oc__condition_wake_all(&env->changed);
    return oc__thread_start(&env->tasks.watcher, watch, env) ? OC_OK : oc__error_thread();
}

void oc__watch(oc_env *env, int64_t command, oc__input *input) {
    oc__link *watches = &env->tasks.watches;
    input->command = command;
    oc__mutex_lock(&env->lock);
    bool waits = command > env->retired && command <= env->submitted;
    if (waits && wake_watcher(env) != OC_OK) {
        oc__await(env, command);
        waits = false;
    }
    if (waits) {
        oc__link *before = watches;
        while (before->previous != watches && ((oc__input *)before->previous)->command > command)
            before = before->previous;
        oc__list_append(before, &input->link);
    }
    oc__outcome outcome = oc__drafted(oc__command_result(env, command));
    oc__mutex_unlock(&env->lock);
    if (!waits) oc__input_deliver(input, outcome);
}

oc_status oc__await_until(oc_env *env, int64_t command, int64_t deadline) {
    if (command > env->tasks.timed_wait) env->tasks.timed_wait = command;
    oc_status status = wake_watcher(env);
    if (status) return status;
    oc__callback_pause();
    while (command > env->retired && oc__condition_wait(&env->changed, &env->lock, deadline)) continue;
    oc__callback_resume();
    return command > env->retired ? OC_ERROR_TIMEOUT : OC_OK;
}

void oc__watcher_stop(oc_env *env) {
    oc__mutex_lock(&env->lock);
    env->tasks.watcher_stops = true;
    oc__condition_wake_all(&env->changed);
    oc__mutex_unlock(&env->lock);
    oc__thread_join(&env->tasks.watcher);
}
