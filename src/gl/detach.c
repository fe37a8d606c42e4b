/* Carrying an environment's shared objects from one GL context to the next, in plain OpenCL memory. */
#include "gl/sharing.h"

#include "runtime/buffer.h"
#include "runtime/image.h"
#include "runtime/queue.h"

#include <ocius/wrap.h>

static oc_status begin(oc_env *env) {
    oc_status status = oc__command_begin(env);
    oc__gates_wait_out(env);
    return status;
}

/* The front of a swap pair too. */
static oc_status take_whole(oc__shared *shared, oc__access access) {
    oc_env *env = shared->storage->env;
    oc__use *uses = env->sharing->uses;
    bool is_front = shared->is_front;
    shared->is_front = false;
    oc_status status = oc__uses_begin(env, uses, oc__shared_list_uses(shared, access, uses));
    shared->is_front = is_front;
    return status;
}

static oc_status copy_whole(const oc__storage *storage, cl_mem to, cl_mem from) {
    return storage->shape.format ? oc__enqueue_image_move(storage, to, from)
                                 : oc__enqueue_copy(storage->env, to, 0, from, 0, storage->bytes);
}

static oc_status detach_object(oc__shared *shared) {
    oc__storage *storage = shared->storage;
    oc_env *env = storage->env;
    bool was_taken = shared->holder == OC__TAKEN;
    oc__block plain = { 0 };
    oc_status status = take_whole(shared, OC__READ);
    if (!status && !oc__has_image_of_its_own(shared)) {
        /* The copy takes the carrier's place in the budget. */
        oc__memory_refund(env, shared->charged);
        status = storage->shape.format ? oc__image_block(storage, NULL, &plain)
                                       : oc__block_allocate(env, oc__allocation_for(storage->bytes), NULL, &plain);
        env->memory.usage.used += shared->charged;
        if (!status) status = copy_whole(storage, plain.memory, storage->block.memory);
    }
    if (status) {
        oc__block_free(env, &plain);
        return status;
    }
    shared->was_taken = was_taken;
    oc__shared_close(shared, true, plain);
    return OC_OK;
}

static oc_status detach(oc_env *env) {
    oc__sharing *sharing = env->sharing;
    oc_status status = oc__sharing_require_gl_thread(sharing);
    if (status) return status;
    if (!sharing->detachable) return oc__error(OC_ERROR_INVALID, "create the environment with .gl_detachable");
    if (oc__khr_is_tied(env->context))
        return oc__error(OC_ERROR_INVALID, "the adopted OpenCL context was made for this GL context, and ends with it");
    oc__sharing_free_doomed(sharing);
    OC__EACH(oc__shared, shared, &sharing->objects) {
        if (!status && shared->holder != OC__DETACHED) status = detach_object(shared);
    }
    if (status) return oc__error(status, "%s Nothing is lost: mend that, and call it again.", oc__draft());
    oc__sharing_part(sharing);
    return OC_OK;
}

oc_status oc_gl_detach(oc_env *env) {
    if (!env) return oc__publish_call(NULL, "oc_gl_detach", oc__error_null(OC__ENV_HANDLE, "the environment"));
    oc_status status = begin(env);
    if (!status) status = detach(env);
    oc__mutex_unlock(&env->lock);
    return oc__publish_call(&env->log, "oc_gl_detach", status);
}

static oc_status attach_object(oc__shared *shared) {
    oc__storage *storage = shared->storage;
    oc_env *env = storage->env;
    if (storage->mapping) return oc__error(OC_ERROR_INVALID, "a shared buffer is mapped. Call oc_unmap first.");
    oc__block plain = { 0 };
    size_t replaced = storage->shape.format ? 0 : storage->block.charged;
    oc__memory_refund(env, replaced);
    oc_status status = oc__shared_open(shared, NULL, &plain);
    env->memory.usage.used += replaced;
    if (status) return status;

    /* GL's new object has nothing to fetch, and must not overwrite an image that kept its memory. */

    status = oc__ranges_add(&shared->current, (oc__range){ 0, storage->bytes }) ? OC_OK : oc__error_memory();
    bool gl_only_reads = shared->gl_only_reads;
    shared->gl_only_reads = true;
    if (!status) status = take_whole(shared, OC__OVERWRITE);
    shared->gl_only_reads = gl_only_reads;
    if (!status && plain.memory) status = copy_whole(storage, storage->block.memory, plain.memory);
    if (status) {
        oc__shared_close(shared, true, plain);
        return status;
    }
    oc__block_free(env, &plain);
    oc__use *uses = env->sharing->uses;
    for (size_t i = oc__shared_list_uses(shared, OC__OVERWRITE, uses); i > 0; i--) oc__shared_wrote(&uses[i - 1]);
    return shared->was_taken ? OC_OK : oc__shared_give(shared);
}

static oc_status connect(oc_env *env, const oc_env_desc *desc) {
    oc_status status = oc__sharing_attach(env, desc);
    if (status) return status;
    oc__sharing *sharing = env->sharing;
    env->device.drives_gl = false;
    oc__sharing_mark_devices(sharing, &(oc__device_list){ .devices = &env->device, .count = 1 });
    oc__sharing_prepare_context(sharing);
    status = oc__list_is_empty(&sharing->objects) ? oc__sharing_start(sharing) : oc__sharing_choose(sharing);
    if (status) oc__sharing_part(sharing);
    return status;
}

static oc_status attach(oc_env *env, const oc_env_desc *desc) {
    if (!desc || (!desc->gl_loader && !desc->gl_user_loader))
        return oc__error(OC_ERROR_INVALID, "give a desc with a .gl_loader");
    /* Attaching to the same group again only finishes what a failure left undone. */
    bool attached = env->sharing && env->sharing->attached;
    if (attached && !oc__sharing_on_gl_thread(env->sharing))
        return oc__error(OC_ERROR_INVALID, "the environment is attached to another GL context. Call oc_gl_detach while "
                                           "that one is current.");
    oc_status status = attached ? OC_OK : connect(env, desc);
    if (status) return status;
    OC__EACH(oc__shared, shared, &env->sharing->objects) {
        if (!status && shared->holder == OC__DETACHED && !shared->wrapped) status = attach_object(shared);
    }
    return status;
}

oc_status oc_gl_attach(oc_env *env, const oc_env_desc *desc) {
    if (!env) return oc__publish_call(NULL, "oc_gl_attach", oc__error_null(OC__ENV_HANDLE, "the environment"));
    oc_status status = begin(env);
    if (!status) status = attach(env, desc);
    oc__mutex_unlock(&env->lock);
    return oc__publish_call(&env->log, "oc_gl_attach", status);
}

static oc_status check_replacement(const oc__gl *gl, oc__shared *shared, unsigned name) {
    const oc__storage *storage = shared->storage;
    size_t bytes = 0;
    oc_image_shape shape = { 0 };
    oc_status status = storage->shape.format ? oc__gl_texture_shape(gl, name, &shape, &shared->internal_format)
                                             : oc__gl_buffer_size(gl, name, &bytes);
    if (status) return status;
    if (!storage->shape.format && bytes != storage->bytes)
        return oc__error(OC_ERROR_INVALID, "GL buffer %u has %zu bytes, but the one that it replaces had %zu", name,
                         bytes, storage->bytes);
    if (shape.format != storage->shape.format || shape.width != storage->shape.width ||
        shape.height != storage->shape.height)
        return oc__error(OC_ERROR_INVALID, "GL texture %u must have the old one's format and its %zu x %zu pixels",
                         name, storage->shape.width, storage->shape.height);
    return OC_OK;
}

static oc_status rewrap(oc_env *env, oc__storage *const *storage, unsigned name, const char *call) {
    oc_status status = begin(env);
    oc__shared *shared = (*storage)->shared;
    /* Another handle on the same object may have been first. */
    if (!status && shared && shared->wrapped && name && shared->name == name) {
        oc__mutex_unlock(&env->lock);
        return OC_OK;
    }
    if (!status && (!shared || !shared->wrapped || shared->holder != OC__DETACHED))
        status = oc__error(OC_ERROR_INVALID, "this is for an object that was wrapped, and has been detached since");
    if (!status) status = oc__sharing_choose(env->sharing);
    if (!status) status = oc__sharing_check_unshared(env->sharing, shared->kind, name);
    if (!status) status = check_replacement(&env->sharing->gl, shared, name);
    if (!status) {
        shared->name = name;
        status = attach_object(shared);
        if (shared->holder == OC__DETACHED) shared->name = 0;
    }
    oc__mutex_unlock(&env->lock);
    return oc__publish_call(&env->log, call, status);
}

oc_status oc_gl_rewrap_buffer(oc_buffer *buffer, unsigned name) {
    static const char call[] = "oc_gl_rewrap_buffer";
    return buffer ? rewrap(buffer->env, &buffer->storage, name, call)
                  : oc__publish_call(NULL, call, oc__error_null(OC__BUFFER_HANDLE, "the buffer"));
}

oc_status oc_gl_rewrap_texture(oc_image *image, unsigned name) {
    static const char call[] = "oc_gl_rewrap_texture";
    return image ? rewrap(image->env, &image->storage, name, call)
                 : oc__publish_call(NULL, call, oc__error_null(OC__IMAGE_HANDLE, "the image"));
}
