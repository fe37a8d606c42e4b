/* Building a program without making a kernel of it. */
#include "program/program.h"

#include <ocius/program.h>

static oc_status visit_kernels(const oc__program *program, oc_kernel_visitor visit, void *user) {
    size_t count = 0;
    const oc__declaration *all = oc__signatures_all(&program->signatures, &count);
    bool failed = false;
    for (size_t i = 0; i < count && !failed; i++) {
        if (all[i].kind != OC__KERNEL) continue;
        const char *name = oc__program_kernel_name(program, &all[i]);
        oc__text signature = { 0 };
        oc__text_print(&signature, "kernel void %s(", name);
        oc__signatures_describe_all(&program->signatures, &all[i + 1], oc__signatures_arity(all, count, i), &signature);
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
    oc_status status = env ? build(env, desc, visit, user) : oc__error_null(OC__ENV_HANDLE, "the environment");
    return oc__publish_call(env ? &env->log : NULL, "oc_program_build", status);
}
