#ifndef OCIUS_DEMO_TEXTURES_H
#define OCIUS_DEMO_TEXTURES_H

#include <glad/gl.h>

#include <stdbool.h>

typedef struct texture_desc {
    GLenum format;
    GLenum channels;
    GLenum type;
    int width;
    int height;
    const void *pixels;
    GLuint buffer; /* Instead of `pixels`: copied within GL. */
} texture_desc;

/* Filtered and clamped; with mipmaps if it has contents. Leaves it bound. */
GLuint texture_create(const texture_desc *desc);
void texture_bind(GLuint unit, GLuint texture);

/* Two channels of fractal noise around 0.5, which repeat. */
GLuint texture_create_noise(void);

#endif
