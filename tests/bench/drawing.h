/* The GL application that the frame benchmarks play. */
#ifndef OCIUS_BENCH_DRAWING_H
#define OCIUS_BENCH_DRAWING_H

#include "support/gl_host.h"

/* A context that is ready to draw vertex attribute 0 as points. */
void open_drawing(gl_host *host);
float float_in_buffer(GLuint buffer, size_t offset);
void ignore_log(oc_log_level level, const char *message, void *user);

/* With GL 4.3. */
oc_env *open_sharing_env(gl_host *host);
/* Gives the bound framebuffer colour and depth of this size. */
void bind_frame(int width, int height);

#endif
