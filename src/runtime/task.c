#include "runtime/task.h"

#include "runtime/env.h"

#include <stdlib.h>
#include <string.h>

/* NOLINTBEGIN(clang-analyzer-unix.Malloc): it cannot count references, and takes every drop for the last. */

enum {
    FAILURES_KEPT = 1024
};

typedef struct oc__failed_task {
    int64_t serial;
    oc_status status;
    char *message;
} oc__failed_task;

oc__mutex oc__task_lock = OC__MUTEX_INITIALIZER;

void oc__tasks_init(oc__tasks *tasks, const oc_env_desc *desc) {
    *tasks = (oc__tasks){ .executor = desc->executor, .executor_user = desc->executor_user };
    oc__condition_init(&tasks->changed);
    oc__list_init(&tasks->pending);
    oc__list_init(&tasks->watches);
    oc__list_init(&tasks->adopted);
}

void oc__tasks_free(oc__tasks *tasks) {
    for (size_t i = 0; tasks->failed && i < FAILURES_KEPT; i++) free(tasks->failed[i].message);
    free(tasks->failed);
    oc__condition_destroy(&tasks->changed);
}

oc__task *oc__task_create(const oc__task *model, bool named) {
    oc__task *task = malloc(sizeof *task);
    if (!task) return NULL;
    *task = *model;
    task->references = 2; /* The caller's, and one until it settles. */
    oc__list_init(&task->followers);
    oc__tasks *tasks = &task->env->tasks;
    oc__mutex_lock(&oc__task_lock);
    if (named) task->serial = OC__FIRST_TASK + tasks->made++;
    oc__list_append(&tasks->pending, &task->link);
    oc__mutex_unlock(&oc__task_lock);
    return task;
}

void oc__task_drop(oc__task *task) {
    if (--task->references) return;
    free(task->message);
    free(task);
}

oc_future oc__task_release(oc__task *task) {
    oc_future future = { task->env, task->serial };
    oc__mutex_lock(&oc__task_lock);
    oc__task_drop(task);
    oc__mutex_unlock(&oc__task_lock);
    return future;
}

static char *copy_of(const char *message) {
    size_t size = strlen(message) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, message, size) : NULL;
}

static void mark_failed(oc__task *task, oc_status status, const char *message) {
    if (!status || task->status || !task->inputs) return;
    task->status = status;
    task->message = copy_of(message);
}

void oc__task_fail(oc__task *task, oc_status status, const char *message) {
    oc__mutex_lock(&oc__task_lock);
    mark_failed(task, status, message);
    oc__mutex_unlock(&oc__task_lock);
}

/* Inputs that come after the task's turn, as with oc_any, are ignored. */
static void arrive(oc__task *task, oc_status status, const char *message, oc__task **due) {
    mark_failed(task, status, message);
    if (!task->inputs || --task->inputs) return;
    task->next = *due;
    *due = task;
}

static void consume(oc__input *input, oc_status status, const char *message, oc__task **due) {
    input->task->outside_inputs -= input->outside;
    arrive(input->task, status, message, due);
    oc__task_drop(input->task);
    free(input);
}

static void remember_failure(oc__tasks *tasks, const oc__task *task) {
    if (!tasks->failed) tasks->failed = calloc(FAILURES_KEPT, sizeof *tasks->failed);
    oc__failed_task *slot = tasks->failed ? &tasks->failed[tasks->failures++ % FAILURES_KEPT] : NULL;
    int64_t lost = slot ? slot->serial : task->serial;
    if (lost > tasks->forgotten) tasks->forgotten = lost;
    if (!slot) return;
    free(slot->message);
    *slot = (oc__failed_task){ task->serial, task->status, copy_of(oc__task_message(task)) };
}

static void settle(oc__task *task, oc__task **due) {
    oc__tasks *tasks = &task->env->tasks;
    if (task->status && task->serial) remember_failure(tasks, task);
    task->settled = true;
    oc__list_remove(&task->link);
    OC__EACH(oc__input, input, &task->followers) consume(input, task->status, oc__task_message(task), due);
    oc__condition_wake_all(&tasks->changed);
    oc__task_drop(task);
}

/* A loop and not a recursion, so that a chain may be of any length. Releases the lock. */
static void run_and_unlock(oc__task *due) {
    while (due) {
        oc__task *task = due;
        due = task->next;
        bool done = true;
        if (task->action) {
            oc__mutex_unlock(&oc__task_lock);
            done = task->action(task);
            oc__mutex_lock(&oc__task_lock);
        }
        if (done) settle(task, &due);
    }
    oc__mutex_unlock(&oc__task_lock);
}

void oc__task_settle(oc__task *task) {
    oc__task *due = NULL;
    oc__mutex_lock(&oc__task_lock);
    settle(task, &due);
    run_and_unlock(due);
}

static void deliver_at_once(oc__task *task, oc_status status, const char *message) {
    oc__task *due = NULL;
    oc__mutex_lock(&oc__task_lock);
    arrive(task, status, message, &due);
    run_and_unlock(due);
}

oc__input *oc__input_create(oc__task *task, bool outside) {
    oc__input *input = calloc(1, sizeof *input);
    if (!input) {
        deliver_at_once(task, oc__error_memory(), "the host is out of memory");
        return NULL;
    }
    *input = (oc__input){ .task = task, .outside = outside };
    oc__mutex_lock(&oc__task_lock);
    task->references++;
    task->outside_inputs += outside;
    if (outside && !task->settled) oc__condition_wake_all(&task->env->tasks.changed);
    oc__mutex_unlock(&oc__task_lock);
    return input;
}

void oc__input_deliver(oc__input *input, oc_status status, const char *message) {
    oc__task *due = NULL;
    oc__mutex_lock(&oc__task_lock);
    consume(input, status, message, &due);
    run_and_unlock(due);
}

/* Newest first, since that is what callers mostly follow. */
static oc__task *find_pending(const oc__tasks *tasks, int64_t serial) {
    for (oc__link *link = tasks->pending.previous; link != &tasks->pending; link = link->previous) {
        oc__task *task = (oc__task *)link;
        if (task->serial && task->serial <= serial) return task->serial == serial ? task : NULL;
    }
    return NULL;
}

bool oc__task_is_done(oc_env *env, int64_t serial) {
    oc__mutex_lock(&oc__task_lock);
    bool done = !find_pending(&env->tasks, serial);
    oc__mutex_unlock(&oc__task_lock);
    return done;
}

static oc_status past_result(const oc__tasks *tasks, int64_t serial) {
    if (serial - OC__FIRST_TASK >= tasks->made)
        return oc__error(OC_ERROR_INVALID, "this environment made no such future");
    for (size_t i = 0; i < tasks->failures && i < FAILURES_KEPT; i++) {
        const oc__failed_task *failed = &tasks->failed[i];
        if (failed->serial == serial)
            return oc__error(failed->status, "%s", failed->message ? failed->message : oc_status_name(failed->status));
    }
    if (serial > tasks->forgotten) return OC_OK;
    return oc__error(OC_ERROR_INVALID, "the future's result is no longer known: over %d have failed since",
                     FAILURES_KEPT);
}

static void follow_task(oc__input *input, oc__tasks *tasks, int64_t serial) {
    oc__task *due = NULL;
    oc__mutex_lock(&oc__task_lock);
    oc__task *source = find_pending(tasks, serial);
    if (source)
        oc__list_append(&source->followers, &input->link);
    else
        consume(input, past_result(tasks, serial), oc__draft(), &due);
    run_and_unlock(due);
}

void oc__task_follow(oc__task *task, oc_future future) {
    oc__input *input = oc__input_create(task, future.env != task->env);
    if (!input) return;
    if (!future.env)
        oc__input_deliver(input, oc__error_null(OC__ANY_HANDLE, "the future's environment"), oc__draft());
    else if (future.serial >= OC__FIRST_TASK)
        follow_task(input, &future.env->tasks, future.serial);
    else
        oc__watch(future.env, future.serial, input);
}

void oc__task_rearm(oc__task *task, oc_future future) {
    oc__mutex_lock(&oc__task_lock);
    task->inputs = 1;
    task->action = NULL;
    task->references++;
    oc__mutex_unlock(&oc__task_lock);
    oc__task_follow(task, future);
    oc__task_release(task);
}

bool oc__tasks_cancel_one(oc__tasks *tasks) {
    OC__EACH(oc__task, task, &tasks->pending) {
        if (!task->inputs || !task->outside_inputs || task->holds_queue) continue;
        oc__task *due = NULL;
        task->inputs = 1;
        arrive(task, OC_ERROR_CANCELLED, "the environment was destroyed before the future was ready", &due);
        run_and_unlock(due);
        oc__mutex_lock(&oc__task_lock);
        return true;
    }
    return false;
}

/* NOLINTEND(clang-analyzer-unix.Malloc) */
