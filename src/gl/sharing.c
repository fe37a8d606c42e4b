/* Attaching an environment to the host's GL context, and parting from it. */
#include "gl/sharing.h"

#include <stdlib.h>
#include <string.h>

static bool destroy_hook(oc_buffer *buffer) {
    buffer->shared->doomed = true;
    if (!oc__sharing_on_gl_thread(buffer->env->sharing)) return false;
    oc__shared_free(buffer->shared, true);
    return true;
}

static oc_status create_hook(oc_buffer *buffer, const void *data) {
    oc_status status = oc__sharing_require_gl_thread(buffer->env->sharing);
    if (!status) status = oc__sharing_choose(buffer->env->sharing);
    return status ? status : oc__shared_create(buffer, data);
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
    static const oc__gl_hooks hooks = { create_hook, destroy_hook, oc__shared_take };
    oc__sharing *sharing = env->sharing = calloc(1, sizeof *sharing);
    if (!sharing) return oc__error_memory();
    env->gl = &hooks;
    sharing->env = env;
    sharing->forbid_copies = desc->forbid_copies;
    oc__list_init(&sharing->buffers);
    sharing->context = oc__gl_context_current();
    oc_status status = read_forced_path(desc, &sharing->forced);
    return status ? status : oc__gl_load(&sharing->gl, desc);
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

bool oc__sharing_on_gl_thread(const oc__sharing *sharing) {
    const oc__gl_context *context = &sharing->context;
    return context->get_current ? context->get_current() == context->handle : sharing->gl.GetString(GL_VERSION) != NULL;
}

oc_status oc__sharing_require_gl_thread(const oc__sharing *sharing) {
    if (oc__sharing_on_gl_thread(sharing)) return OC_OK;
    return oc__error(OC_ERROR_GL, "the environment's GL context is not current on this thread. To launch from here, "
                                  "call oc_gl_take before, and oc_gl_handoff after, where it is.");
}

void oc__sharing_free(oc__sharing *sharing) {
    if (sharing->path) {
        bool has_gl = oc__sharing_on_gl_thread(sharing);
        if (!has_gl && sharing->buffer_count)
            oc__warn(&sharing->env->log, "oc_env_destroy: the GL context is not current, so the shared buffers' GL "
                                         "objects stay until it goes. Destroy the environment before the context.");
        OC__EACH(oc__shared, shared, &sharing->buffers) oc__shared_free(shared, has_gl);
        if (sharing->path->close) sharing->path->close(sharing, has_gl);
    }
    free(sharing->batch.shared);
    free(sharing->batch.memories);
    free(sharing->batch.names);
    free(sharing);
}
