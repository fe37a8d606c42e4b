/* Moving an image's pixels to and from the host and buffers. */
#include "runtime/buffer.h"
#include "runtime/image.h"
#include "runtime/profile.h"
#include "runtime/queue.h"

typedef struct box {
    size_t origin[3];
    size_t size[3];
    size_t bytes;
} box;

static oc_status box_of(const oc__storage *storage, const oc_region *region, box *found) {
    const oc_image_shape *shape = &storage->shape;
    const size_t sides[] = { shape->width, shape->height, shape->depth ? shape->depth : 1 };
    *found = (box){ .size = { sides[0], sides[1], sides[2] } };
    if (region)
        *found = (box){ .origin = { region->x, region->y, region->z },
                        .size = { region->width, region->height, region->depth ? region->depth : 1 } };
    found->bytes = oc_format_size(shape->format);
    for (size_t i = 0; i < 3; i++) {
        if (found->origin[i] > sides[i] || found->size[i] > sides[i] - found->origin[i])
            return oc__error(OC_ERROR_RANGE, "%zu pixels from %c = %zu do not fit in an image of %zu x %zu x %zu",
                             found->size[i], (char)('x' + i), found->origin[i], sides[0], sides[1], sides[2]);
        found->bytes *= found->size[i];
    }
    return OC_OK;
}

static oc__use use_of(oc__storage *storage, const box *part, bool reads) {
    if (reads) return oc__image_use(storage, OC__READ);
    return oc__image_use(storage, part->bytes == storage->bytes ? OC__OVERWRITE : OC__UPDATE);
}

static oc_status move_and_wait(oc__storage *storage, const oc_region *region, bool reads, void *host) {
    oc_env *env = storage->env;
    box part;
    oc_status status = box_of(storage, region, &part);
    if (status || !part.bytes) return status;
    if (!host) return oc__error(OC_ERROR_INVALID, "the host pointer is NULL");
    const oc__use use = use_of(storage, &part, reads);
    status = oc__uses_begin(env, &use, 1);
    if (status) return status;
    cl_mem image = storage->block.memory;
    cl_event event = NULL;
    cl_int code =
        reads ? clEnqueueReadImage(env->queue, image, CL_FALSE, part.origin, part.size, 0, 0, host, 0, NULL, &event)
              : clEnqueueWriteImage(env->queue, image, CL_FALSE, part.origin, part.size, 0, 0, host, 0, NULL, &event);
    status = oc__submit(env, code, event, reads ? "clEnqueueReadImage" : "clEnqueueWriteImage");
    if (status) return status;
    oc__profile_transfer(env, reads ? "image read" : "image write", part.bytes);
    oc__uses_end(env, &use, 1);
    oc__await(env, env->submitted);
    return oc__env_usable(env);
}

static oc_status transfer(oc_image *image, const oc_region *region, bool reads, void *host, const char *call) {
    if (!image) return oc__publish_call(NULL, call, oc__error_null(OC__IMAGE_HANDLE, "the image"));
    oc_env *env = image->env;
    oc_status status = oc__command_begin(env);
    status = reads ? oc__env_report(env) : oc__publish_call(&env->log, call, status);
    if (!status) status = oc__publish_call(&env->log, call, move_and_wait(image->storage, region, reads, host));
    if (!status && reads) status = oc__env_report(env);
    oc__env_leave(env);
    return status;
}

oc_status oc_image_read(oc_image *image, const oc_region *region, void *destination) {
    return transfer(image, region, true, destination, "oc_image_read");
}

oc_status oc_image_write(oc_image *image, const oc_region *region, const void *source) {
    return transfer(image, region, false, (void *)source, "oc_image_write");
}

static oc_status enqueue_copy(const oc__storage *storage, const box *part, cl_mem buffer, size_t offset,
                              bool to_buffer) {
    oc_env *env = storage->env;
    cl_mem image = storage->block.memory;
    cl_event event = NULL;
    cl_int code =
        to_buffer
            ? clEnqueueCopyImageToBuffer(env->queue, image, buffer, part->origin, part->size, offset, 0, NULL, &event)
            : clEnqueueCopyBufferToImage(env->queue, buffer, image, offset, part->origin, part->size, 0, NULL, &event);
    oc_status status = oc__submit(env, code, event, "copying between an image and a buffer");
    if (!status) oc__profile_transfer(env, "image copy", part->bytes);
    return status;
}

oc_status oc__enqueue_image_copy(const oc__storage *image, cl_mem buffer, bool to_buffer) {
    box whole;
    oc_status status = box_of(image, NULL, &whole);
    return status ? status : enqueue_copy(image, &whole, buffer, 0, to_buffer);
}

oc_status oc__enqueue_image_move(const oc__storage *image, cl_mem to, cl_mem from) {
    box whole;
    oc_status status = box_of(image, NULL, &whole);
    if (status) return status;
    cl_event event = NULL;
    cl_int code =
        clEnqueueCopyImage(image->env->queue, from, to, whole.origin, whole.origin, whole.size, 0, NULL, &event);
    return oc__submit(image->env, code, event, "clEnqueueCopyImage");
}

static oc_status copy(oc_image *image, const oc_region *region, oc_buffer *buffer, bool to_buffer) {
    if (!buffer) return oc__error_null(OC__BUFFER_HANDLE, "the buffer");
    if (buffer->env != image->env) return oc__error(OC_ERROR_INVALID, "the buffer belongs to another environment");
    box part;
    oc_status status = box_of(image->storage, region, &part);
    if (status) return status;
    if (part.bytes != buffer->bytes)
        return oc__error(OC_ERROR_RANGE, "the pixels are %zu bytes, but the buffer is %zu. Give a slice of that size.",
                         part.bytes, buffer->bytes);
    if (!part.bytes) return OC_OK;
    if (buffer->offset % oc_format_size(image->storage->shape.format))
        return oc__error(OC_ERROR_RANGE, "the slice must start at a multiple of the pixel's size");
    const oc__use uses[] = { use_of(image->storage, &part, to_buffer),
                             oc__buffer_use_all(buffer, to_buffer ? OC__OVERWRITE : OC__READ) };
    status = oc__uses_begin(image->env, uses, 2);
    if (!status) status = enqueue_copy(image->storage, &part, buffer->storage->block.memory, buffer->offset, to_buffer);
    if (!status) oc__uses_end(image->env, uses, 2);
    return status;
}

static oc_future start_copy(oc_image *image, const oc_region *region, oc_buffer *buffer, bool to_buffer,
                            const char *call) {
    if (!image)
        return oc__command_refuse(buffer ? buffer->env : NULL, call, oc__error_null(OC__IMAGE_HANDLE, "the image"));
    oc_status status = oc__command_begin(image->env);
    if (!status) status = copy(image, region, buffer, to_buffer);
    return oc__command_end(image->env, call, status);
}

oc_future oc_image_to_buffer(oc_image *image, const oc_region *region, oc_buffer *to) {
    return start_copy(image, region, to, true, "oc_image_to_buffer");
}

oc_future oc_image_from_buffer(oc_image *image, const oc_region *region, oc_buffer *from) {
    return start_copy(image, region, from, false, "oc_image_from_buffer");
}
