#ifndef OCIUS_RUNTIME_IMAGE_H
#define OCIUS_RUNTIME_IMAGE_H

#include "runtime/storage.h"

struct oc_image {
    oc__link link;
    oc_env *env;
    oc__storage *storage;
};

/* As oc__buffer_create(). */
typedef oc_status (*oc__image_maker)(oc_image *image, const void *request);
oc_image *oc__image_create(oc_env *env, const char *call, oc__image_maker make, const void *request);
void oc__image_free(oc_image *image);

/* Checks the shape, and gives the handle a storage with no memory yet. */
oc_status oc__image_place(oc_image *image, oc_image_shape shape);
/* Makes an OpenCL image of the storage's shape; the second also gives it that. A NULL `data` leaves it undefined. */
oc_status oc__image_block(const oc__storage *storage, const void *data, oc__block *block);
oc_status oc__image_allocate(oc__storage *storage, const void *data);

/* A shared image changes hands whole. */
static inline oc__use oc__image_use(oc__storage *storage, oc__access access) {
    return (oc__use){ storage, 0, storage->bytes, access };
}

/* Enqueues a copy of the whole image, to or from the start of a buffer. */
oc_status oc__enqueue_image_copy(const oc__storage *image, cl_mem buffer, bool to_buffer);

/* The same between two OpenCL images of its shape. */
oc_status oc__enqueue_image_move(const oc__storage *image, cl_mem to, cl_mem from);

#endif
