/* What other libraries keep with an environment, and may know of a buffer. */
#include "runtime/buffer.h"

#include <ocius/extend.h>

#include <stdlib.h>

typedef struct kept_state {
    oc__link link;
    const oc_state_kind *kind;
    max_align_t state[];
} kept_state;

/* `made`, unless NULL, is adopted if there is none of its kind yet. */
static kept_state *find_or_adopt(oc_env *env, const oc_state_kind *kind, kept_state *made) {
    kept_state *found = made;
    oc__mutex_lock(&env->lock);
    OC__EACH(kept_state, kept, &env->states) {
        if (kept->kind == kind) found = kept;
    }
    if (made && found == made) oc__list_append(&env->states, &made->link);
    oc__mutex_unlock(&env->lock);
    return found;
}

static void stop(kept_state *kept) {
    kept->kind->stop(kept->state);
    free(kept);
}

void *oc_env_state(oc_env *env, const oc_state_kind *kind) {
    kept_state *found = find_or_adopt(env, kind, NULL);
    if (found) return found->state;
    kept_state *made = calloc(1, sizeof *made + kind->size);
    if (!made) return NULL;
    made->kind = kind;
    kind->start(made->state, env);
    found = find_or_adopt(env, kind, made);
    if (found != made) stop(made);
    return found->state;
}

void oc__env_stop_states(oc_env *env) {
    OC__EACH(kept_state, kept, &env->states) stop(kept);
    oc__list_init(&env->states);
}

/* Adopted memory may be a part of another buffer, or lie at any address of the host's. */
static void trace_to_root(cl_mem memory, oc_buffer_place *place) {
    const size_t widest_type = 128;
    cl_mem parent = NULL;
    size_t origin = 0;
    void *host = NULL;
    clGetMemObjectInfo(memory, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), &parent, NULL);
    clGetMemObjectInfo(memory, CL_MEM_OFFSET, sizeof origin, &origin, NULL);
    clGetMemObjectInfo(parent ? parent : memory, CL_MEM_HOST_PTR, sizeof host, &host, NULL);
    place->memory = parent ? parent : memory;
    place->position += origin + (uintptr_t)host % widest_type;
}

oc_buffer_place oc_buffer_locate(const oc_buffer *buffer) {
    if (!buffer) return (oc_buffer_place){ 0 };
    oc__mutex_lock(&buffer->env->lock);
    const oc__storage *storage = buffer->storage;
    oc_buffer_place place = { buffer->env,
                              buffer->layout,
                              buffer->element,
                              buffer->offset,
                              storage->block.memory,
                              buffer->offset,
                              storage->shared && !storage->paired };
    if (storage->foreign && !storage->shared) trace_to_root(storage->block.memory, &place);
    oc__mutex_unlock(&buffer->env->lock);
    return place;
}
