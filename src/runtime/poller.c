/*
 * A thread that polls adopted events. Their callbacks will not do: NVIDIA's driver calls them up to 20 ms late, and
 * PoCL never does for an event that fails.
 */
#include "runtime/queue.h"

#include <ocius/native.h>

enum {
    SHORTEST_PAUSE_NS = 20000,
    LONGEST_PAUSE_NS = 1000000
};

/* False if the event is still running. */
static bool deliver_if_done(oc__input *input, bool gives_up) {
    cl_event event = input->event;
    cl_int state = CL_COMPLETE;
    oc_status status = oc__check(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL),
                                 "asking about an adopted event");
    if (!status && state > CL_COMPLETE && !gives_up) return false;
    /* A query is no synchronisation point. */
    if (!status && state == CL_COMPLETE) status = oc__check(clWaitForEvents(1, &event), "waiting for an adopted event");
    if (!status && state != CL_COMPLETE)
        status = oc__error(OC_ERROR_DRIVER, "an adopted event ended with %s (%d)", oc__cl_error_name(state), state);
    clReleaseEvent(event);
    oc__list_remove(&input->link);
    oc__input_deliver(input, oc__drafted(status));
    return true;
}

static void *poll_events(void *argument) {
    oc__tasks *tasks = argument;
    oc__link running;
    oc__list_init(&running);
    int64_t pause = SHORTEST_PAUSE_NS;
    for (bool stops = false; !stops;) {
        oc__mutex_lock(&oc__task_lock);
        if (oc__list_is_empty(&tasks->adopted) && !tasks->threads_stop)
            oc__condition_wait(&tasks->changed, &oc__task_lock,
                               oc__list_is_empty(&running) ? OC__FOREVER : oc__os_now() + pause);
        pause = pause < LONGEST_PAUSE_NS ? pause + pause / 8 : pause;
        OC__EACH(oc__input, input, &tasks->adopted) {
            oc__list_remove(&input->link);
            oc__list_append(&running, &input->link);
            pause = SHORTEST_PAUSE_NS;
        }
        stops = tasks->threads_stop;
        oc__mutex_unlock(&oc__task_lock);
        /* By the time it stops, their tasks have been cancelled. */
        OC__EACH(oc__input, input, &running) deliver_if_done(input, stops);
    }
    return NULL;
}

static oc_status retain_and_flush(cl_event event) {
    cl_command_queue queue = NULL;
    cl_int state = CL_COMPLETE;
    cl_int code = clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    if (code == CL_SUCCESS && state == CL_QUEUED)
        code = clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue), &queue, NULL);
    if (code == CL_SUCCESS && queue) code = clFlush(queue);
    return oc__check(code == CL_SUCCESS ? clRetainEvent(event) : code, "adopting the event");
}

static void poll_for(oc__tasks *tasks, oc__input *input) {
    oc__list_init(&input->link);
    if (deliver_if_done(input, false)) return;
    oc__mutex_lock(&oc__task_lock);
    bool started = oc__thread_start(&tasks->poller, poll_events, tasks);
    if (started) oc__list_append(&tasks->adopted, &input->link);
    oc__condition_wake_all(&tasks->changed);
    oc__mutex_unlock(&oc__task_lock);
    if (started) return;
    clReleaseEvent(input->event);
    oc__input_deliver(input, oc__drafted(oc__error_thread()));
}

oc_future oc_future_adopt(oc_env *env, cl_event event) {
    static const char call[] = "oc_future_adopt";
    if (!env) return oc__command_refuse(NULL, call, oc__error_null(OC__ENV_HANDLE, "the environment"));
    oc_status status = event ? retain_and_flush(event) : oc__error(OC_ERROR_INVALID, "the event is NULL");
    if (status) return oc__command_refuse(env, call, status);
    oc__task *task = oc__task_create(&(oc__task){ .env = env, .inputs = 1 }, true);
    oc__input *input = task ? oc__input_create(task, true) : NULL;
    if (input) {
        input->event = event;
        poll_for(&env->tasks, input);
    } else {
        clReleaseEvent(event);
    }
    return task ? oc__task_release(task) : oc__command_refuse(env, call, oc__error_memory());
}
