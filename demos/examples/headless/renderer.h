/* Plain GL, which knows nothing of Ocius. Its objects go with the context. */
#ifndef RENDERER_H
#define RENDERER_H

#include <stdbool.h>

/* Draws a triangle strip. A vertex is eight floats: the position and u, then the normal and v. */
bool render_to_ppm(const char *path, unsigned vertex_buffer, int vertex_count, unsigned texture);

#endif
