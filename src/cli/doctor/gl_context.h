/* A GL 3.3 context from libraries that are opened at run time. For children only: it lasts until the process ends. */
#ifndef OCIUS_CLI_GL_CONTEXT_H
#define OCIUS_CLI_GL_CONTEXT_H

#include "doctor/report.h"

#include <ocius/gl.h>

typedef enum window_system {
    HEADLESS_EGL,
    X11_GLX,
    WINDOW_SYSTEMS
} window_system;

const char *window_system_name(window_system system);

/* Makes a context current and returns its loader. Else it returns NULL, and concludes why. */
oc_gl_loader gl_context_open(window_system system, finding *found);

/* The renderer and the version. */
void gl_describe(oc_gl_loader load, char *text, size_t size);

/* What GL commands see in the buffer object. */
void gl_read_buffer(oc_gl_loader load, unsigned name, void *destination, size_t bytes);

#endif
