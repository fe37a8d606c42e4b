#include "runtime/storage.h"

#include "runtime/buffer.h"

#include <stdlib.h>

oc__storage *oc__storage_new(oc_env *env, size_t bytes) {
    oc__storage *storage = malloc(sizeof *storage);
    if (storage) *storage = (oc__storage){ .env = env, .bytes = bytes };
    return storage;
}

oc__block oc__storage_exchange(oc__storage *storage, oc__block block) {
    oc_env *env = storage->env;
    if (storage->block.memory && storage->handles) {
        OC__EACH(oc_buffer, buffer, &env->buffers) {
            if (buffer->storage == storage) oc__buffer_drop_sub_buffer(buffer);
        }
    }
    oc__block old = storage->block;
    storage->block = block;
    storage->identity = ++env->latest_identity;
    storage->imported = false;
    return old;
}

void oc__storage_set(oc__storage *storage, oc__block block) {
    oc__block old = oc__storage_exchange(storage, block);
    oc__block_free(storage->env, &old);
}

oc_status oc__storage_share(oc__storage *storage, const oc__share_request *request) {
    if (storage->env->gl) return storage->env->gl->create(storage, request);
    return oc__error(OC_ERROR_GL, ".gl needs an environment that was created with a .gl_loader");
}

void oc__storage_release(oc__storage *storage) {
    if (--storage->handles == 0) oc__storage_free(storage);
}

void oc__storage_free(oc__storage *storage) {
    oc_env *env = storage->env;
    for (int attempt = 0; attempt < 2 && storage->mapping; attempt++) oc__storage_unmap(storage);
    if (storage->shared && !env->gl->destroy(storage)) return;
    oc__block_free(env, &storage->block);
    free(storage);
}

cl_mem oc__storage_expose(oc__storage *storage) {
    storage->exposed = true;
    storage->block.pooled = false; /* The user may keep it. */
    return storage->block.memory;
}

oc_status oc__uses_try(oc_env *env, const oc__use *uses, size_t count) {
    bool shared = false;
    for (size_t i = 0; i < count; i++) {
        if (uses[i].storage->mapping) return oc__error(OC_ERROR_INVALID, "a buffer is mapped. Call oc_unmap first.");
        shared |= uses[i].storage->shared != NULL;
    }
    return shared ? env->gl->take(env, uses, count) : OC_OK;
}

oc_status oc__uses_begin(oc_env *env, const oc__use *uses, size_t count) {
    oc_status status = OC__AGAIN;
    while (status == OC__AGAIN) status = oc__uses_try(env, uses, count);
    return status;
}

void oc__uses_end(oc_env *env, const oc__use *uses, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (uses[i].storage->shared && uses[i].access != OC__READ) env->gl->wrote(&uses[i]);
}
