#include "runtime/image.h"

#include "runtime/adopt.h"
#include "runtime/formats.h"
#include "runtime/queue.h"

#include <ocius/native.h>

#include <stdlib.h>

oc_image *oc__image_create(oc_env *env, const char *call, oc__image_maker make, const void *request) {
    if (!env) {
        oc__publish_create(NULL, OC__IMAGE_HANDLE, call, oc__error_null(OC__ENV_HANDLE, "the environment"));
        return NULL;
    }
    oc_status status = oc__command_begin(env);
    oc_image *image = status ? NULL : malloc(sizeof *image);
    if (image) {
        *image = (oc_image){ .env = env };
        oc__list_append(&env->images, &image->link);
        status = make(image, request);
    } else if (!status) {
        status = oc__error_memory();
    }
    oc__publish_create(&env->log, OC__IMAGE_HANDLE, call, status);
    if (status && image) oc__image_free(image);
    oc__mutex_unlock(&env->lock);
    return status ? NULL : image;
}

oc_status oc__image_place(oc_image *image, oc_image_shape shape) {
    size_t bytes = 0;
    oc_status status = oc__shape_check(image->env, &shape, &bytes);
    if (status) return status;
    image->storage = oc__storage_new(image->env, bytes);
    if (!image->storage) return oc__error_memory();
    image->storage->handles = 1;
    image->storage->shape = shape;
    return OC_OK;
}

typedef struct pixels {
    const oc_image_shape *shape;
    const void *data;
} pixels;

static cl_mem make_native(oc_env *env, size_t bytes, const void *what, cl_int *code) {
    (void)bytes;
    const pixels *given = what;
    const oc_image_shape *shape = given->shape;
    const cl_image_format format = oc__format_native(shape->format);
    const cl_image_desc desc = oc__shape_native(shape);
    return clCreateImage(env->context, CL_MEM_READ_WRITE | (given->data ? CL_MEM_COPY_HOST_PTR : 0), &format, &desc,
                         (void *)given->data, code);
}

oc_status oc__image_block(const oc__storage *storage, const void *data, oc__block *block) {
    return oc__block_make(storage->env, storage->bytes, make_native, &(pixels){ &storage->shape, data }, block);
}

oc_status oc__image_allocate(oc__storage *storage, const void *data) {
    oc__block block = { 0 };
    oc_status status = oc__image_block(storage, data, &block);
    if (!status) oc__storage_set(storage, block);
    return status;
}

static oc_status clear(const oc__storage *storage) {
    static const cl_uint zeros[4] = { 0 };
    const oc_image_shape *shape = &storage->shape;
    const size_t origin[3] = { 0 };
    const size_t size[3] = { shape->width, shape->height, shape->depth ? shape->depth : 1 };
    cl_event event = NULL;
    cl_int code = clEnqueueFillImage(storage->env->queue, storage->block.memory, zeros, origin, size, 0, NULL, &event);
    return oc__submit(storage->env, code, event, "clEnqueueFillImage");
}

static oc_status make_new(oc_image *image, const void *request) {
    const oc_image_desc *desc = request;
    if (!desc) return oc__error(OC_ERROR_INVALID, "give a desc with a .format, a .width and a .height");
    if (desc->gl && desc->depth) return oc__error(OC_ERROR_UNSUPPORTED, "only 2D images can be shared with GL");
    oc_status status = oc__image_place(image, (oc_image_shape){ desc->format, desc->width, desc->height, desc->depth });
    if (status) return status;
    if (desc->gl)
        return oc__storage_share(image->storage, &(oc__share_request){ desc->data, desc->gl_only_reads, true, NULL });
    status = oc__image_allocate(image->storage, desc->data);
    return status || desc->data ? status : clear(image->storage);
}

oc_image *oc_image_create(oc_env *env, const oc_image_desc *desc) {
    return oc__image_create(env, "oc_image_create", make_new, desc);
}

static oc_status make_adopted(oc_image *image, const void *request) {
    cl_mem memory = (cl_mem)request;
    if (!memory) return oc__error(OC_ERROR_INVALID, "the cl_mem is NULL");
    cl_mem_object_type type = 0;
    cl_int code = clGetMemObjectInfo(memory, CL_MEM_TYPE, sizeof type, &type, NULL);
    if (!code && type != CL_MEM_OBJECT_IMAGE2D && type != CL_MEM_OBJECT_IMAGE3D)
        return oc__error(OC_ERROR_INVALID, "the cl_mem is no 2D or 3D image");
    cl_image_format format = { 0 };
    oc_image_shape shape = { 0 };
    if (!code) code = clGetImageInfo(memory, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
    if (!code) code = clGetImageInfo(memory, CL_IMAGE_WIDTH, sizeof shape.width, &shape.width, NULL);
    if (!code) code = clGetImageInfo(memory, CL_IMAGE_HEIGHT, sizeof shape.height, &shape.height, NULL);
    if (!code && type == CL_MEM_OBJECT_IMAGE3D)
        code = clGetImageInfo(memory, CL_IMAGE_DEPTH, sizeof shape.depth, &shape.depth, NULL);
    if (code) return oc__check(code, "asking about the image");
    shape.format = oc__format_from_native(format);
    if (!shape.format) return oc__error(OC_ERROR_UNSUPPORTED, "the image's format is none of oc_format's");

    oc__block block = { 0 };
    oc_status status = oc__image_place(image, shape);
    if (!status) status = oc__adopt_memory(image->env, memory, &block);
    if (!status) oc__storage_set(image->storage, block);
    return status;
}

oc_image *oc_image_adopt(oc_env *env, cl_mem memory) {
    return oc__image_create(env, "oc_image_adopt", make_adopted, memory);
}

void oc__image_free(oc_image *image) {
    oc__list_remove(&image->link);
    if (image->storage) oc__storage_release(image->storage);
    free(image);
}

void oc_image_destroy(oc_image *image) {
    if (!image) return;
    oc_env *env = image->env;
    oc__mutex_lock(&env->lock);
    if (image->storage->shared) oc__await_idle(env);
    oc__image_free(image);
    oc__mutex_unlock(&env->lock);
}

oc_image_shape oc_image_describe(const oc_image *image) {
    return image ? image->storage->shape : (oc_image_shape){ 0 };
}

cl_mem oc_native_image(const oc_image *image) {
    if (!image) return NULL;
    oc__mutex_lock(&image->env->lock);
    cl_mem memory = oc__storage_expose(image->storage);
    oc__mutex_unlock(&image->env->lock);
    return memory;
}
