#include "runtime/queue.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct idle_block {
    oc__link link;
    oc__block block;
} idle_block;

static void leave_pool(oc_env *env, idle_block *idle) {
    env->memory.usage.pooled -= idle->block.charged;
    oc__list_remove(&idle->link);
    free(idle);
}

static void trim_to(oc_env *env, uint64_t kept) {
    OC__EACH(idle_block, idle, &env->memory.pool) {
        if (env->memory.usage.pooled <= kept) return;
        oc__release_memory(env, idle->block.memory);
        leave_pool(env, idle);
    }
}

static uint64_t room(const oc_memory_usage *usage) {
    return usage->budget > usage->used ? usage->budget - usage->used : 0;
}

oc_status oc__memory_charge(oc_env *env, size_t bytes) {
    oc_memory_usage *usage = &env->memory.usage;
    if (bytes > room(usage))
        return oc__error(OC_ERROR_MEMORY,
                         "%zu more bytes do not fit on %s: %" PRIu64 " are in use, and %s %" PRIu64
                         ". Destroy some buffers, or ask for less.",
                         bytes, env->device.info.name, usage->used,
                         usage->budget == env->device.info.memory ? "the device has" : "the memory budget is",
                         usage->budget);
    usage->used += bytes;
    if (usage->used > usage->peak) usage->peak = usage->used;
    trim_to(env, room(usage));
    return OC_OK;
}

void oc__memory_refund(oc_env *env, size_t bytes) {
    env->memory.usage.used -= bytes;
}

/*
 * A driver that allocates at first use would report a lack of memory from some later launch. On the side queue, since
 * NVIDIA's driver crashes on a migration that has had to wait for a user event.
 */
static cl_int make_resident(oc_env *env, size_t bytes, oc__make_fn make, const void *what, cl_mem *memory) {
    cl_int code = CL_SUCCESS;
    *memory = make(env, bytes, what, &code);
    if (code != CL_SUCCESS || env->device.info.shares_host_memory) return code;
    code = clEnqueueMigrateMemObjects(env->side_queue, 1, memory, 0, 0, NULL, NULL);
    if (code == CL_SUCCESS) code = clFinish(env->side_queue);
    if (code != CL_SUCCESS) oc__release_memory(env, *memory);
    return code;
}

oc_status oc__block_make(oc_env *env, size_t bytes, oc__make_fn make, const void *what, oc__block *block) {
    uint64_t peak = env->memory.usage.peak;
    oc_status status = env->device.info.shares_host_memory ? OC_OK : oc__env_side_queue(env);
    if (!status) status = oc__memory_charge(env, bytes);
    if (status) return status;
    cl_mem memory = NULL;
    cl_int code = make_resident(env, bytes, make, what, &memory);
    if (code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_RESOURCES) {
        /* The pool, and destroyed buffers that commands still use, hold memory that can be had. */
        trim_to(env, 0);
        if (!env->gates.closed) oc__drain(env);
        code = make_resident(env, bytes, make, what, &memory);
    }
    if (code == CL_SUCCESS) {
        *block = (oc__block){ .memory = memory, .charged = bytes };
        return OC_OK;
    }
    oc__memory_refund(env, bytes);
    env->memory.usage.peak = peak;
    return oc__check_queue(env, code == CL_OUT_OF_RESOURCES ? CL_MEM_OBJECT_ALLOCATION_FAILURE : code,
                           "allocating device memory");
}

static cl_mem make_buffer(oc_env *env, size_t bytes, const void *data, cl_int *code) {
    return clCreateBuffer(env->context, CL_MEM_READ_WRITE | (data ? CL_MEM_COPY_HOST_PTR : 0), bytes, (void *)data,
                          code);
}

oc_status oc__block_allocate(oc_env *env, size_t bytes, const void *data, oc__block *block) {
    return oc__block_make(env, bytes, make_buffer, data, block);
}

/* Sixteen sizes to each doubling, so that requests that vary a little share blocks, and none wastes over a 16th. */
static size_t size_class(size_t bytes) {
    size_t step = 256;
    while (step * 32 <= bytes) step *= 2;
    return (bytes + step - 1) / step * step;
}

oc_status oc__block_from_pool(oc_env *env, size_t bytes, oc__block *block) {
    size_t size = size_class(bytes);
    if (size > env->device.info.max_buffer || size > room(&env->memory.usage)) size = bytes;
    for (oc__link *link = env->memory.pool.previous; link != &env->memory.pool; link = link->previous) {
        idle_block *idle = (idle_block *)link;
        if (idle->block.charged != size) continue;
        *block = idle->block;
        leave_pool(env, idle);
        return oc__memory_charge(env, size); /* Pooled memory is within the budget, so this holds. */
    }
    oc_status status = oc__block_allocate(env, size, NULL, block);
    block->pooled = !status;
    return status;
}

void oc__block_free(oc_env *env, oc__block *block) {
    oc_memory_usage *usage = &env->memory.usage;
    oc__memory_refund(env, block->charged);
    /* The queue is in order, so the next user comes after the last. */
    idle_block *idle = block->pooled ? malloc(sizeof *idle) : NULL;
    if (idle) {
        idle->block = *block;
        oc__list_append(&env->memory.pool, &idle->link);
        usage->pooled += block->charged;
        /* Sizes that are never asked for again must not pile up: other programs need the device too. */
        trim_to(env, usage->peak < room(usage) / 2 ? 2 * usage->peak : room(usage));
    } else {
        oc__release_memory(env, block->memory);
    }
    *block = (oc__block){ 0 };
}

void oc__memory_free(oc_env *env) {
    trim_to(env, 0);
    oc__pinned_free_all(env);
}

oc_memory_usage oc_env_memory(oc_env *env) {
    if (!env) return (oc_memory_usage){ 0 };
    oc__mutex_lock(&env->lock);
    oc_memory_usage usage = env->memory.usage;
    oc__mutex_unlock(&env->lock);
    return usage;
}

void oc_env_set_budget(oc_env *env, uint64_t bytes) {
    if (!env) return;
    oc__mutex_lock(&env->lock);
    env->memory.usage.budget = bytes ? bytes : env->device.info.memory;
    trim_to(env, room(&env->memory.usage));
    oc__mutex_unlock(&env->lock);
}

uint64_t oc_env_trim(oc_env *env) {
    if (!env) return 0;
    oc__mutex_lock(&env->lock);
    uint64_t pooled = env->memory.usage.pooled;
    trim_to(env, 0);
    oc__mutex_unlock(&env->lock);
    return pooled;
}
