/* 2D and 3D images, for a kernel's image2d_t and image3d_t parameters. Any thread. */
#ifndef OCIUS_IMAGE_H
#define OCIUS_IMAGE_H

#include <ocius/future.h>

OC_BEGIN_C

/** Named as in GL. Kernels use read_imagef and write_imagef, or the ui and i forms for the formats that end so. */
typedef enum oc_format {
    OC_FORMAT_NONE = 0,
    OC_R8,
    OC_RG8,
    OC_RGBA8,
    OC_R16,
    OC_RGBA16,
    OC_R16F,
    OC_RG16F,
    OC_RGBA16F,
    OC_R32F,
    OC_RG32F,
    OC_RGBA32F,
    OC_RGBA8UI,
    OC_R32UI,
    OC_RGBA32UI,
    OC_R32I,
    OC_RGBA32I
} oc_format;

typedef struct oc_image_shape {
    oc_format format;
    size_t width;
    size_t height;
    size_t depth; /**< 0 for a 2D image. */
} oc_image_shape;

typedef struct oc_image_desc {
    oc_format format;
    size_t width;
    size_t height;
    /** Default: a 2D image. */
    size_t depth;
    /** Initial pixels, row after row with no padding, copied before the call returns. Default: zeros. */
    const void *data;
    /** Share a 2D image with GL as a texture; see oc_gl_texture(). Create it on the GL thread. */
    bool gl;
    /** As in oc_buffer_desc. */
    bool gl_only_reads;
    bool gl_keeps_storage;
} oc_image_desc;

/** A box of pixels. A depth of 0 counts as 1. */
typedef struct oc_region {
    size_t x, y, z;
    size_t width, height, depth;
} oc_region;

/** Returns NULL on failure: OC_ERROR_UNSUPPORTED if the device lacks the format. The environment owns the image. */
OC_API oc_image *oc_image_create(oc_env *env, const oc_image_desc *desc);

/** As oc_buffer_destroy(). */
OC_API void oc_image_destroy(oc_image *image);

/** Zeros for a NULL image. */
OC_API oc_image_shape oc_image_describe(const oc_image *image);

/** Bytes in one pixel; 0 for a value that is no format. */
OC_API size_t oc_format_size(oc_format format);

/** As oc_read() and oc_write(). The host's rows have no padding. A NULL `region` is the whole image. */
OC_API oc_status oc_image_read(oc_image *image, const oc_region *region, void *destination);
OC_API oc_status oc_image_write(oc_image *image, const oc_region *region, const void *source);

/** Copy a region's bytes on the device, to or from a buffer or slice of just that size. */
OC_API oc_future oc_image_to_buffer(oc_image *image, const oc_region *region, oc_buffer *to);
OC_API oc_future oc_image_from_buffer(oc_image *image, const oc_region *region, oc_buffer *from);

OC_END_C

#ifdef __cplusplus
inline oc_image *oc_image_create(oc_env *env, const oc_image_desc &desc) {
    return oc_image_create(env, &desc);
}
#endif

#endif
