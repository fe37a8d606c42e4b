/* Running the user's functions when their futures are ready, and seeing them all out when the environment goes. */
#include "runtime/queue.h"

#include <string.h>

static _Thread_local const oc_env *running_for;

bool oc__in_callback(const oc_env *env) {
    return running_for == env;
}

/* The user has now heard of the failure, so the environment need not keep it. */
static void report(oc_env *env, oc_status status, const char *message) {
    oc__republish(status, message);
    oc__mutex_lock(&env->lock);
    const oc__failure *held = oc__env_held_failure(env);
    if (held && strcmp(held->message, message) == 0) env->unreported.status = OC_OK;
    oc__mutex_unlock(&env->lock);
}

/* With the task lock held, which it releases meanwhile. False if none is due. */
static bool run_next(oc__tasks *tasks) {
    oc__task *task = tasks->first_callback;
    if (!task) return false;
    tasks->first_callback = task->next;
    task->due = false;
    oc__mutex_unlock(&oc__task_lock);

    const oc_env *outer = running_for;
    running_for = task->env;
    if (task->done && task->status) report(task->env, task->status, oc__task_message(task));
    if (task->done) task->done(task->status, task->user);
    oc_future next = task->then ? task->then(task->env, task->user) : (oc_future){ 0 };
    running_for = outer;
    oc__env_disown_failure();

    if (task->then && (next.env || next.serial))
        oc__task_rearm(task, next);
    else
        oc__task_settle(task);
    oc__mutex_lock(&oc__task_lock);
    return true;
}

static void *run_callbacks(void *argument) {
    oc__tasks *tasks = argument;
    oc__mutex_lock(&oc__task_lock);
    while (!tasks->threads_stop)
        if (!run_next(tasks)) oc__condition_wait(&tasks->changed, &oc__task_lock, OC__FOREVER);
    oc__mutex_unlock(&oc__task_lock);
    return NULL;
}

/* The environment may be gone, and have run the callback itself. While this one is still due, it is not. */
static void run_job(void *job) {
    oc__task *task = job;
    oc__mutex_lock(&oc__task_lock);
    while (task->due) run_next(&task->env->tasks);
    oc__task_drop(task);
    oc__mutex_unlock(&oc__task_lock);
}

static bool schedule(oc__task *task) {
    if (task->then && task->status) return true;
    oc__tasks *tasks = &task->env->tasks;
    oc__mutex_lock(&oc__task_lock);
    task->next = NULL;
    task->due = true;
    *(tasks->first_callback ? &tasks->last_callback->next : &tasks->first_callback) = task;
    tasks->last_callback = task;
    if (tasks->executor && !tasks->closing) {
        task->references++;
        tasks->executor_calls++;
        oc__mutex_unlock(&oc__task_lock);
        tasks->executor(run_job, task, tasks->executor_user);
        oc__mutex_lock(&oc__task_lock);
        tasks->executor_calls--;
    }
    oc__condition_wake_all(&tasks->changed);
    oc__mutex_unlock(&oc__task_lock);
    return false;
}

static oc_status check_runner(oc__tasks *tasks) {
    oc_status status = OC_OK;
    oc__mutex_lock(&oc__task_lock);
    if (tasks->closing)
        status = oc__error(OC_ERROR_CANCELLED, "the environment is being destroyed");
    else if (!tasks->executor && !oc__thread_start(&tasks->runner, run_callbacks, tasks))
        status = oc__error(OC_ERROR_MEMORY, "the host cannot start another thread");
    oc__mutex_unlock(&oc__task_lock);
    return status;
}

static oc_future add_callback(oc_future future, oc_then_fn then, oc_done_fn done, void *user, const char *call) {
    oc_env *env = future.env;
    oc_status status = env ? check_runner(&env->tasks) : oc__error_null(OC__ANY_HANDLE, "the future's environment");
    if (!then && !done) status = oc__error(OC_ERROR_INVALID, "the function is NULL");
    const oc__task model = { .env = env, .inputs = 1, .action = schedule, .then = then, .done = done, .user = user };
    oc__task *task = status ? NULL : oc__task_create(&model, true);
    if (task) {
        /* The function hears of it in this thread's stead. */
        if (done && oc__env_collect_owed(env)) oc__task_fail(task, oc_last_status(), oc_last_error());
        oc__task_follow(task, future);
        return oc__task_release(task);
    }
    if (!status) status = oc__error_memory();
    /* A chain that renews itself ends this way, which is no fault. */
    oc_future refused = status == OC_ERROR_CANCELLED ? (oc_future){ env, -(int64_t)oc__republish(status, oc__draft()) }
                                                     : oc__command_refuse(env, call, status);
    if (done) done(status, user);
    return refused;
}

oc_future oc_then(oc_future future, oc_then_fn fn, void *user) {
    return add_callback(future, fn, NULL, user, "oc_then");
}

oc_future oc_on_done(oc_future future, oc_done_fn fn, void *user) {
    return add_callback(future, NULL, fn, user, "oc_on_done");
}

/* A callback that waits holds up the thread that would run the others; an executor may be the very thread that waits.
 */
static bool help(oc_env *env) {
    oc__tasks *tasks = &env->tasks;
    return (oc__in_callback(env) || (tasks->executor && tasks->closing)) && run_next(tasks);
}

bool oc__task_await(oc__task *task, int64_t deadline) {
    oc__mutex_lock(&oc__task_lock);
    for (bool in_time = true; !task->settled && in_time;)
        if (!help(task->env)) in_time = oc__condition_wait(&task->env->tasks.changed, &oc__task_lock, deadline);
    bool settled = task->settled;
    oc__mutex_unlock(&oc__task_lock);
    return settled;
}

void oc__tasks_stop(oc_env *env) {
    oc__tasks *tasks = &env->tasks;
    oc__mutex_lock(&oc__task_lock);
    tasks->closing = true;
    bool any = !oc__list_is_empty(&tasks->pending);
    oc__mutex_unlock(&oc__task_lock);

    /* The queue's gates open in their own time. Only then is it known what else will never come. */
    oc__task *drained = any ? oc__task_create(&(oc__task){ .env = env, .inputs = 1 }, false) : NULL;
    if (drained) {
        oc__mutex_lock(&env->lock);
        oc_future last = { env, env->submitted };
        oc__mutex_unlock(&env->lock);
        oc__task_follow(drained, last);
        oc__task_await(drained, OC__FOREVER);
        oc__task_release(drained);
    }

    oc__mutex_lock(&oc__task_lock);
    while (!oc__list_is_empty(&tasks->pending) || tasks->executor_calls)
        if (!help(env) && !oc__tasks_cancel_one(tasks))
            oc__condition_wait(&tasks->changed, &oc__task_lock, OC__FOREVER);
    tasks->threads_stop = true;
    oc__condition_wake_all(&tasks->changed);
    oc__mutex_unlock(&oc__task_lock);
    oc__thread_join(&tasks->runner);
    oc__thread_join(&tasks->poller);
    oc__watcher_stop(env);
}
