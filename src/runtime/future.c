/* Waiting for futures, and combining them. */
#include "runtime/queue.h"

#include <string.h>

/* A zeroed future is ready. Any other without an environment comes of a NULL handle. */
static oc_status wait_without_env(oc_future future, const char *call) {
    oc_status status = oc__env_report(NULL);
    if (status || !future.serial) return status;
    return oc__publish_call(NULL, call, oc__error_null(OC__ENV_HANDLE, "the environment"));
}

static oc_status time_out(void) {
    return oc__republish(OC_ERROR_TIMEOUT, "oc_wait_for: the future is not ready yet");
}

/* With the lock held, which it releases. */
static oc_status wait_for_command(oc_env *env, int64_t serial, int64_t deadline) {
    oc_status status = OC_OK;
    if (serial <= env->submitted && deadline == OC__FOREVER)
        oc__await(env, serial);
    else if (serial <= env->submitted)
        status = oc__await_until(env, serial, deadline);
    status = status == OC_ERROR_TIMEOUT ? time_out() : oc__publish_call(&env->log, "oc_wait_for", status);
    if (!status) status = oc__env_report(env);
    if (!status) status = oc__publish_call(&env->log, "oc_wait", oc__command_result(env, serial));
    oc__env_leave(env);
    return status;
}

static oc_status wait_until(oc_future future, int64_t deadline) {
    oc_env *env = future.env;
    if (!env) return wait_without_env(future, "oc_wait");
    if (future.serial < OC__FIRST_TASK) {
        oc__mutex_lock(&env->lock);
        return wait_for_command(env, future.serial, deadline);
    }
    oc__outcome outcome = oc__task_wait(env, future.serial, deadline);
    if (outcome.status == OC_ERROR_TIMEOUT && !oc__task_is_done(env, future.serial)) return time_out();
    if (outcome.status == OC_ERROR_TIMEOUT) outcome = oc__task_wait(env, future.serial, OC__FOREVER);
    oc__mutex_lock(&env->lock);
    oc_status status = oc__env_report(env);
    if (!status && outcome.status) status = oc__hear(outcome);
    oc__env_leave(env);
    return status;
}

oc_status oc_wait(oc_future future) {
    return wait_until(future, OC__FOREVER);
}

bool oc_ready(oc_future future) {
    oc_env *env = future.env;
    if (!env) return true;
    if (future.serial >= OC__FIRST_TASK) return oc__task_is_done(env, future.serial);
    oc__mutex_lock(&env->lock);
    bool ready = future.serial > env->submitted || oc__poll(env, future.serial);
    oc__mutex_unlock(&env->lock);
    return ready;
}

oc_status oc_wait_for(oc_future future, double seconds) {
    if (oc_ready(future)) return oc_wait(future);
    return seconds > 0 ? wait_until(future, oc__os_deadline(seconds)) : time_out();
}

oc_status oc_finish(oc_env *env) {
    if (!env) return wait_without_env((oc_future){ NULL, -OC_ERROR_NULL_HANDLE }, "oc_finish");
    cl_int code = oc__finish_unlocked(env);
    oc__mutex_lock(&env->lock);
    oc_status status = wait_for_command(env, env->submitted, OC__FOREVER);
    return status ? status : oc__publish_call(&env->log, "oc_finish", oc__check(code, "clFinish"));
}

static oc_future combine(const oc_future *futures, size_t count, size_t needed, const char *call) {
    if (!futures || !count) return oc__command_refuse(NULL, call, oc__error(OC_ERROR_INVALID, "it is given no future"));
    oc_env *env = NULL;
    for (size_t i = 0; i < count && !env; i++) env = futures[i].env;
    if (!env) {
        size_t chosen = 0;
        while (chosen + 1 < needed && !futures[chosen].serial) chosen++;
        return futures[chosen];
    }
    oc__task *task = oc__task_create(&(oc__task){ .env = env, .inputs = needed }, true);
    if (!task) return oc__command_refuse(env, call, oc__error_memory());
    for (size_t i = 0; i < count; i++) oc__task_follow(task, futures[i]);
    return oc__task_release(task);
}

oc_future oc_all(const oc_future *futures, size_t count) {
    return combine(futures, count, count, "oc_all");
}

oc_future oc_any(const oc_future *futures, size_t count) {
    return combine(futures, count, 1, "oc_any");
}

static bool raise_flag(oc__task *task) {
    oc__os_flag_raise(task->descriptor);
    return true;
}

int oc_future_descriptor(oc_future future) {
    int ends[2] = { -1, -1 };
    int error = oc__os_flag_create(ends);
    oc_status status = error ? oc__error(OC_ERROR_MEMORY, "there is no descriptor: %s", strerror(error)) : OC_OK;
    if (!status && oc_ready(future)) {
        oc__os_flag_raise(ends[1]);
    } else if (!status) {
        oc__task *task = oc__task_create(
            &(oc__task){ .env = future.env, .inputs = 1, .action = raise_flag, .descriptor = ends[1] }, false);
        if (task) oc__task_follow(task, future);
        if (task) oc__task_release(task);
        for (size_t i = 0; i < 2 && !task; i++) oc__os_close_descriptor(ends[i]);
        if (!task) status = oc__error_memory();
    }
    return oc__publish_call(future.env ? &future.env->log : NULL, "oc_future_descriptor", status) ? -1 : ends[0];
}
