/* Where futures meet OpenCL events: a queue that waits for one, and an event that stands for one. */
#include "runtime/queue.h"

#include <ocius/native.h>

/* Retains the event of a command that is still in flight, and leaves NULL for one that is done. */
static oc_status retain_command(oc_future future, cl_event *event) {
    oc_env *env = future.env;
    *event = NULL;
    oc__mutex_lock(&env->lock);
    oc_status status = oc__command_result(env, future.serial);
    if (!status && future.serial > env->retired) {
        /* Another queue may wait for an event only once its command is on its way. */
        cl_int code = clFlush(env->queue);
        if (code == CL_SUCCESS) code = clRetainEvent(*oc__event_of(env, future.serial));
        if (code == CL_SUCCESS) *event = *oc__event_of(env, future.serial);
        status = oc__check_queue(env, code, "taking a command's event");
    }
    oc__mutex_unlock(&env->lock);
    return status;
}

static bool holds_failure(oc_env *env) {
    oc__mutex_lock(&env->lock);
    bool holds = oc__env_held_failure(env) || env->fault;
    oc__mutex_unlock(&env->lock);
    return holds;
}

/* Within one context the device does the waiting. */
static oc_future wait_on_device(oc_env *env, oc_future future) {
    cl_event awaited = NULL;
    oc_status status = retain_command(future, &awaited);
    if (status) return oc__command_refuse(env, "oc_after", status);
    status = oc__command_begin(env);
    if (!status && awaited) {
        cl_event event = NULL;
        cl_int code = clEnqueueBarrierWithWaitList(env->queue, 1, &awaited, &event);
        status = oc__submit(env, code, event, "clEnqueueBarrierWithWaitList");
    }
    if (awaited) clReleaseEvent(awaited);
    return oc__command_end(env, "oc_after", status);
}

static bool open_gate(oc__task *task) {
    if (task->event) oc__gate_open(task->env, task->event, oc__result_outcome(&task->result));
    return true;
}

static oc_future wait_on_host(oc_env *env, oc_future future) {
    oc__task *task =
        oc__task_create(&(oc__task){ .env = env, .inputs = 1, .action = open_gate, .holds_queue = true }, false);
    if (!task) return oc__command_refuse(env, "oc_after", oc__error_memory());
    cl_event gate = NULL;
    oc_status status = oc__command_begin(env);
    if (!status) status = oc__gate_close(env, &gate);
    oc_future held = oc__command_end(env, "oc_after", status);
    if (status) {
        oc__task_settle(task);
    } else {
        task->event = gate;
        oc__task_follow(task, future);
    }
    oc__task_release(task);
    return held;
}

oc_future oc_after(oc_env *env, oc_future future) {
    if (!env) return oc__command_refuse(NULL, "oc_after", oc__error_null(OC__ENV_HANDLE, "the environment"));
    if (!future.env && !future.serial) return (oc_future){ env, 0 };
    bool is_command = future.env && future.serial >= 0 && future.serial < OC__FIRST_TASK;
    if (is_command && future.env == env) return future;
    /* A gate of the other environment may bring a failure, which only the host can pass on. */
    bool on_device =
        is_command && future.env->context == env->context && !future.env->gates.closed && !holds_failure(future.env);
    return on_device ? wait_on_device(env, future) : wait_on_host(env, future);
}

static bool complete_event(oc__task *task) {
    oc__complete_event(task->event);
    return true;
}

static oc_status make_event(oc_future future, cl_event *event) {
    cl_int code = CL_SUCCESS;
    cl_event made = clCreateUserEvent(future.env->context, &code);
    if (code != CL_SUCCESS) return oc__check(code, "clCreateUserEvent");
    oc_status status = oc__check(clRetainEvent(made), "clRetainEvent");
    if (status) {
        oc__complete_event(made);
        return status;
    }
    oc__task *task =
        oc__task_create(&(oc__task){ .env = future.env, .inputs = 1, .action = complete_event, .event = made }, false);
    if (!task) {
        oc__complete_event(made);
        clReleaseEvent(made);
        return oc__error_memory();
    }
    oc__task_follow(task, future);
    oc__task_release(task);
    *event = made;
    return OC_OK;
}

cl_event oc_native_event(oc_future future) {
    cl_event event = NULL;
    oc_status status = future.env ? OC_OK : oc__error_null(OC__ANY_HANDLE, "the future's environment");
    if (!status && future.serial < OC__FIRST_TASK) status = retain_command(future, &event);
    if (!status && !event) status = make_event(future, &event);
    oc__publish_call(future.env ? &future.env->log : NULL, "oc_native_event", status);
    return event;
}
