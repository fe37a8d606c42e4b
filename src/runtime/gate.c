#include "runtime/queue.h"

#include <stdio.h>
#include <string.h>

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

bool oc__gates_pending(oc_env *env) {
    return !oc__poll(env, env->gates.latest);
}

bool oc__gates_wait_out(oc_env *env) {
    bool waited = false;
    for (; oc__gates_pending(env); waited = true) oc__await(env, env->gates.latest);
    return waited;
}

void oc__complete_event(cl_event event) {
    /* Only a lack of resources can fail it, and giving up hangs the queue for good. */
    const unsigned attempts = 100;
    for (unsigned i = 0; i < attempts && clSetUserEventStatus(event, CL_COMPLETE) != CL_SUCCESS; i++)
        oc__os_sleep(1000);
    clReleaseEvent(event);
}

void oc__gate_open(oc_env *env, cl_event gate, oc__outcome outcome) {
    oc__gates *gates = &env->gates;
    oc__mutex_lock(&gates->lock);
    if (outcome.status && !gates->has_failure) {
        gates->failure.status = outcome.status;
        gates->failure.id = outcome.id;
        gates->failure.inherited = true;
        snprintf(gates->failure.message, sizeof gates->failure.message, "%s", outcome.message);
        gates->has_failure = true;
    }
    gates->failures += outcome.status != OC_OK;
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
    int64_t gate;
} release;

static void release_now(release object) {
    if (object.memory) clReleaseMemObject(object.memory);
    if (object.kernel) clReleaseKernel(object.kernel);
}

void oc__release_deferred(oc_env *env) {
    oc__text *deferred = &env->gates.deferred;
    release *objects = (void *)deferred->bytes;
    size_t count = deferred->length / sizeof(release);
    size_t done = 0;
    while (done < count && (!env->gates.closed || oc__poll(env, objects[done].gate))) release_now(objects[done++]);
    if (!done) return;
    memmove(objects, objects + done, (count - done) * sizeof(release));
    deferred->length -= done * sizeof(release);
}

static void release_soon(oc_env *env, release object) {
    oc__release_deferred(env);
    bool defer = env->gates.closed != 0;
    object.gate = env->gates.latest;
    if (defer) oc__text_append(&env->gates.deferred, &object, sizeof object);
    if (!defer || env->gates.deferred.failed) release_now(object);
}

void oc__release_memory(oc_env *env, cl_mem memory) {
    if (memory) release_soon(env, (release){ .memory = memory });
}

void oc__release_kernel(oc_env *env, cl_kernel kernel) {
    if (kernel) release_soon(env, (release){ .kernel = kernel });
}
