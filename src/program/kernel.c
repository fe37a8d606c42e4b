#include "program/kernel.h"

#include "program/reload.h"

#include <ocius/native.h>

#include <stdlib.h>
#include <string.h>

static oc_status find_signature(oc__entry *entry, const char *name, const oc__declaration **head) {
    const oc__program *program = entry->program;
    size_t count = 0;
    const oc__declaration *all = oc__signatures_all(&program->signatures, &count);
    oc__text names = { 0 };
    size_t matches = 0;
    for (size_t i = 0; i < count; i++) {
        if (all[i].kind != OC__KERNEL) continue;
        const char *candidate = oc__program_kernel_name(program, &all[i]);
        oc__text_print(&names, "%s%s", names.length ? ", " : "", candidate);
        if ((name && strcmp(name, candidate) != 0) || matches++) continue;
        *head = &all[i];
        entry->name = candidate;
        entry->parameters = &all[i + 1];
        entry->parameter_count = oc__signatures_arity(all, count, i);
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

#define QUERY(entry, name, field)                                                                                      \
    clGetKernelWorkGroupInfo((entry)->handle, (entry)->program->env->device.id, name, sizeof(entry)->field,            \
                             &(entry)->field, NULL)

oc_status oc__entry_open(oc__entry *entry, oc__program *program, const char *name) {
    *entry = (oc__entry){ .program = program };
    const oc__declaration *head = NULL;
    oc_status status = find_signature(entry, name, &head);
    if (status) return status;
    entry->bindings = calloc(entry->parameter_count + 1, sizeof(oc__binding));
    if (!entry->bindings) return oc__error_memory();

    cl_int code = CL_SUCCESS;
    entry->handle = clCreateKernel(program->handle, oc__signatures_string(&program->signatures, head->name), &code);
    if (code != CL_SUCCESS) return oc__check(code, "clCreateKernel");
    code = QUERY(entry, CL_KERNEL_WORK_GROUP_SIZE, max_group);
    if (code == CL_SUCCESS) code = QUERY(entry, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, required_group);
    if (code == CL_SUCCESS) code = QUERY(entry, CL_KERNEL_LOCAL_MEM_SIZE, own_local_memory);
    return oc__check(code, "clGetKernelWorkGroupInfo");
}

void oc__entry_close(oc__entry *entry) {
    if (!entry->program) return;
    oc__release_kernel(entry->program->env, entry->handle);
    oc__program_release(entry->program);
    for (size_t i = 0; entry->bindings && i < entry->parameter_count; i++) oc__text_free(&entry->bindings[i].mismatch);
    free(entry->bindings);
    *entry = (oc__entry){ 0 };
}

oc_status oc__entry_set(oc__entry *entry, size_t index, size_t size, const void *value, const uint64_t identity[2]) {
    oc__binding *binding = &entry->bindings[index];
    if (identity && binding->known && memcmp(binding->value, identity, sizeof binding->value) == 0) return OC_OK;
    cl_int code = clSetKernelArg(entry->handle, (cl_uint)index, size, value);
    binding->known = identity && code == CL_SUCCESS;
    if (binding->known) memcpy(binding->value, identity, sizeof binding->value);
    return oc__check(code, "clSetKernelArg");
}

static oc_status instantiate(oc_kernel *kernel, oc__program *program, const oc_kernel_desc *desc) {
    oc_status status = oc__entry_open(&kernel->own, program, desc->name);
    if (status) return status;
    kernel->uses = calloc(kernel->own.parameter_count + 1, sizeof(oc__use));
    kernel->placements = calloc(kernel->own.parameter_count + 1, sizeof(oc__placement));
    return kernel->uses && kernel->placements ? oc__origin_keep(kernel, desc) : oc__error_memory();
}

static oc_status create(oc_env *env, const oc_kernel_desc *desc, oc_kernel **created) {
    oc__mutex_lock(&env->lock);
    oc_status status = oc__env_usable(env);
    oc__mutex_unlock(&env->lock);
    if (status) return status;
    oc_kernel *kernel = calloc(1, sizeof *kernel);
    if (!kernel) return oc__error_memory();
    kernel->env = env;
    oc__program *program = NULL;
    status = oc__program_acquire(env, desc, &program);

    oc__mutex_lock(&env->lock);
    oc__list_append(&env->programs->kernels, &kernel->link);
    if (!status) status = instantiate(kernel, program, desc);
    if (status)
        oc__kernel_free(kernel);
    else
        *created = kernel;
    oc__mutex_unlock(&env->lock);
    return status;
}

oc_kernel *oc_kernel_create(oc_env *env, const oc_kernel_desc *desc) {
    oc_kernel *kernel = NULL;
    oc_status status = env ? create(env, desc, &kernel) : oc__error_null(OC__ENV_HANDLE, "the environment");
    oc__publish_create(env ? &env->log : NULL, OC__KERNEL_HANDLE, "oc_kernel_create", status);
    return kernel;
}

void oc__kernel_free(oc_kernel *kernel) {
    oc__entry_close(&kernel->wrapper);
    oc__entry_close(&kernel->own);
    oc__origin_release(kernel->origin);
    oc__list_remove(&kernel->link);
    free(kernel->uses);
    free(kernel->placements);
    free(kernel);
}

void oc_kernel_destroy(oc_kernel *kernel) {
    if (!kernel) return;
    oc_env *env = kernel->env;
    oc__mutex_lock(&env->programs->reloading);
    oc__mutex_lock(&env->lock);
    oc__kernel_free(kernel);
    oc__mutex_unlock(&env->lock);
    oc__mutex_unlock(&env->programs->reloading);
}

size_t oc_kernel_max_group(const oc_kernel *kernel) {
    if (!kernel) return 0;
    oc__mutex_lock(&kernel->env->lock);
    size_t max_group = kernel->own.max_group;
    oc__mutex_unlock(&kernel->env->lock);
    return max_group;
}

cl_program oc_native_program(const oc_kernel *kernel) {
    if (!kernel) return NULL;
    oc__mutex_lock(&kernel->env->lock);
    cl_program handle = kernel->own.program->handle;
    oc__mutex_unlock(&kernel->env->lock);
    return handle;
}
