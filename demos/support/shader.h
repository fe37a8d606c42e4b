#ifndef OCIUS_SUPPORT_SHADER_H
#define OCIUS_SUPPORT_SHADER_H

#include <glad/gl.h>

#include <stddef.h>

typedef struct shader_desc {
    const char *version; /* Default: "330 core". */
    const char *common;  /* Put before each stage. */
    const char *vertex;
    const char *geometry;
    const char *fragment;
    const char *compute;
    const char *feedback; /* An output to capture. */
} shader_desc;

/* Returns a linked program, or 0 after printing the compiler's log. */
GLuint shader_create(const shader_desc *desc);

/* Feeds an attribute of the bound vertex array from `buffer`. Integers are normalised. */
void vertex_attribute(GLuint index, GLuint buffer, GLint lanes, GLenum type, GLsizei stride, size_t offset);

#endif
