/* Attaching an environment to the host's GL context, and parting from it. */
#include "gl/sharing.h"

#include "runtime/profile.h"

#include <stdlib.h>
#include <string.h>

static bool destroy_hook(oc__storage *storage) {
    const oc__sharing *sharing = storage->env->sharing;
    oc__shared *shared = storage->shared;
    bool has_gl = shared->holder != OC__DETACHED && oc__sharing_on_gl_thread(sharing);
    bool must_wait = shared->holder == OC__LEAVING || !has_gl || oc__gates_pending(storage->env);
    shared->doomed = must_wait && shared->holder != OC__DETACHED && !sharing->closing;
    if (shared->doomed) return false;
    oc__shared_free(shared, has_gl);
    return true;
}

/* For a resize while detached. */
static oc_status create_detached(oc__storage *storage, const oc__share_request *request) {
    oc__block plain = { 0 };
    oc_status status = oc__shared_add(storage, request, 0);
    if (!status) status = oc__block_allocate(storage->env, oc__allocation_for(storage->bytes), NULL, &plain);
    if (!status) oc__storage_set(storage, plain);
    return status;
}

static oc_status create_hook(oc__storage *storage, const oc__share_request *request) {
    oc__sharing *sharing = storage->env->sharing;
    if (request->like && request->like->shared->holder == OC__DETACHED) return create_detached(storage, request);
    if (storage->shape.format) oc__gates_wait_out(storage->env); /* A new texture may need a trial. */
    oc_status status = oc__sharing_prepare(sharing);
    if (!status) status = oc__shared_add(storage, request, 0);
    return status ? status : oc__shared_open(storage->shared, request->data, &(oc__block){ 0 });
}

static oc_status read_forced_path(const oc_env_desc *desc, oc_interop *forced) {
    if ((unsigned)desc->interop > OC_INTEROP_COPY)
        return oc__error(OC_ERROR_INVALID, ".interop is no OC_INTEROP_ value");
    *forced = desc->interop;
    const char *name = oc__os_variable("OCIUS_INTEROP");
    if (*forced || !name) return OC_OK;
    for (*forced = OC_INTEROP_AUTO; *forced <= OC_INTEROP_COPY; ++*forced)
        if (strcmp(name, oc_interop_name(*forced)) == 0) return OC_OK;
    return oc__error(OC_ERROR_INVALID, "OCIUS_INTEROP=%s names no path. Use external, khr, mapped, copy or auto.",
                     name);
}

oc_status oc__sharing_attach(oc_env *env, const oc_env_desc *desc) {
    static const oc__gl_hooks hooks = { create_hook, destroy_hook, oc__shared_take, oc__shared_wrote };
    if (!env->sharing) {
        env->sharing = calloc(1, sizeof(oc__sharing));
        if (!env->sharing) return oc__error_memory();
        env->gl = &hooks;
        env->sharing->env = env;
        env->sharing->detachable = desc->gl_detachable || env->programs;
        oc__list_init(&env->sharing->objects);
        oc__list_init(&env->sharing->swap_pairs);
    }
    oc__sharing *sharing = env->sharing;
    const char *debug = oc__os_variable("OCIUS_DEBUG_HANDOFF");
    sharing->debug = desc->debug_handoff || (debug && strcmp(debug, "0") != 0);
    sharing->forbid_copies = desc->forbid_copies;
    sharing->context = oc__gl_context_current();
    memset(sharing->why_not, 0, sizeof sharing->why_not);
    oc_status status = read_forced_path(desc, &sharing->forced);
    if (!status) status = oc__gl_load(&sharing->gl, desc);
    if (!status) status = oc__share_group_mark(&sharing->gl, env->id, &sharing->group);
    sharing->attached = !status;
    return status;
}

static bool has_gl_uuid(const oc__gl *gl, const oc__device *device) {
    int count = 0;
    gl->GetIntegerv(GL_NUM_DEVICE_UUIDS_EXT, &count);
    for (unsigned i = 0; i < (unsigned)count; i++) {
        unsigned char uuid[OC__UUID_SIZE] = { 0 };
        gl->GetUnsignedBytei_vEXT(GL_DEVICE_UUID_EXT, i, uuid);
        if (memcmp(uuid, device->uuid, sizeof uuid) == 0) return true;
    }
    return false;
}

/* Never by name: two cards may share one. Drivers for one card need not agree on its UUID, so a miss proves nothing. */
void oc__sharing_mark_devices(const oc__sharing *sharing, oc__device_list *list) {
    bool found = false;
    for (size_t i = 0; i < list->count && sharing->gl.has_identity; i++) {
        oc__device *device = &list->devices[i];
        device->drives_gl = !device->info.passed_over && device->has_uuid && has_gl_uuid(&sharing->gl, device);
        found |= device->drives_gl;
    }
    for (size_t i = 0; i < list->count && !found; i++)
        list->devices[i].drives_gl =
            !list->devices[i].info.passed_over && oc__khr_drives_gl(&sharing->context, &list->devices[i]);
}

static bool has_some_context(const oc__sharing *sharing) {
    const oc__gl_context *context = &sharing->context;
    return context->get_current ? context->get_current() != NULL : sharing->gl.GetString(GL_VERSION) != NULL;
}

bool oc__sharing_on_gl_thread(const oc__sharing *sharing) {
    return sharing->attached && has_some_context(sharing) && oc__share_group_is_current(&sharing->gl, &sharing->group);
}

oc_status oc__sharing_require_gl_thread(const oc__sharing *sharing) {
    if (!sharing) return oc__error(OC_ERROR_GL, "the environment was created without a .gl_loader");
    if (oc__sharing_on_gl_thread(sharing)) return OC_OK;
    if (!sharing->attached) return oc__error(OC_ERROR_GL, "the environment is detached from GL. Call oc_gl_attach.");
    if (has_some_context(sharing))
        return oc__error(OC_ERROR_GL, "the environment's GL context is not current: this one does not share objects "
                                      "with it. To replace a context, call oc_gl_detach before it goes.");
    return oc__error(OC_ERROR_GL, "the environment's GL context is not current on this thread. To launch from here, "
                                  "call oc_gl_take before, and oc_gl_handoff after, where it is.");
}

int64_t oc__sharing_begin_timing(oc__sharing *sharing) {
    sharing->moved = 0;
    return sharing->env->profile ? oc__os_now() : 0;
}

void oc__sharing_end_timing(oc__sharing *sharing, const char *name, int64_t start) {
    if (!sharing->in_trial) oc__profile_span(sharing->env, OC_PROFILE_HANDOFF, name, start, sharing->moved);
}

void oc__sharing_part(oc__sharing *sharing) {
    bool has_gl = oc__sharing_on_gl_thread(sharing);
    if (sharing->path && sharing->path->close) sharing->path->close(sharing, has_gl);
    if (has_gl) oc__share_group_unmark(&sharing->gl, &sharing->group);
    sharing->attached = false;
    sharing->interop = OC_INTEROP_AUTO;
    sharing->path = NULL;
    sharing->path_state = NULL;
}

void oc__sharing_begin_closing(oc__sharing *sharing) {
    sharing->closing = true;
    if (sharing->attached && !oc__list_is_empty(&sharing->objects) && !oc__sharing_on_gl_thread(sharing))
        oc__warn(&sharing->env->log, "oc_env_destroy: the GL context is not current, so the shared buffers' GL "
                                     "objects stay until it goes. Destroy the environment before the context.");
    oc__swap_pairs_free(sharing);
}

void oc__sharing_free_doomed(oc__sharing *sharing) {
    OC__EACH(oc__shared, shared, &sharing->objects) {
        if (shared->doomed) oc__storage_free(shared->storage);
    }
}

oc_status oc__sharing_prepare(oc__sharing *sharing) {
    oc_status status = oc__sharing_choose(sharing);
    if (!status) oc__sharing_free_doomed(sharing);
    return status;
}

void oc__sharing_free(oc__sharing *sharing) {
    oc__sharing_free_doomed(sharing);
    oc__sharing_part(sharing);
    free(sharing->batch.shared);
    free(sharing->batch.memories);
    free(sharing->batch.names);
    free(sharing->uses);
    free(sharing);
}
