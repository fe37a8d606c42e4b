/* Running the user's functions when their futures are ready, and seeing them all out when the environment goes. */
#include "runtime/queue.h"

static _Thread_local const oc_env *running_for;
static _Thread_local oc__tasks *runner_of;

bool oc__in_callback(const oc_env *env) {
    return running_for == env;
}

/* The task is due, so no other thread touches its result. */
static bool fails_first(oc__task *task) {
    oc__mutex_lock(&task->env->lock);
    const oc__failure *held = oc__env_held_failure(task->env);
    if (held) oc__result_keep(&task->result, oc__outcome_of(held));
    oc__mutex_unlock(&task->env->lock);
    return held != NULL;
}

static void call(oc__task *task) {
    const oc_env *outer = running_for;
    oc__debt debt;
    oc__debt_set_aside(&debt);
    running_for = task->env;
    oc_future next = { 0 };
    if (task->done && task->result.status) oc__hear(oc__result_outcome(&task->result));
    if (task->done)
        task->done(task->result.status, task->user);
    else if (!fails_first(task))
        next = task->then(task->env, task->user);
    running_for = outer;
    if (task->then) oc__result_keep(&task->result, oc__owed_collect(task->env));
    if (next.env || next.serial)
        oc__task_rearm(task, next);
    else
        oc__task_settle(task);
    oc__debt_restore(&debt);
}

/* With the task lock held, which it releases meanwhile. Afterwards the environment may be gone. */
static void run(oc__task *task) {
    oc__tasks *tasks = &task->env->tasks;
    oc__task *before = NULL;
    for (oc__task *each = tasks->first_callback; each != task; each = each->next) before = each;
    *(before ? &before->next : &tasks->first_callback) = task->next;
    if (!task->next) tasks->last_callback = before;
    task->due = false;
    oc__mutex_unlock(&oc__task_lock);
    call(task);
    oc__mutex_lock(&oc__task_lock);
}

static void *run_callbacks(void *argument) {
    oc__tasks *tasks = runner_of = argument;
    oc__mutex_lock(&oc__task_lock);
    while (!tasks->threads_stop) {
        if (!tasks->first_callback || tasks->running_callbacks) {
            oc__condition_wait(&tasks->changed, &oc__task_lock, OC__FOREVER);
            continue;
        }
        tasks->idle_runners--;
        tasks->running_callbacks++;
        run(tasks->first_callback);
        tasks->running_callbacks--;
        tasks->idle_runners++;
    }
    oc__mutex_unlock(&oc__task_lock);
    return NULL;
}

static bool add_runner(oc__tasks *tasks) {
    if (tasks->runner_count == OC__MOST_RUNNERS ||
        !oc__thread_start(&tasks->runners[tasks->runner_count], run_callbacks, tasks))
        return false;
    tasks->runner_count++;
    tasks->idle_runners++;
    return true;
}

void oc__callback_pause(void) {
    if (!runner_of) return;
    oc__mutex_lock(&oc__task_lock);
    runner_of->running_callbacks--;
    if (!runner_of->idle_runners) add_runner(runner_of);
    oc__condition_wake_all(&runner_of->changed);
    oc__mutex_unlock(&oc__task_lock);
}

void oc__callback_resume(void) {
    if (!runner_of) return;
    oc__mutex_lock(&oc__task_lock);
    runner_of->running_callbacks++;
    oc__mutex_unlock(&oc__task_lock);
}

/* The environment may be gone, and have run the callback itself. While this one is still due, it is not. */
static void run_job(void *job) {
    oc__task *task = job;
    oc__mutex_lock(&oc__task_lock);
    if (task->due) run(task);
    oc__task_drop(task);
    oc__mutex_unlock(&oc__task_lock);
}

static bool schedule(oc__task *task) {
    if (task->then && task->result.status) return true;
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

/* `*closing` says whether the environment is being destroyed. */
static oc_status require_runner(oc__tasks *tasks, bool *closing) {
    oc__mutex_lock(&oc__task_lock);
    *closing = tasks->closing;
    bool has_one = tasks->executor || tasks->runner_count || add_runner(tasks);
    oc__mutex_unlock(&oc__task_lock);
    return has_one ? OC_OK : oc__error_thread();
}

static oc_future add_callback(oc_future future, oc_then_fn then, oc_done_fn done, void *user, const char *call_name) {
    oc_env *env = future.env;
    bool closing = false;
    oc_status status =
        env ? require_runner(&env->tasks, &closing) : oc__error_null(OC__ANY_HANDLE, "the future's environment");
    if (!then && !done) status = oc__error(OC_ERROR_INVALID, "the function is NULL");
    const oc__task model = { .env = env, .inputs = 1, .action = schedule, .then = then, .done = done, .user = user };
    oc__task *task = status ? NULL : oc__task_create(&model, true);
    if (task) {
        /* An oc_on_done function hears of a failure in this thread's stead. */
        if (done) oc__result_keep(&task->result, oc__owed_collect(env));
        /* A chain that renews itself ends this way. */
        if (closing)
            oc__result_keep(&task->result,
                            (oc__outcome){ OC_ERROR_CANCELLED, "the environment is being destroyed", 0 });
        oc__task_follow(task, future);
        return oc__task_release(task);
    }
    if (!status) status = oc__error_memory();
    if (!done) return oc__command_refuse(env, call_name, status);
    /* The function may free what the future uses, so it is called here and now, but no sooner than it would be. */
    status = oc_wait(future);
    done(status, user);
    return (oc_future){ env, -(int64_t)status };
}

oc_future oc_then(oc_future future, oc_then_fn fn, void *user) {
    return add_callback(future, fn, NULL, user, "oc_then");
}

oc_future oc_on_done(oc_future future, oc_done_fn fn, void *user) {
    return add_callback(future, NULL, fn, user, "oc_on_done");
}

/* The executor may be the very thread that is destroying the environment. */
static bool help(oc__tasks *tasks) {
    if (!tasks->executor || !tasks->closing || !tasks->first_callback) return false;
    run(tasks->first_callback);
    return true;
}

bool oc__task_await(oc__task *task, int64_t deadline) {
    oc__callback_pause();
    oc__mutex_lock(&oc__task_lock);
    for (bool in_time = true; !task->settled && in_time;)
        if (!help(&task->env->tasks)) in_time = oc__condition_wait(&task->env->tasks.changed, &oc__task_lock, deadline);
    bool settled = task->settled;
    oc__mutex_unlock(&oc__task_lock);
    oc__callback_resume();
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
        if (!help(tasks) && !oc__tasks_cancel_one(tasks))
            oc__condition_wait(&tasks->changed, &oc__task_lock, OC__FOREVER);
    tasks->threads_stop = true;
    oc__condition_wake_all(&tasks->changed);
    oc__mutex_unlock(&oc__task_lock);
    for (size_t i = 0; i < OC__MOST_RUNNERS; i++) oc__thread_join(&tasks->runners[i]);
    oc__thread_join(&tasks->poller);
    oc__watcher_stop(env);
}
