/* Choosing the sharing path, and saying why not the others. */
#include "gl/sharing.h"

#include <stdio.h>

static const oc__path *const paths[] = {
    [OC_INTEROP_EXTERNAL] = &oc__path_external,
    [OC_INTEROP_KHR] = &oc__path_khr,
    [OC_INTEROP_MAPPED] = &oc__path_mapped,
    [OC_INTEROP_COPY] = &oc__path_copy,
};

static bool is_path(oc_interop interop) {
    return interop >= OC_INTEROP_EXTERNAL && interop <= OC_INTEROP_COPY;
}

const char *oc_interop_name(oc_interop path) {
    return is_path(path) ? paths[path]->name : "auto";
}

static void note_why_not(oc__sharing *sharing, oc_interop interop) {
    snprintf(sharing->why_not[interop], OC__REASON_SIZE, "%s", oc__draft());
}

/* A context shares with GL from its birth or never, so it is made ready for khr even if external may win. */
void oc__sharing_prepare_context(oc__sharing *sharing) {
    if (sharing->forced && sharing->forced != OC_INTEROP_KHR) return;
    if (oc__khr_prepare_context(sharing) != OC_OK) note_why_not(sharing, OC_INTEROP_KHR);
}

static oc_status try_path(oc__sharing *sharing, oc_interop interop) {
    const oc__path *path = paths[interop];
    if (sharing->forced && sharing->forced != interop)
        return oc__error(OC_ERROR_INTEROP, "%s was asked for", oc_interop_name(sharing->forced));
    if (sharing->path) return oc__error(OC_ERROR_INTEROP, "%s works, and is better", sharing->path->name);
    if (sharing->forbid_copies && oc__path_copies(path, &sharing->env->device))
        return oc__error(OC_ERROR_INTEROP, "it would copy through the host, and .forbid_copies is set");

    sharing->path = path;
    oc_status status = path->open ? path->open(sharing) : OC_OK;
    if (!status) status = oc__sharing_trial(sharing);
    if (!status) {
        sharing->interop = interop;
        return OC_OK;
    }
    if (path->close) path->close(sharing, true);
    sharing->path = NULL;
    sharing->path_state = NULL;
    return status;
}

oc_status oc__sharing_choose(oc__sharing *sharing) {
    if (sharing && !sharing->path) oc__gates_wait_out(sharing->env);
    oc_status status = oc__sharing_require_gl_thread(sharing);
    if (status || sharing->path) return status;
    oc__text reasons = { 0 };
    for (oc_interop interop = OC_INTEROP_EXTERNAL; interop <= OC_INTEROP_COPY; interop++) {
        if (!sharing->why_not[interop][0] && try_path(sharing, interop) != OC_OK) note_why_not(sharing, interop);
        if (!sharing->path && (!sharing->forced || sharing->forced == interop))
            oc__text_print(&reasons, "\n  %s: %s", paths[interop]->name, sharing->why_not[interop]);
    }
    const oc__device *device = &sharing->env->device;
    if (!sharing->path)
        status = oc__error(OC_ERROR_INTEROP, "%s cannot share with this GL context%s:%s", device->info.name,
                           sharing->forced ? " on the path that OCIUS_INTEROP or .interop forces" : "",
                           oc__text_string(&reasons));
    else if (oc__path_copies(sharing->path, device))
        oc__warn(&sharing->env->log, "shared buffers on %s are copied through the host at each handoff (path \"%s\")%s",
                 device->info.name, sharing->path->name, oc__text_string(&reasons));
    oc__text_free(&reasons);
    return status;
}

/* The choice waits for the first shared buffer, since Vulkan is slow to start, unless the user set a condition. */
oc_status oc__sharing_start(oc__sharing *sharing) {
    return sharing->forced || sharing->forbid_copies ? oc__sharing_choose(sharing) : OC_OK;
}

oc_interop oc_gl_interop(oc_env *env) {
    if (!env) return OC_INTEROP_AUTO;
    oc__mutex_lock(&env->lock);
    oc__sharing *sharing = env->sharing;
    if (sharing && sharing->attached && !sharing->path) oc__publish(&env->log, oc__sharing_choose(sharing));
    oc_interop interop = sharing ? sharing->interop : OC_INTEROP_AUTO;
    oc__mutex_unlock(&env->lock);
    return interop;
}

const char *oc_gl_why_not(oc_env *env, oc_interop path) {
    if (!env || !env->sharing) return "the environment was created without a GL loader";
    if (!env->sharing->attached) return "the environment is detached from GL";
    if (!is_path(path)) return "there is no such path";
    bool chosen = oc_gl_interop(env) != OC_INTEROP_AUTO;
    const char *reason = env->sharing->why_not[path];
    return chosen || *reason ? reason : "the GL context is not current on this thread";
}

bool oc_gl_copies(oc_env *env) {
    oc_interop interop = oc_gl_interop(env);
    return is_path(interop) && oc__path_copies(paths[interop], &env->device);
}
