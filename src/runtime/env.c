#include "runtime/env.h"

#include "runtime/layout.h"
#include "runtime/profile.h"

#include <ocius/native.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

_Atomic uint64_t oc__latest_env_id;

oc_env *oc__env_new(const oc_env_desc *desc) {
    oc_env *env = calloc(1, sizeof *env);
    if (!env) return NULL;
    env->id = ++oc__latest_env_id;
    env->log = (oc__log){ desc->log, desc->log_user };
    oc__mutex_init(&env->lock);
    oc__mutex_init(&env->gates.lock);
    oc__condition_init(&env->changed);
    oc__link *lists[] = { &env->buffers, &env->images,      &env->layouts,
                          &env->states,  &env->memory.pool, &env->memory.pinned };
    for (size_t i = 0; i < OC__LENGTH(lists); i++) oc__list_init(lists[i]);
    oc__tasks_init(&env->tasks, desc);
    return env;
}

oc_status oc__env_start(oc_env *env, const oc_env_desc *desc) {
    const cl_context_properties properties[] = { CL_CONTEXT_PLATFORM, (cl_context_properties)env->device.platform, 0 };
    /* It may be a sub-device, which the application is free to release. */
    cl_int code = clRetainDevice(env->device.id);
    env->holds_device = code == CL_SUCCESS;
    oc_status status = oc__check(code, "clRetainDevice");
    if (!status && !env->context) {
        env->context = clCreateContext(properties, 1, &env->device.id, NULL, NULL, &code);
        status = oc__check(code, "clCreateContext");
    }
    if (!status) status = oc__profile_start(env, desc);
    if (status == OC_ERROR_INVALID) return status;
    if (!status && !env->queue) {
        env->queue =
            clCreateCommandQueue(env->context, env->device.id, env->profile ? CL_QUEUE_PROFILING_ENABLE : 0, &code);
        status = oc__check(code, "clCreateCommandQueue");
    }
    if (status)
        oc__draft_write("cannot use %s: %s. OCIUS_DEVICE picks another device.", env->device.info.name, oc__draft());
    oc_env_set_budget(env, desc->memory_budget);
    return status;
}

oc_status oc__env_side_queue(oc_env *env) {
    cl_int code = CL_SUCCESS;
    if (!env->side_queue) env->side_queue = clCreateCommandQueue(env->context, env->device.id, 0, &code);
    return oc__check(code, "clCreateCommandQueue");
}

void oc__env_free(oc_env *env) {
    oc__memory_free(env);
    oc__release_deferred(env);
    oc__text_free(&env->gates.deferred);
    oc__profile_free(env);
    oc__layouts_free(env);
    for (size_t i = 0; i < OC__LENGTH(env->samplers); i++)
        if (env->samplers[i]) clReleaseSampler(env->samplers[i]);
    if (env->side_queue) clReleaseCommandQueue(env->side_queue);
    if (env->queue) clReleaseCommandQueue(env->queue);
    if (env->context) clReleaseContext(env->context);
    if (env->holds_device) clReleaseDevice(env->device.id);
    oc__device_free(&env->device);
    oc__tasks_free(&env->tasks);
    oc__condition_destroy(&env->changed);
    oc__mutex_destroy(&env->gates.lock);
    oc__mutex_destroy(&env->lock);
    free(env);
}

oc_status oc__env_usable(const oc_env *env) {
    if (env->fault == CL_SUCCESS) return OC_OK;
    return oc__error(OC_ERROR_LOST,
                     "the environment is lost: a command faulted on %s with %s (%d). Look for a kernel that reaches "
                     "outside a buffer, then destroy the environment and make a new one.",
                     env->device.info.name, oc__cl_error_name(env->fault), env->fault);
}

void oc__env_leave(oc_env *env) {
    void (*chore)(oc_env *) = env->after_wait;
    oc__release_deferred(env);
    oc__mutex_unlock(&env->lock);
    if (chore) chore(env);
}

oc_status oc_fail(oc_env *env, oc_status status, const char *format, ...) {
    char message[OC__MESSAGE_SIZE];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    if (status == OC_ERROR_NULL_HANDLE)
        oc__draft_null(OC__ANY_HANDLE, message);
    else
        oc__draft_write("%s", message);
    if (status) oc__publish_create(env ? &env->log : NULL, OC__ANY_HANDLE, NULL, status);
    return status;
}

const oc_device_info *oc_env_device(const oc_env *env) {
    static const oc_device_info none = {
        .name = "", .vendor = "", .platform = "", .version = "", .driver_version = "", .extensions = ""
    };
    return env ? &env->device.info : &none;
}

cl_device_id oc_native_device(const oc_env *env) {
    return env ? env->device.id : NULL;
}

cl_context oc_native_context(const oc_env *env) {
    return env ? env->context : NULL;
}

cl_command_queue oc_native_queue(const oc_env *env) {
    return env ? env->queue : NULL;
}
