/* Building a program without making a kernel of it. */
#include "program/program.h"

#include <ocius/program.h>

#include <string.h>

static const char *name_in_source(const oc__program *program, const oc__declaration *head) {
    const char *name = oc__signatures_string(&program->signatures, head->name);
    const char *prefix = program->env->device.quirks.builtin_name_prefix;
    return prefix && strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : name;
}

static oc_status visit_kernels(const oc__program *program, oc_kernel_visitor visit, void *user) {
    size_t count = 0;
    const oc__declaration *all = oc__signatures_all(&program->signatures, &count);
    bool failed = false;
    for (size_t i = 0; i < count && !failed; i++) {
        if (all[i].kind != OC__KERNEL) continue;
        const char *name = name_in_source(program, &all[i]);
        oc__text signature = { 0 };
        oc__text_print(&signature, "kernel void %s(", name);
        for (size_t j = i + 1; j < count && all[j].kind != OC__KERNEL; j++) {
            if (j > i + 1) oc__text_print(&signature, ", ");
            oc__signatures_describe(&program->signatures, &all[j], &signature);
        }
        oc__text_print(&signature, ")");
        failed = signature.failed;
        if (!failed) visit(&(oc_kernel_info){ name, signature.bytes }, user);
        oc__text_free(&signature);
    }
    return failed ? oc__error_memory() : OC_OK;
}

static oc_status build(oc_env *env, const oc_kernel_desc *desc, oc_kernel_visitor visit, void *user) {
    oc__mutex_lock(&env->lock);
    oc_status status = oc__env_usable(env);
    oc__mutex_unlock(&env->lock);
    oc__program *program = NULL;
    if (!status) status = oc__program_acquire(env, desc, &program);
    if (status) return status;
    if (visit) status = visit_kernels(program, visit, user);
    oc__mutex_lock(&env->lock);
    oc__program_release(program);
    oc__mutex_unlock(&env->lock);
    return status;
}

oc_status oc_program_build(oc_env *env, const oc_kernel_desc *desc, oc_kernel_visitor visit, void *user) {
    if (!env) return oc__publish(NULL, oc__error_null(OC__ENV_HANDLE, "oc_program_build: the environment"));
    oc_status status = build(env, desc, visit, user);
    return status ? oc__publish(&env->log, oc__error(status, "oc_program_build: %s", oc__draft())) : OC_OK;
}
