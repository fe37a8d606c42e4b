#include "runtime/queue.h"

#include "runtime/profile.h"

enum {
    /* A full ring drops this many events at once: asking a driver about each would cost a tenth of a launch. */
    RETIRE_BATCH = 256,
    /* One call may enqueue several commands, and should not have to wait for room with the lock held. */
    HEADROOM = 64
};

static void find_fault(oc_env *env) {
    for (int64_t serial = env->retired + 1; serial <= env->submitted && !env->fault; serial++) {
        cl_int state = CL_COMPLETE;
        env->fault =
            clGetEventInfo(*oc__event_of(env, serial), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
        if (state < 0) env->fault = state;
    }
}

/* The wait itself may have failed, with the commands still running on memory that the caller is about to get back. */
static void after_failed_wait(oc_env *env, cl_int code) {
    bool finished = clFinish(env->queue) == CL_SUCCESS;
    find_fault(env);
    if (!env->fault && (!finished || code == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)) env->fault = code;
}

void oc__retire(oc_env *env, int64_t serial) {
    while (env->retired < serial) {
        cl_event *events = oc__event_of(env, env->retired + 1);
        int64_t count = env->ring + OC__RING_SIZE - events;
        if (count > serial - env->retired) count = serial - env->retired;
        /* For all of them, since some drivers go on to run the commands after a failed one. */
        int64_t skipped = env->device.quirks.faults_spread ? count - 1 : 0;
        cl_int code = clWaitForEvents((cl_uint)(count - skipped), events + skipped);
        if (code != CL_SUCCESS) after_failed_wait(env, code);
        if (env->profile) oc__profile_retire(env, env->retired + 1, count);
        for (int64_t i = 0; i < count; i++) clReleaseEvent(events[i]);
        env->retired += count;
    }
}

void oc__await(oc_env *env, int64_t serial) {
    if (serial <= env->retired) return;
    cl_event event = *oc__event_of(env, serial);
    if (clRetainEvent(event) == CL_SUCCESS) {
        bool gated = env->gates.closed;
        oc__mutex_unlock(&env->lock);
        if (gated) oc__callback_pause();
        clWaitForEvents(1, &event);
        if (gated) oc__callback_resume();
        clReleaseEvent(event);
        oc__mutex_lock(&env->lock);
    }
    oc__retire(env, serial);
}

void oc__await_idle(oc_env *env) {
    oc__await(env, env->submitted);
    oc__gates_wait_out(env);
}

/* A query that fails counts as done, so that the wait that follows finds out why. */
static cl_int state_of(oc_env *env, int64_t serial) {
    cl_int state = CL_COMPLETE;
    clFlush(env->queue);
    clGetEventInfo(*oc__event_of(env, serial), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    return state;
}

bool oc__poll(oc_env *env, int64_t serial) {
    /* A query is no synchronisation point, but the wait in retiring is. */
    if (serial > env->retired && state_of(env, serial) <= CL_COMPLETE) oc__retire(env, serial);
    return serial <= env->retired;
}

void oc__await_start(oc_env *env, int64_t serial) {
    const unsigned poll_us = 200;
    const unsigned patience_us = 100000;
    for (unsigned waited = 0; serial > env->retired; waited += poll_us) {
        cl_int state = state_of(env, serial);
        if (state <= CL_RUNNING || (state == CL_QUEUED && (waited >= patience_us || env->gates.closed))) return;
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
    *oc__event_of(env, ++env->submitted) = event;
    return OC_OK;
}

oc_status oc__command_result(const oc_env *env, int64_t serial) {
    if (serial > env->submitted || serial < -OC_ERROR_UNSUPPORTED)
        return oc__error(OC_ERROR_INVALID, "this environment made no such future");
    if (serial >= 0) return oc__env_usable(env);
    return oc__error(-serial, "this command never ran: it was refused with %s, which has been reported",
                     oc_status_name((oc_status)-serial));
}

cl_int oc__finish_unlocked(oc_env *env) {
    bool gated = env->gates.closed;
    if (gated) oc__callback_pause();
    cl_int code = clFinish(env->queue);
    if (gated) oc__callback_resume();
    return code;
}

oc_status oc__drain(oc_env *env) {
    cl_int code = clFinish(env->queue);
    oc__retire(env, env->submitted);
    return env->fault ? oc__env_usable(env) : oc__check(code, "clFinish");
}

oc_status oc__command_begin(oc_env *env) {
    oc__mutex_lock(&env->lock);
    while (env->submitted - env->retired >= OC__RING_SIZE - HEADROOM) oc__await(env, env->retired + RETIRE_BATCH);
    return oc__env_usable(env);
}

oc_future oc__command_end(oc_env *env, const char *call, oc_status status) {
    oc_future future = { env, env->submitted };
    oc__mutex_unlock(&env->lock);
    return status ? oc__command_refuse(env, call, status) : future;
}

oc_future oc__command_refuse(oc_env *env, const char *call, oc_status status) {
    if (call) oc__draft_write("%s: %s", call, oc__draft());
    oc__publish(env ? &env->log : NULL, status);
    return oc_future_failed(env);
}

oc_future oc_future_failed(oc_env *env) {
    if (oc_last_status() == OC_OK) oc_fail(env, OC_ERROR_INVALID, "oc_future_failed: call oc_fail first");
    if (env) oc__mutex_lock(&env->lock);
    oc__env_keep_failure(env);
    if (env) oc__mutex_unlock(&env->lock);
    return (oc_future){ env, -(int64_t)oc_last_status() };
}
