/*
 * A task is a future that lives on the host: it waits for its inputs, then acts, then settles and tells the tasks that
 * wait for it. Inputs cross environments, so one lock guards all tasks. No driver or user code runs under it, and it is
 * taken after an environment's lock. Call these functions with neither held, unless they say otherwise.
 */
#ifndef OCIUS_RUNTIME_TASK_H
#define OCIUS_RUNTIME_TASK_H

#include "runtime/error.h"
#include "runtime/list.h"
#include "runtime/os.h"

#include <ocius/env.h>
#include <ocius/future.h>

/* Serials from here on are tasks'; those below are commands'. */
#define OC__FIRST_TASK (INT64_C(1) << 62)

enum {
    OC__MOST_RUNNERS = 64
};

typedef struct oc__task oc__task;

/* An outcome that owns its message. */
typedef struct oc__result {
    oc_status status;
    char *message;
    uint64_t id;
} oc__result;

/* Only a failure is kept, and only the first. */
void oc__result_keep(oc__result *result, oc__outcome outcome);
oc__outcome oc__result_outcome(const oc__result *result);

/* Runs when the inputs are in, and must lead to oc__task_settle() or oc__task_rearm(). True: settle it now. */
typedef bool (*oc__action)(oc__task *task);

struct oc__task {
    oc__link link; /* In its environment's `pending`, until it settles. */
    oc_env *env;
    int64_t serial; /* 0 if no future names it. */
    size_t references;
    size_t inputs;         /* Still awaited. */
    size_t outside_inputs; /* Those that may never come: adopted events, and other environments' tasks. */
    bool ignores_outside;
    bool holds_queue;
    bool due; /* Its callback waits to be run. */
    bool settled;
    oc__result result; /* The first failure among the inputs. */
    oc__link followers;
    oc__task *next; /* In a list of tasks whose turn has come. */

    oc__action action;
    oc_then_fn then;
    oc_done_fn done;
    void *user;
    cl_event event;
    int descriptor;
};

/* One input of `task`, in the list of the task or the thread that will deliver it. */
typedef struct oc__input {
    oc__link link;
    oc__task *task;
    bool outside;
    oc__result result; /* A failure that was known before it was due. */
    int64_t command;   /* What the watcher waits for. */
    cl_event event;    /* What the poller asks about. */
} oc__input;

typedef struct oc__tasks {
    oc__condition changed;
    oc__link pending;
    int64_t made;
    struct oc__failed_task *failed; /* A ring of the latest failures; a task that is nowhere has succeeded... */
    size_t failures;
    int64_t forgotten; /* ...unless its serial is this or lower. */
    bool closing;

    oc__task *first_callback; /* Due, and not yet started. */
    oc__task *last_callback;
    size_t executor_calls;
    oc_executor executor;
    void *executor_user;
    /* One runs at a time. Another takes over while a callback waits for something that may need a later one. */
    oc__thread runners[OC__MOST_RUNNERS];
    size_t runner_count;
    size_t idle_runners;
    size_t running_callbacks;

    oc__link adopted; /* Inputs that the poller has not yet picked up. */
    oc__thread poller;
    bool threads_stop;

    oc__link watches;   /* Inputs, by command. These four go with the environment's lock. */
    int64_t timed_wait; /* The latest command that a wait with a time limit has asked about. */
    oc__thread watcher;
    bool watcher_stops;
} oc__tasks;

extern oc__mutex oc__task_lock;

void oc__tasks_init(oc__tasks *tasks, const oc_env_desc *desc);
/* Sees every task of the environment to its end, and joins the threads. */
void oc__tasks_stop(oc_env *env);
void oc__tasks_free(oc__tasks *tasks);

/* `model` gives the environment, the number of inputs and the action. The caller gets a reference; NULL: no memory. */
oc__task *oc__task_create(const oc__task *model, bool named);
/* Drops a reference, and returns the task's future. */
oc_future oc__task_release(oc__task *task);
/* The same with the task lock held. */
void oc__task_drop(oc__task *task);

/* Makes `future` one of the inputs. Whatever goes wrong arrives as that input's failure. */
void oc__task_follow(oc__task *task, oc_future future);
/* An input to deliver later. If there is no memory, delivers that failure and returns NULL. */
oc__input *oc__input_create(oc__task *task, bool outside);
/* Frees the input. */
void oc__input_deliver(oc__input *input, oc__outcome outcome);
/* After its action, the task waits for one more input and then settles. */
void oc__task_rearm(oc__task *task, oc_future future);
void oc__task_settle(oc__task *task);
/* With the task lock held, which it may release: stops waiting for inputs that come from outside. False if none does.
 */
bool oc__tasks_cancel_one(oc__tasks *tasks);

/* Whether the task with this serial has settled. One that never was counts as settled. */
bool oc__task_is_done(oc_env *env, int64_t serial);
/* Its outcome, with the message in the draft; OC_ERROR_TIMEOUT past the deadline. */
oc__outcome oc__task_wait(oc_env *env, int64_t serial, int64_t deadline);

/* watcher.c: delivers the input when the command is done. */
void oc__watch(oc_env *env, int64_t command, oc__input *input);
/* With the environment's lock held: oc__await(), or OC_ERROR_TIMEOUT past the deadline. */
oc_status oc__await_until(oc_env *env, int64_t command, int64_t deadline);
void oc__watcher_stop(oc_env *env);

/* callbacks.c: false if the task has not settled by the deadline. */
bool oc__task_await(oc__task *task, int64_t deadline);
/* Whether this thread is inside one of the environment's callbacks. */
bool oc__in_callback(const oc_env *env);
/* Around a wait for something that a later callback may bring about. They may have an environment's lock. */
void oc__callback_pause(void);
void oc__callback_resume(void);

#endif
