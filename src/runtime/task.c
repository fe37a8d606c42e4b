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
    oc__result result;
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
    for (size_t i = 0; tasks->failed && i < FAILURES_KEPT; i++) free(tasks->failed[i].result.message);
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
    free(task->result.message);
    free(task);
}

oc_future oc__task_release(oc__task *task) {
    oc_future future = { task->env, task->serial };
    oc__mutex_lock(&oc__task_lock);
    oc__task_drop(task);
    oc__mutex_unlock(&oc__task_lock);
    return future;
}

void oc__result_keep(oc__result *result, oc__outcome outcome) {
    if (!outcome.status || result->status) return;
    size_t size = strlen(outcome.message) + 1;
    *result = (oc__result){ outcome.status, malloc(size), outcome.id };
    if (result->message) memcpy(result->message, outcome.message, size);
}

oc__outcome oc__result_outcome(const oc__result *result) {
    static const char lost[] = "the host ran out of memory while it passed a failure on";
    return (oc__outcome){ result->status, result->message ? result->message : lost, result->id };
}

/* Inputs that come after the task's turn, as with oc_any, are ignored. */
static void arrive(oc__task *task, oc__outcome outcome, oc__task **due) {
    if (!task->inputs) return;
    oc__result_keep(&task->result, outcome);
    if (--task->inputs) return;
    task->next = *due;
    *due = task;
}

static void consume(oc__input *input, oc__outcome outcome, oc__task **due) {
    oc__task *task = input->task;
    task->outside_inputs -= input->outside;
    if (!input->outside || !task->ignores_outside)
        arrive(task, input->result.status ? oc__result_outcome(&input->result) : outcome, due);
    oc__task_drop(task);
    free(input->result.message);
    free(input);
}

static void remember_failure(oc__tasks *tasks, const oc__task *task) {
    if (!tasks->failed) tasks->failed = calloc(FAILURES_KEPT, sizeof *tasks->failed);
    oc__failed_task *slot = tasks->failed ? &tasks->failed[tasks->failures++ % FAILURES_KEPT] : NULL;
    int64_t lost = slot ? slot->serial : task->serial;
    if (lost > tasks->forgotten) tasks->forgotten = lost;
    if (!slot) return;
    free(slot->result.message);
    *slot = (oc__failed_task){ .serial = task->serial };
    oc__result_keep(&slot->result, oc__result_outcome(&task->result));
}

static void settle(oc__task *task, oc__task **due) {
    oc__tasks *tasks = &task->env->tasks;
    if (task->result.status && task->serial) remember_failure(tasks, task);
    task->settled = true;
    oc__list_remove(&task->link);
    OC__EACH(oc__input, input, &task->followers) consume(input, oc__result_outcome(&task->result), due);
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

static void deliver_at_once(oc__task *task, oc__outcome outcome) {
    oc__task *due = NULL;
    oc__mutex_lock(&oc__task_lock);
    arrive(task, outcome, &due);
    run_and_unlock(due);
}

oc__input *oc__input_create(oc__task *task, bool outside) {
    oc__input *input = calloc(1, sizeof *input);
    if (!input) {
        deliver_at_once(task, oc__drafted(oc__error_memory()));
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

void oc__input_deliver(oc__input *input, oc__outcome outcome) {
    oc__task *due = NULL;
    oc__mutex_lock(&oc__task_lock);
    consume(input, outcome, &due);
    run_and_unlock(due);
}

/* From both ends, since callers mostly follow the newest or the oldest. */
static oc__task *find_pending(const oc__tasks *tasks, int64_t serial) {
    const oc__link *head = &tasks->pending;
    for (oc__link *old = head->next, *new = head->previous; old != head; old = old->next, new = new->previous) {
        oc__task *older = (oc__task *)old;
        oc__task *newer = (oc__task *)new;
        if (older->serial >= serial) return older->serial == serial ? older : NULL;
        if (newer->serial && newer->serial <= serial) return newer->serial == serial ? newer : NULL;
    }
    return NULL;
}

bool oc__task_is_done(oc_env *env, int64_t serial) {
    oc__mutex_lock(&oc__task_lock);
    bool done = !find_pending(&env->tasks, serial);
    oc__mutex_unlock(&oc__task_lock);
    return done;
}

static oc__outcome past_outcome(const oc__tasks *tasks, int64_t serial) {
    if (serial - OC__FIRST_TASK >= tasks->made)
        return oc__drafted(oc__error(OC_ERROR_INVALID, "this environment made no such future"));
    for (size_t i = 0; i < tasks->failures && i < FAILURES_KEPT; i++)
        if (tasks->failed[i].serial == serial) return oc__result_outcome(&tasks->failed[i].result);
    if (serial > tasks->forgotten) return oc__drafted(OC_OK);
    return oc__drafted(oc__error(OC_ERROR_INVALID, "the future's result is no longer known: over %d have failed since",
                                 FAILURES_KEPT));
}

oc__outcome oc__task_wait(oc_env *env, int64_t serial, int64_t deadline) {
    oc__mutex_lock(&oc__task_lock);
    oc__task *task = find_pending(&env->tasks, serial);
    if (task) task->references++;
    oc__mutex_unlock(&oc__task_lock);
    bool done = !task || oc__task_await(task, deadline);

    oc__mutex_lock(&oc__task_lock);
    oc__outcome outcome = { .status = OC_ERROR_TIMEOUT };
    if (done) outcome = task ? oc__result_outcome(&task->result) : past_outcome(&env->tasks, serial);
    if (done && outcome.status) oc__draft_write("%s", outcome.message);
    outcome.message = oc__draft();
    if (task) oc__task_drop(task);
    oc__mutex_unlock(&oc__task_lock);
    return outcome;
}

static void follow_task(oc__input *input, oc__tasks *tasks, int64_t serial) {
    oc__task *due = NULL;
    oc__mutex_lock(&oc__task_lock);
    oc__task *source = find_pending(tasks, serial);
    if (source)
        oc__list_append(&source->followers, &input->link);
    else
        consume(input, past_outcome(tasks, serial), &due);
    run_and_unlock(due);
}

static oc__outcome outcome_without_env(int64_t serial) {
    if (serial >= 0 || serial < -OC_ERROR_UNSUPPORTED)
        return oc__drafted(serial ? oc__error(OC_ERROR_INVALID, "the future has no environment") : OC_OK);
    oc__draft_null(OC__ANY_HANDLE, "the future's environment");
    return oc__drafted((oc_status)-serial);
}

void oc__task_follow(oc__task *task, oc_future future) {
    bool is_task = future.env && future.serial >= OC__FIRST_TASK;
    oc__input *input = oc__input_create(task, is_task && future.env != task->env);
    if (!input) return;
    /* What a refused command left undone must not pass down a chain as a result. */
    if (future.env) {
        oc__mutex_lock(&future.env->lock);
        const oc__failure *held = oc__env_held_failure(future.env);
        if (held) oc__result_keep(&input->result, oc__outcome_of(held));
        oc__mutex_unlock(&future.env->lock);
    }
    oc__result_keep(&input->result, oc__owed_unheard(future.env));
    if (!future.env)
        oc__input_deliver(input, outcome_without_env(future.serial));
    else if (is_task)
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
        if (!task->inputs || !task->outside_inputs || task->ignores_outside || task->holds_queue) continue;
        /* Its other inputs may use memory that whoever follows it is about to free. */
        oc__task *due = NULL;
        task->ignores_outside = true;
        task->inputs = task->inputs > task->outside_inputs ? task->inputs - task->outside_inputs + 1 : 1;
        arrive(task,
               oc__drafted(oc__error(OC_ERROR_CANCELLED, "the environment was destroyed before the future was ready")),
               &due);
        run_and_unlock(due);
        oc__mutex_lock(&oc__task_lock);
        return true;
    }
    return false;
}

/* NOLINTEND(clang-analyzer-unix.Malloc) */
