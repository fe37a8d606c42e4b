#include "program/kernel.h"

#include <ocius/native.h>

#include <stdlib.h>
#include <string.h>

static const char *name_in_source(const oc__program *program, const oc__declaration *head) {
    const char *name = oc__signatures_string(&program->signatures, head->name);
    const char *prefix = program->env->device.quirks.builtin_name_prefix;
    return prefix && strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : name;
}

static oc_status find_signature(oc_kernel *kernel, const char *name, const oc__declaration **head) {
    const oc__program *program = kernel->program;
    size_t count = 0;
    const oc__declaration *all = oc__signatures_all(&program->signatures, &count);
    oc__text names = { 0 };
    size_t matches = 0;
    for (size_t i = 0; i < count; i++) {
        if (all[i].kind != OC__KERNEL) continue;
        const char *candidate = name_in_source(program, &all[i]);
        oc__text_print(&names, "%s%s", names.length ? ", " : "", candidate);
        if ((name && strcmp(name, candidate) != 0) || matches++) continue;
        *head = &all[i];
        kernel->name = candidate;
        kernel->parameters = &all[i + 1];
        for (size_t j = i + 1; j < count && all[j].kind != OC__KERNEL; j++) kernel->parameter_count++;
    }
    if (matches != 1 && name)
        oc__draft_write("%s has no kernel named '%s'. It has: %s", program->source.name.bytes, name,
                        oc__text_string(&names));
    else if (matches != 1)
        oc__draft_write("%s has several kernels, so give a .name: %s", program->source.name.bytes,
                        oc__text_string(&names));
    oc__text_free(&names);
    return matches == 1 ? OC_OK : OC_ERROR_BUILD;
}

#define QUERY(kernel, name, field)                                                                                     \
    clGetKernelWorkGroupInfo((kernel)->handle, (kernel)->env->device.id, name, sizeof(kernel)->field,                  \
                             &(kernel)->field, NULL)

static oc_status instantiate(oc_kernel *kernel, const char *name) {
    const oc__declaration *head = NULL;
    oc_status status = find_signature(kernel, name, &head);
    if (status) return status;
    kernel->bindings = calloc(kernel->parameter_count + 1, sizeof(oc__binding));
    kernel->to_take = calloc(kernel->parameter_count + 1, sizeof(oc_buffer *));
    if (!kernel->bindings || !kernel->to_take) return oc__error_memory();

    cl_int code = CL_SUCCESS;
    kernel->handle =
        clCreateKernel(kernel->program->handle, oc__signatures_string(&kernel->program->signatures, head->name), &code);
    if (code != CL_SUCCESS) return oc__check(code, "clCreateKernel");
    code = QUERY(kernel, CL_KERNEL_WORK_GROUP_SIZE, max_group);
    if (code == CL_SUCCESS) code = QUERY(kernel, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, required_group);
    if (code == CL_SUCCESS) code = QUERY(kernel, CL_KERNEL_LOCAL_MEM_SIZE, own_local_memory);
    return oc__check(code, "clGetKernelWorkGroupInfo");
}

static oc_status create(oc_env *env, const oc_kernel_desc *desc, oc_kernel **created) {
    oc__mutex_lock(&env->lock);
    oc_status status = oc__env_usable(env);
    oc__mutex_unlock(&env->lock);
    if (status) return status;
    oc_kernel *kernel = calloc(1, sizeof *kernel);
    if (!kernel) return oc__error_memory();
    kernel->env = env;
    status = oc__program_acquire(env, desc, &kernel->program);

    oc__mutex_lock(&env->lock);
    oc__list_append(&env->programs->kernels, &kernel->link);
    if (!status) status = instantiate(kernel, desc->name);
    if (status)
        oc__kernel_free(kernel);
    else
        *created = kernel;
    oc__mutex_unlock(&env->lock);
    return status;
}

oc_kernel *oc_kernel_create(oc_env *env, const oc_kernel_desc *desc) {
    if (!env) {
        oc__publish_create(NULL, OC__KERNEL_HANDLE,
                           oc__error_null(OC__ENV_HANDLE, "oc_kernel_create: the environment"));
        return NULL;
    }
    oc_kernel *kernel = NULL;
    oc_status status = create(env, desc, &kernel);
    if (status)
        oc__publish_create(&env->log, OC__KERNEL_HANDLE, oc__error(status, "oc_kernel_create: %s", oc__draft()));
    return kernel;
}

void oc__kernel_free(oc_kernel *kernel) {
    if (kernel->handle) clReleaseKernel(kernel->handle);
    if (kernel->program) oc__program_release(kernel->program);
    oc__list_remove(&kernel->link);
    for (size_t i = 0; kernel->bindings && i < kernel->parameter_count; i++)
        oc__text_free(&kernel->bindings[i].mismatch);
    free(kernel->bindings);
    free(kernel->to_take);
    free(kernel);
}

void oc_kernel_destroy(oc_kernel *kernel) {
    if (!kernel) return;
    oc_env *env = kernel->env;
    oc__mutex_lock(&env->lock);
    oc__kernel_free(kernel);
    oc__mutex_unlock(&env->lock);
}

size_t oc_kernel_max_group(const oc_kernel *kernel) {
    return kernel ? kernel->max_group : 0;
}

cl_program oc_native_program(const oc_kernel *kernel) {
    return kernel ? kernel->program->handle : NULL;
}
