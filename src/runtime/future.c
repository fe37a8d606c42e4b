#include "runtime/future.h"

/* A full ring drops this many events at once: asking a driver about each would cost a tenth of a launch. */
enum {
    RETIRE_BATCH = 256
};

static cl_event *slot(oc_env *env, int64_t serial) {
    return &env->ring[(uint64_t)serial % OC__RING_SIZE];
}

static void find_fault(oc_env *env) {
    for (int64_t serial = env->retired + 1; serial <= env->submitted && !env->fault; serial++) {
        cl_int state = CL_COMPLETE;
        env->fault = clGetEventInfo(*slot(env, serial), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
        if (state < 0) env->fault = state;
    }
}

void oc__retire(oc_env *env, int64_t serial) {
    while (env->retired < serial) {
        cl_event *events = slot(env, env->retired + 1);
        int64_t count = env->ring + OC__RING_SIZE - events;
        if (count > serial - env->retired) count = serial - env->retired;
        /* For all of them, since some drivers go on to run the commands after a failed one. */
        int64_t skipped = env->device.quirks.faults_spread ? count - 1 : 0;
        cl_int code = clWaitForEvents((cl_uint)(count - skipped), events + skipped);
        if (code != CL_SUCCESS) find_fault(env);
        if (!env->fault) env->fault = code;
        for (int64_t i = 0; i < count; i++) clReleaseEvent(events[i]);
        env->retired += count;
    }
}

void oc__await(oc_env *env, int64_t serial) {
    if (serial <= env->retired) return;
    cl_event event = *slot(env, serial);
    if (clRetainEvent(event) == CL_SUCCESS) {
        oc__mutex_unlock(&env->lock);
        clWaitForEvents(1, &event);
        clReleaseEvent(event);
        oc__mutex_lock(&env->lock);
    }
    oc__retire(env, serial);
}

void oc__await_start(oc_env *env, int64_t serial) {
    const unsigned poll_us = 200;
    const unsigned patience_us = 100000;
    for (unsigned waited = 0; serial > env->retired; waited += poll_us) {
        cl_int state = CL_COMPLETE;
        clFlush(env->queue);
        clGetEventInfo(*slot(env, serial), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
        if (state <= CL_RUNNING || (state == CL_QUEUED && waited >= patience_us)) return;
        oc__mutex_unlock(&env->lock);
        oc__os_sleep(poll_us);
        oc__mutex_lock(&env->lock);
    }
}

oc_status oc__check_queue(oc_env *env, cl_int code, const char *call) {
    if (code == CL_SUCCESS) return OC_OK;
    find_fault(env);
    return env->fault ? oc__env_usable(env) : oc__check(code, call);
}

oc_status oc__submit(oc_env *env, cl_int code, cl_event event, const char *call) {
    if (code != CL_SUCCESS) return oc__check_queue(env, code, call);
    if (env->submitted - env->retired == OC__RING_SIZE) oc__retire(env, env->retired + RETIRE_BATCH);
    *slot(env, ++env->submitted) = event;
    return OC_OK;
}

oc_status oc__drain(oc_env *env) {
    cl_int code = clFinish(env->queue);
    oc__retire(env, env->submitted);
    return env->fault ? oc__env_usable(env) : oc__check(code, "clFinish");
}

static oc_status wait_locked(oc_env *env, int64_t serial) {
    if (serial > env->submitted || serial < -OC_ERROR_LOST)
        return oc__publish(&env->log, oc__error(OC_ERROR_INVALID, "oc_wait: this environment made no such future"));
    oc__await(env, serial);
    oc_status status = oc__env_report(env);
    if (status || serial >= 0) return status;
    status = (oc_status)-serial;
    return oc__publish(&env->log, oc__error(status,
                                            "oc_wait: this command never ran: it was refused with %s, which "
                                            "has been reported",
                                            oc_status_name(status)));
}

static oc_status refuse_null(const char *what) {
    oc_status status = oc__env_report(NULL);
    return status ? status : oc__publish(NULL, oc__error_null(OC__ENV_HANDLE, what));
}

oc_status oc_wait(oc_future future) {
    oc_env *env = future.env;
    if (!env) return refuse_null("oc_wait: the future's environment");
    oc__mutex_lock(&env->lock);
    oc_status status = wait_locked(env, future.serial);
    oc__env_leave(env);
    return status;
}

oc_status oc_finish(oc_env *env) {
    if (!env) return refuse_null("oc_finish: the environment");
    /* For commands without a future, such as the user's own on the native queue. A fault shows in the wait. */
    clFinish(env->queue);
    oc__mutex_lock(&env->lock);
    oc_status status = wait_locked(env, env->submitted);
    oc__env_leave(env);
    return status;
}

oc_future oc_future_failed(oc_env *env) {
    if (oc_last_status() == OC_OK) oc_fail(env, OC_ERROR_INVALID, "oc_future_failed: call oc_fail first");
    if (env) oc__mutex_lock(&env->lock);
    oc__env_keep_failure(env);
    if (env) oc__mutex_unlock(&env->lock);
    return (oc_future){ env, -(int64_t)oc_last_status() };
}
