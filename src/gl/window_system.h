/* The GLX or EGL context that an environment shares with. */
#ifndef OCIUS_GL_WINDOW_SYSTEM_H
#define OCIUS_GL_WINDOW_SYSTEM_H

#include "runtime/cl.h"

#include <stdbool.h>

typedef struct oc__gl_context {
    void *(*get_current)(void); /* NULL: the context is neither GLX's nor EGL's. */
    void *handle;
    void *display;
    cl_context_properties display_property;
} oc__gl_context;

typedef struct oc__share_properties {
    cl_context_properties list[7];
} oc__share_properties;

oc__gl_context oc__gl_context_current(void);

/* What cl_khr_gl_sharing needs to know. */
oc__share_properties oc__gl_context_properties(const oc__gl_context *context, cl_platform_id platform);

#endif
