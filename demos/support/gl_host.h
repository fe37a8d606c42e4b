/* A current GL 3.3 core context with GLAD loaded: a GLFW window, or EGL with no display at all. */
#ifndef OCIUS_SUPPORT_GL_HOST_H
#define OCIUS_SUPPORT_GL_HOST_H

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <ocius/gl.h>

typedef struct gl_host {
    oc_gl_loader loader;
    GLFWwindow *window; /* NULL when headless: draw to a framebuffer object. */
    void *egl_display;
    void *egl_context;
    char problem[256]; /* Why opening failed. */
} gl_host;

/* For the contexts opened from now on. Some drivers give no more than was asked for. */
void gl_host_ask_for(int major, int minor);
bool gl_host_open_headless(gl_host *host);
/* With a NULL title the window is hidden. */
bool gl_host_open_window(gl_host *host, int width, int height, const char *title);
void gl_host_close(gl_host *host);

/* Whether GL runs on the CPU. */
bool gl_is_software(void);

#endif
