/* Creating and destroying an environment: the one place that knows the runtime, the programs and GL together. */
#include "gl/sharing.h"
#include "program/kernel.h"
#include "runtime/adopt.h"
#include "runtime/copiers.h"
#include "runtime/image.h"
#include "runtime/queue.h"

static oc_status choose_device(oc_env *env, const oc_env_desc *desc) {
    oc__device_list list = { 0 };
    oc_status status = oc__devices_find(&list);
    if (!status) status = oc__env_adopt(env, desc, &list);
    if (!status && env->sharing) oc__sharing_mark_devices(env->sharing, &list);
    if (!status) status = oc__device_choose(&list, desc, &env->device);
    oc__devices_free(&list);
    return status;
}

static oc_status start(oc_env *env, const oc_env_desc *desc) {
    oc_status status = OC_OK;
    if (desc->gl_loader || desc->gl_user_loader)
        status = oc__sharing_attach(env, desc);
    else if (desc->interop)
        status = oc__error(OC_ERROR_INVALID, ".interop needs a .gl_loader");
    if (!status) status = choose_device(env, desc);
    if (!status && env->sharing) oc__sharing_prepare_context(env->sharing);
    if (!status) status = oc__env_start(env, desc);
    if (!status) status = oc__programs_start(env, desc);
    if (!status && env->sharing) status = oc__sharing_start(env->sharing);
    return status;
}

oc_env *oc_env_create(const oc_env_desc *desc) {
    static const oc_env_desc defaults;
    if (!desc) desc = &defaults;
    oc_env *env = oc__env_new(desc);
    oc_status status = env ? start(env, desc) : oc__error_memory();
    if (!status) return env;
    oc__publish_create(&(oc__log){ desc->log, desc->log_user }, OC__ENV_HANDLE, "oc_env_create", status);
    oc_env_destroy(env);
    return NULL;
}

void oc_env_destroy(oc_env *env) {
    if (!env) return;
    if (oc__in_callback(env)) {
        oc_fail(env, OC_ERROR_INVALID, "oc_env_destroy: an environment cannot be destroyed from its own callback");
        return;
    }
    oc__tasks_stop(env);
    oc__env_stop_states(env);
    oc__copiers_stop(env);
    /* No other thread is left to hold the lock against. */
    if (env->queue) oc__drain(env);
    if (env->sharing) oc__sharing_begin_closing(env->sharing);
    OC__EACH(oc_buffer, buffer, &env->buffers) oc__buffer_free(buffer);
    OC__EACH(oc_image, image, &env->images) oc__image_free(image);
    if (env->sharing) oc__sharing_free(env->sharing);
    if (env->programs) {
        OC__EACH(oc_kernel, kernel, &env->programs->kernels) oc__kernel_free(kernel);
        oc__programs_free(env);
    }
    if (env->queue) oc__drain(env); /* Giving buffers back to GL may have made more events. */
    oc__env_free(env);
}
