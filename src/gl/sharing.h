/* What the files of src/gl offer each other, and oc_env_create. */
#ifndef OCIUS_GL_SHARING_H
#define OCIUS_GL_SHARING_H

#include "gl/path.h"

/* The steps of creating an environment that shares, in order, with the device and the queue made in between. */
oc_status oc__sharing_attach(oc_env *env, const oc_env_desc *desc);
void oc__sharing_mark_devices(const oc__sharing *sharing, oc__device_list *list);
void oc__sharing_prepare_context(oc__sharing *sharing);
oc_status oc__sharing_start(oc__sharing *sharing);
/* Undoes those, once no object is attached. */
void oc__sharing_part(oc__sharing *sharing);
/* Before the environment's buffers and images are freed, and after. */
void oc__sharing_begin_closing(oc__sharing *sharing);
void oc__sharing_free(oc__sharing *sharing);

/* Frees the objects that were destroyed off the GL thread. */
void oc__sharing_free_doomed(oc__sharing *sharing);
/* Before an object is shared: chooses a path, and frees what waits for the GL thread. */
oc_status oc__sharing_prepare(oc__sharing *sharing);

bool oc__sharing_on_gl_thread(const oc__sharing *sharing);
/* `sharing` may be NULL. */
oc_status oc__sharing_require_gl_thread(const oc__sharing *sharing);

/* Requires the GL thread, and settles the path if that is still to do. */
oc_status oc__sharing_choose(oc__sharing *sharing);
/* Sends values both ways through the path that is being tried. */
oc_status oc__sharing_trial(oc__sharing *sharing);

/* Whether GL and OpenCL find the same pixels in a new texture, which holds `data`, and goes on doing so. */
bool oc__texture_trial(oc__sharing *sharing, oc__shared *shared, const void *data);

/* Two storages for one GL object would each write their own copy back. */
oc_status oc__sharing_check_unshared(const oc__sharing *sharing, const oc__object_kind *kind, unsigned name);
/* Gives the storage its shared part, detached. `name` is the application's object, or 0 for one that Ocius is to make.
 */
oc_status oc__shared_add(oc__storage *storage, const oc__share_request *request, unsigned name);
oc_status oc__shared_add_part(oc__shared *shared, oc__range part);
/* Lists all that is shared of it, and returns how many uses that makes; `sharing->uses` has room for every object's. */
size_t oc__shared_list_uses(const oc__shared *shared, oc__access access, oc__use *uses);
/* Attaches it, with GL as the holder. `*old` gets the memory that it no longer uses. On failure it stays detached. */
oc_status oc__shared_open(oc__shared *shared, const void *data, oc__block *old);
/* Detaches it, and gives a buffer `plain` as its memory; `has_gl` as in oc__path. */
void oc__shared_close(oc__shared *shared, bool has_gl, oc__block plain);
void oc__shared_free(oc__shared *shared, bool has_gl);

void oc__batch_add(oc__batch *batch, oc__shared *shared);
/* The two hooks. */
oc_status oc__shared_take(oc_env *env, const oc__use *uses, size_t count);
void oc__shared_wrote(const oc__use *use);
/* One that cannot stays taken, so that nothing is lost if the application can mend it. */
oc_status oc__shared_can_leave(const oc__shared *shared);
/* Hands off the batch, whose objects are taken and can leave, and empties it. */
oc_status oc__batch_give(oc__sharing *sharing, bool may_unlock);
/* The same for one object, if it is taken, and with the lock held throughout. */
oc_status oc__shared_give(oc__shared *shared);
/* Adds to the object's traffic, if moving these ranges takes a copy; returns the bytes that it added. */
size_t oc__shared_count(oc__shared *shared, const oc__ranges *ranges, bool to_gl);

/* For the profiler, around a take or a handoff. */
int64_t oc__sharing_begin_timing(oc__sharing *sharing);
void oc__sharing_end_timing(oc__sharing *sharing, const char *name, int64_t start);

void oc__swap_pairs_free(oc__sharing *sharing);

#endif
