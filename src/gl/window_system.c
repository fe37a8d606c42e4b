#include "gl/window_system.h"

#include "runtime/os.h"

/*
 * The host's GL loader is no way to reach these: it answers for the other window system's names with a stub. Only
 * libraries that the host has loaded are asked, by name since GLFW and SDL keep their symbols private.
 */
static const struct {
    const char *library;
    const char *get_context;
    const char *get_display;
    cl_context_properties display_property;
} systems[] = {
    { "libEGL.so.1", "eglGetCurrentContext", "eglGetCurrentDisplay", CL_EGL_DISPLAY_KHR },
    { "libGLX.so.0", "glXGetCurrentContext", "glXGetCurrentDisplay", CL_GLX_DISPLAY_KHR },
    { "libGL.so.1", "glXGetCurrentContext", "glXGetCurrentDisplay", CL_GLX_DISPLAY_KHR },
};

typedef void *(*getter)(void);

oc__gl_context oc__gl_context_current(void) {
    for (size_t i = 0; i < OC__LENGTH(systems); i++) {
        getter get_context = (getter)oc__os_find_function(systems[i].library, systems[i].get_context);
        getter get_display = (getter)oc__os_find_function(systems[i].library, systems[i].get_display);
        if (get_context && get_display && get_context())
            return (oc__gl_context){ get_context, get_context(), get_display(), systems[i].display_property };
    }
    return (oc__gl_context){ 0 };
}

oc__share_properties oc__gl_context_properties(const oc__gl_context *context, cl_platform_id platform) {
    return (oc__share_properties){ { CL_CONTEXT_PLATFORM, (cl_context_properties)platform, CL_GL_CONTEXT_KHR,
                                     (cl_context_properties)context->handle, context->display_property,
                                     (cl_context_properties)context->display, 0 } };
}
