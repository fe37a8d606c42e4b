#include "runtime/formats.h"

#include <inttypes.h>
#include <stdlib.h>

#define FORMAT(name, order, type, size) [name] = { #name, { CL_##order, CL_##type }, size }

static const struct {
    const char *name;
    cl_image_format native;
    size_t size;
} formats[] = {
    FORMAT(OC_R8, R, UNORM_INT8, 1),
    FORMAT(OC_RG8, RG, UNORM_INT8, 2),
    FORMAT(OC_RGBA8, RGBA, UNORM_INT8, 4),
    FORMAT(OC_R16, R, UNORM_INT16, 2),
    FORMAT(OC_RGBA16, RGBA, UNORM_INT16, 8),
    FORMAT(OC_R16F, R, HALF_FLOAT, 2),
    FORMAT(OC_RG16F, RG, HALF_FLOAT, 4),
    FORMAT(OC_RGBA16F, RGBA, HALF_FLOAT, 8),
    FORMAT(OC_R32F, R, FLOAT, 4),
    FORMAT(OC_RG32F, RG, FLOAT, 8),
    FORMAT(OC_RGBA32F, RGBA, FLOAT, 16),
    FORMAT(OC_RGBA8UI, RGBA, UNSIGNED_INT8, 4),
    FORMAT(OC_R32UI, R, UNSIGNED_INT32, 4),
    FORMAT(OC_RGBA32UI, RGBA, UNSIGNED_INT32, 16),
    FORMAT(OC_R32I, R, SIGNED_INT32, 4),
    FORMAT(OC_RGBA32I, RGBA, SIGNED_INT32, 16),
};

size_t oc_format_size(oc_format format) {
    return (unsigned)format < OC__LENGTH(formats) ? formats[format].size : 0;
}

const char *oc__format_name(oc_format format) {
    return formats[format].name;
}

cl_image_format oc__format_native(oc_format format) {
    return formats[format].native;
}

cl_image_desc oc__shape_native(const oc_image_shape *shape) {
    return (cl_image_desc){ .image_type = shape->depth ? CL_MEM_OBJECT_IMAGE3D : CL_MEM_OBJECT_IMAGE2D,
                            .image_width = shape->width,
                            .image_height = shape->height,
                            .image_depth = shape->depth };
}

oc_format oc__format_from_native(cl_image_format native) {
    for (unsigned format = OC_R8; format < OC__LENGTH(formats); format++)
        if (formats[format].native.image_channel_order == native.image_channel_order &&
            formats[format].native.image_channel_data_type == native.image_channel_data_type)
            return (oc_format)format;
    return OC_FORMAT_NONE;
}

static oc_status check_format(const oc_env *env, const oc_image_shape *shape) {
    cl_mem_object_type type = shape->depth ? CL_MEM_OBJECT_IMAGE3D : CL_MEM_OBJECT_IMAGE2D;
    /* Writing 3D images is an extension, so a device without it need list none as writable. */
    cl_mem_flags flags = shape->depth ? CL_MEM_READ_ONLY : CL_MEM_READ_WRITE;
    cl_uint count = 0;
    cl_int code = clGetSupportedImageFormats(env->context, flags, type, 0, NULL, &count);
    cl_image_format *listed = calloc(count + 1, sizeof *listed);
    if (!listed) return oc__error_memory();
    if (!code && count) code = clGetSupportedImageFormats(env->context, flags, type, count, listed, NULL);
    bool found = false;
    for (cl_uint i = 0; i < count; i++) found |= oc__format_from_native(listed[i]) == shape->format;
    free(listed);
    if (code || found) return oc__check(code, "clGetSupportedImageFormats");
    return oc__error(OC_ERROR_UNSUPPORTED, "%s has no %s images. Every device has the RGBA formats.",
                     env->device.info.name, oc__format_name(shape->format));
}

static oc_status check_sides(const oc_env *env, const oc_image_shape *shape) {
    static const cl_device_info queries[2][3] = { { CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE2D_MAX_HEIGHT },
                                                  { CL_DEVICE_IMAGE3D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_HEIGHT,
                                                    CL_DEVICE_IMAGE3D_MAX_DEPTH } };
    static const char *const names[] = { "width", "height", "depth" };
    const size_t sides[] = { shape->width, shape->height, shape->depth };
    for (size_t i = 0; i < (shape->depth ? 3U : 2U); i++) {
        size_t most = 0;
        cl_int code = clGetDeviceInfo(env->device.id, queries[shape->depth != 0][i], sizeof most, &most, NULL);
        if (code) return oc__check(code, "clGetDeviceInfo");
        if (!sides[i] || sides[i] > most)
            return oc__error(sides[i] ? OC_ERROR_UNSUPPORTED : OC_ERROR_INVALID,
                             "the %s is %zu, but on %s it must be 1 to %zu", names[i], sides[i], env->device.info.name,
                             most);
    }
    return OC_OK;
}

oc_status oc__shape_check(const oc_env *env, const oc_image_shape *shape, size_t *bytes) {
    const oc_device_info *device = &env->device.info;
    if (!oc_format_size(shape->format)) return oc__error(OC_ERROR_INVALID, "give a .format, such as OC_RGBA8");
    if (!device->images) return oc__error(OC_ERROR_UNSUPPORTED, "%s has no images. Use a buffer.", device->name);
    oc_status status = check_sides(env, shape);
    if (!status) status = check_format(env, shape);
    if (status) return status;
    uint64_t slice = (uint64_t)shape->width * shape->height * oc_format_size(shape->format);
    size_t depth = shape->depth ? shape->depth : 1;
    if (slice > device->max_buffer / depth)
        return oc__error(OC_ERROR_MEMORY, "the image is past the %" PRIu64 " bytes that one can have on %s",
                         device->max_buffer, device->name);
    *bytes = (size_t)slice * depth;
    return OC_OK;
}
