/* The application as it was before Ocius: plain GL. Its objects go with the context. */
#ifndef RENDERER_H
#define RENDERER_H

#include <glad/gl.h>

#include <stdbool.h>

typedef struct renderer {
    GLuint star_buffer; /* Four floats a star: x, y, the orbit's radius, and the phase. */
    GLuint vertex_array;
    GLuint program;
} renderer;

renderer renderer_create(void);
void renderer_draw(const renderer *self, int width, int height);
bool save_ppm(const char *path, int width, int height);

#endif
