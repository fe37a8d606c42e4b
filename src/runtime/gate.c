#include "runtime/queue.h"

#include <stdio.h>

oc_status oc__gate_close(oc_env *env, cl_event *gate) {
    oc__release_deferred(env);
    cl_int code = CL_SUCCESS;
    *gate = clCreateUserEvent(env->context, &code);
    if (code != CL_SUCCESS) return oc__check(code, "clCreateUserEvent");
    cl_event event = NULL;
    code = clEnqueueBarrierWithWaitList(env->queue, 1, gate, &event);
    if (code == CL_SUCCESS) {
        env->gates.closed++;
        env->gates.latest = env->submitted + 1;
    } else {
        oc__complete_event(*gate);
    }
    return oc__submit(env, code, event, "clEnqueueBarrierWithWaitList");
}

void oc__complete_event(cl_event event) {
    /* Only a lack of resources can fail it, and giving up hangs the queue for good. */
    const unsigned attempts = 100;
    for (unsigned i = 0; i < attempts && clSetUserEventStatus(event, CL_COMPLETE) != CL_SUCCESS; i++)
        oc__os_sleep(1000);
    clReleaseEvent(event);
}

void oc__gate_open(oc_env *env, cl_event gate, oc_status status, const char *message) {
    oc__gates *gates = &env->gates;
    oc__mutex_lock(&gates->lock);
    if (status && !gates->has_failure) {
        gates->failure.status = status;
        snprintf(gates->failure.message, sizeof gates->failure.message, "%s", message);
        gates->has_failure = true;
    }
    gates->closed--;
    oc__mutex_unlock(&gates->lock);
    oc__complete_event(gate);
}

void oc__gates_collect(oc_env *env) {
    oc__gates *gates = &env->gates;
    if (!gates->has_failure) return;
    oc__mutex_lock(&gates->lock);
    if (env->unreported.status == OC_OK) env->unreported = gates->failure;
    gates->has_failure = false;
    oc__mutex_unlock(&gates->lock);
}

typedef struct release {
    cl_mem memory;
    cl_kernel kernel;
} release;

static void release_now(release object) {
    if (object.memory) clReleaseMemObject(object.memory);
    if (object.kernel) clReleaseKernel(object.kernel);
}

void oc__release_deferred(oc_env *env) {
    oc__text *deferred = &env->gates.deferred;
    if (!deferred->length || env->gates.closed) return;
    const release *objects = (void *)deferred->bytes;
    for (size_t i = 0; i < deferred->length / sizeof(release); i++) release_now(objects[i]);
    oc__text_free(deferred);
}

static void release_soon(oc_env *env, release object) {
    oc__release_deferred(env);
    bool defer = env->gates.closed != 0;
    if (defer) oc__text_append(&env->gates.deferred, &object, sizeof object);
    if (!defer || env->gates.deferred.failed) release_now(object);
}

void oc__release_memory(oc_env *env, cl_mem memory) {
    if (memory) release_soon(env, (release){ .memory = memory });
}

void oc__release_kernel(oc_env *env, cl_kernel kernel) {
    if (kernel) release_soon(env, (release){ .kernel = kernel });
}
