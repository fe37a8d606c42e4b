/* What the supplied renderers are given. They draw into the bound framebuffer and viewport, and restore GL's state. */
#ifndef OCIUS_RENDER_H
#define OCIUS_RENDER_H

#include <ocius/gl.h>

typedef struct oc_renderer_desc {
    /** One of the two, as in oc_env_desc. */
    oc_gl_loader gl_loader;
    oc_gl_user_loader gl_user_loader;
    void *gl_user;
    /** Use nothing past GL 3.3, even if the context has it. */
    bool baseline;
} oc_renderer_desc;

/** Two matrices of 16 floats, column by column, as GL takes them. The eye looks along -z. NULL is the identity. */
typedef struct oc_camera {
    const float *view;
    const float *projection;
} oc_camera;

#endif
