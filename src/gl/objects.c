/* The public calls that make shared objects of the application's own, and that ask about them. */
#include "gl/sharing.h"

#include "runtime/buffer.h"
#include "runtime/image.h"

#include <ocius/wrap.h>

#include <stdlib.h>

typedef struct wrapping {
    unsigned name;
    const oc_buffer_desc *of_buffer;
    const oc_image_desc *of_image;
} wrapping;

static oc__shared *find(const oc__sharing *sharing, const oc__object_kind *kind, unsigned name) {
    OC__EACH(oc__shared, shared, &sharing->objects) {
        if (shared->kind == kind && name && shared->name == name) return shared;
    }
    return NULL;
}

oc_status oc__sharing_check_unshared(const oc__sharing *sharing, const oc__object_kind *kind, unsigned name) {
    if (!find(sharing, kind, name)) return OC_OK;
    return oc__error(OC_ERROR_INVALID, "GL object %u is shared already. Use the handle that it has.", name);
}

/* Another part of the same GL buffer, perhaps of another type, joins the first one's storage. */
static oc_status wrap_again(oc_buffer *buffer, oc__shared *shared, const oc_buffer_desc *desc) {
    oc_status status = shared->kind->verify(&buffer->env->sharing->gl, shared, &(bool){ false });
    if (status) return status;
    oc__storage *unused = buffer->storage;
    oc__buffer_place(buffer, shared->storage, buffer->offset, buffer->count);
    oc__storage_release(unused);
    shared->gl_only_reads &= desc->gl_only_reads;
    shared->doomed = false;
    return OC_OK;
}

static oc_status wrap_first(oc_buffer *buffer, unsigned name, const oc_buffer_desc *desc) {
    const oc__share_request promises = { .gl_only_reads = desc->gl_only_reads,
                                         .gl_keeps_storage = desc->gl_keeps_storage };
    oc_status status = oc__sharing_check_unshared(buffer->env->sharing, &oc__buffer_objects, name);
    if (!status) status = oc__shared_add(buffer->storage, &promises, name);
    return status ? status : oc__shared_open(buffer->storage->shared, NULL, &(oc__block){ 0 });
}

static oc_status make_wrapped_buffer(oc_buffer *buffer, const void *request) {
    const wrapping *given = request;
    const oc_buffer_desc *desc = given->of_buffer;
    oc_env *env = buffer->env;
    size_t bytes = 0;
    oc_status status = oc__sharing_prepare(env->sharing);
    if (!status) status = oc__gl_buffer_size(&env->sharing->gl, given->name, &bytes);
    if (!status) status = oc__buffer_over_foreign(buffer, desc, bytes);
    if (!status) status = oc__buffer_check_count(buffer, bytes / buffer->element);
    if (status) return status;
    oc__shared *earlier = find(env->sharing, &oc__buffer_objects, given->name);
    status = earlier && earlier->wrapped ? wrap_again(buffer, earlier, desc) : wrap_first(buffer, given->name, desc);
    const oc__range part = { buffer->offset, buffer->offset + buffer->bytes };
    return status ? status : oc__shared_add_part(buffer->storage->shared, part);
}

oc_buffer *oc_gl_wrap_buffer(oc_env *env, unsigned name, const oc_buffer_desc *desc) {
    return oc__buffer_create(env, "oc_gl_wrap_buffer", make_wrapped_buffer, &(wrapping){ name, .of_buffer = desc });
}

static oc_status make_wrapped_texture(oc_image *image, const void *request) {
    const wrapping *given = request;
    const oc_image_desc *desc = given->of_image;
    oc_env *env = image->env;
    oc_image_shape shape = { 0 };
    unsigned internal_format = 0;
    oc_status status = oc__sharing_prepare(env->sharing);
    if (!status) status = oc__sharing_check_unshared(env->sharing, &oc__texture_objects, given->name);
    if (!status) status = oc__gl_texture_shape(&env->sharing->gl, given->name, &shape, &internal_format);
    if (!status) status = oc__image_place(image, shape);
    if (status) return status;
    const oc__share_request promises = { .gl_only_reads = desc && desc->gl_only_reads,
                                         .gl_keeps_storage = desc && desc->gl_keeps_storage };
    status = oc__shared_add(image->storage, &promises, given->name);
    if (status) return status;
    image->storage->shared->internal_format = internal_format;
    return oc__shared_open(image->storage->shared, NULL, &(oc__block){ 0 });
}

oc_image *oc_gl_wrap_texture(oc_env *env, unsigned name, const oc_image_desc *desc) {
    return oc__image_create(env, "oc_gl_wrap_texture", make_wrapped_texture, &(wrapping){ name, .of_image = desc });
}

oc_buffer *oc_gl_draws_create(oc_env *env, size_t draws, bool indexed) {
    const size_t most = 1 << 28;
    size_t values = indexed ? 5 : 4;
    uint32_t *commands = draws <= most ? calloc(draws + 1, values * sizeof *commands) : NULL;
    if (!commands) {
        oc__publish_create(env ? &env->log : NULL, OC__BUFFER_HANDLE, "oc_gl_draws_create",
                           oc__error(OC_ERROR_MEMORY, "there is no memory for %zu draws", draws));
        return NULL;
    }
    for (size_t i = 0; i < draws; i++) commands[i * values + 1] = 1;
    oc_buffer *buffer = oc_buffer_create(
        env, &(oc_buffer_desc){ .type = OC_UINT, .count = draws * values, .data = commands, .gl = true });
    free(commands);
    return buffer;
}

/* `storage` is read under the lock, since a resize changes it. */
static unsigned name_of(oc_env *env, oc__storage *const *storage, const char *call) {
    oc__mutex_lock(&env->lock);
    const oc__shared *shared = (*storage)->shared;
    unsigned name = shared ? shared->name : 0;
    if (!name)
        oc__publish_call(&env->log, call,
                         oc__error(OC_ERROR_INVALID, "%s",
                                   shared ? "it is detached from GL" : "it is not shared. Create it with .gl = true."));
    oc__mutex_unlock(&env->lock);
    return name;
}

unsigned oc_gl_name(const oc_buffer *buffer) {
    if (buffer) return name_of(buffer->env, &buffer->storage, "oc_gl_name");
    oc__publish_call(NULL, "oc_gl_name", oc__error_null(OC__BUFFER_HANDLE, "the buffer"));
    return 0;
}

unsigned oc_gl_texture(const oc_image *image) {
    if (image) return name_of(image->env, &image->storage, "oc_gl_texture");
    oc__publish_call(NULL, "oc_gl_texture", oc__error_null(OC__IMAGE_HANDLE, "the image"));
    return 0;
}

static oc_gl_traffic traffic_of(oc_env *env, oc__storage *const *storage) {
    oc__mutex_lock(&env->lock);
    oc_gl_traffic traffic = (*storage)->shared ? (*storage)->shared->traffic : (oc_gl_traffic){ 0 };
    oc__mutex_unlock(&env->lock);
    return traffic;
}

oc_gl_traffic oc_gl_buffer_traffic(const oc_buffer *buffer) {
    return buffer ? traffic_of(buffer->env, &buffer->storage) : (oc_gl_traffic){ 0 };
}

oc_gl_traffic oc_gl_texture_traffic(const oc_image *image) {
    return image ? traffic_of(image->env, &image->storage) : (oc_gl_traffic){ 0 };
}
