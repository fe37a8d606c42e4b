/* Pinned host memory, which OpenCL gives out only as the mapping of a buffer that was made for the purpose. */
#include "runtime/queue.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct allocation {
    oc__link link;
    oc__pinned pinned;
    size_t size;
} allocation;

cl_int oc__pin(const oc_env *env, size_t bytes, oc__pinned *pinned) {
    cl_int code = CL_SUCCESS;
    pinned->memory = clCreateBuffer(env->context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes, NULL, &code);
    if (code == CL_SUCCESS)
        pinned->bytes = clEnqueueMapBuffer(env->side_queue, pinned->memory, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                           bytes, 0, NULL, NULL, &code);
    if (code != CL_SUCCESS) oc__unpin(env, pinned);
    return code;
}

void oc__unpin(const oc_env *env, oc__pinned *pinned) {
    if (pinned->bytes) {
        /* A driver may never free what is still mapped, so a passing lack of resources is waited out. */
        for (int attempt = 0; attempt < 2; attempt++) {
            if (clEnqueueUnmapMemObject(env->side_queue, pinned->memory, pinned->bytes, 0, NULL, NULL) == CL_SUCCESS)
                break;
            clFinish(env->side_queue);
        }
        clFinish(env->side_queue);
    }
    if (pinned->memory) clReleaseMemObject(pinned->memory);
    *pinned = (oc__pinned){ 0 };
}

static allocation *find(const oc_env *env, const void *address) {
    OC__EACH(allocation, made, &env->memory.pinned) {
        if ((uintptr_t)address - (uintptr_t)made->pinned.bytes < made->size) return made;
    }
    return NULL;
}

bool oc__is_pinned(const oc_env *env, const void *address) {
    return find(env, address) != NULL;
}

static oc_status allocate(oc_env *env, size_t bytes, void **memory) {
    if (bytes > env->device.info.max_buffer)
        return oc__error(OC_ERROR_MEMORY, "%zu bytes are past the %" PRIu64 " that one allocation can have on %s",
                         bytes, env->device.info.max_buffer, env->device.info.name);
    oc__mutex_lock(&env->lock);
    oc_status status = oc__env_side_queue(env);
    oc__mutex_unlock(&env->lock);
    if (status) return status;
    allocation *made = calloc(1, sizeof *made);
    if (!made) return oc__error_memory();
    made->size = bytes ? bytes : 1;
    status = oc__check(oc__pin(env, made->size, &made->pinned), "pinning host memory");
    if (status) {
        free(made);
        return status;
    }
    *memory = made->pinned.bytes;
    oc__mutex_lock(&env->lock);
    oc__list_append(&env->memory.pinned, &made->link);
    env->memory.usage.pinned += made->size;
    oc__mutex_unlock(&env->lock);
    return OC_OK;
}

void *oc_pinned_alloc(oc_env *env, size_t bytes) {
    void *memory = NULL;
    oc_status status = env ? allocate(env, bytes, &memory) : oc__error_null(OC__ENV_HANDLE, "the environment");
    oc__publish_create(env ? &env->log : NULL, OC__ANY_HANDLE, "oc_pinned_alloc", status);
    return memory;
}

static void release(oc_env *env, allocation *made) {
    env->memory.usage.pinned -= made->size;
    oc__unpin(env, &made->pinned);
    oc__list_remove(&made->link);
    free(made);
}

void oc_pinned_free(oc_env *env, void *memory) {
    if (!env || !memory) return;
    oc__finish_unlocked(env);
    oc__mutex_lock(&env->lock);
    oc__await(env, env->submitted);
    allocation *made = find(env, memory);
    if (made && made->pinned.bytes == memory)
        release(env, made);
    else
        oc__publish(&env->log,
                    oc__error(OC_ERROR_INVALID, "oc_pinned_free: this environment's oc_pinned_alloc did not return %p",
                              memory));
    oc__mutex_unlock(&env->lock);
}

void oc__pinned_free_all(oc_env *env) {
    OC__EACH(allocation, made, &env->memory.pinned) release(env, made);
}
