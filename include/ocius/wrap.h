/*
 * Sharing the GL objects that the application already has. They change hands as other shared buffers do (gl.h), but
 * Ocius never deletes them. Call these on the GL thread.
 */
#ifndef OCIUS_WRAP_H
#define OCIUS_WRAP_H

#include <ocius/buffer.h>
#include <ocius/image.h>

OC_BEGIN_C

/**
 * Wraps a vertex, index, storage or any other GL buffer that has storage. The desc gives the elements' type, and may
 * give `count`, `offset` and the two promises. One buffer may be wrapped several times, for parts of different types.
 * Returns NULL on failure.
 */
OC_API oc_buffer *oc_gl_wrap_buffer(oc_env *env, unsigned name, const oc_buffer_desc *desc);

/** Wraps level 0 of a GL_TEXTURE_2D. `desc` may be NULL; only its two promises are read. Returns NULL on failure. */
OC_API oc_image *oc_gl_wrap_texture(oc_env *env, unsigned name, const oc_image_desc *desc);

/**
 * After oc_gl_attach(): gives a wrapped buffer or image the application's new object, of the same size and format, and
 * writes the kept contents into it.
 */
OC_API oc_status oc_gl_rewrap_buffer(oc_buffer *buffer, unsigned name);
OC_API oc_status oc_gl_rewrap_texture(oc_image *image, unsigned name);

OC_END_C

#ifdef __cplusplus
inline oc_buffer *oc_gl_wrap_buffer(oc_env *env, unsigned name, const oc_buffer_desc &desc) {
    return oc_gl_wrap_buffer(env, name, &desc);
}

inline oc_image *oc_gl_wrap_texture(oc_env *env, unsigned name, const oc_image_desc &desc = {}) {
    return oc_gl_wrap_texture(env, name, &desc);
}
#endif

#endif
