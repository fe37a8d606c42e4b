/* What the files of src/gl offer each other, and oc_env_create. */
#ifndef OCIUS_GL_SHARING_H
#define OCIUS_GL_SHARING_H

#include "gl/path.h"

/* The steps of creating an environment that shares, in order, with the device and the queue made in between. */
oc_status oc__sharing_attach(oc_env *env, const oc_env_desc *desc);
void oc__sharing_mark_devices(const oc__sharing *sharing, oc__device_list *list);
void oc__sharing_prepare_context(oc__sharing *sharing);
oc_status oc__sharing_start(oc__sharing *sharing);
void oc__sharing_free(oc__sharing *sharing);

bool oc__sharing_on_gl_thread(const oc__sharing *sharing);
oc_status oc__sharing_require_gl_thread(const oc__sharing *sharing);

/* Settles the path, if that is still to do. */
oc_status oc__sharing_choose(oc__sharing *sharing);
/* Sends values both ways through the path that is being tried. */
oc_status oc__sharing_trial(oc__sharing *sharing);

oc_status oc__shared_create(oc_buffer *buffer, const void *data);
/* Frees the shared part; `has_gl` as in oc__path. */
void oc__shared_free(oc__shared *shared, bool has_gl);

oc_status oc__shared_take(oc_env *env, oc_buffer *const *buffers, size_t count);
oc_status oc__shared_give(oc__shared *shared);

#endif
