/* The pixel formats, as OpenCL knows them. */
#ifndef OCIUS_RUNTIME_FORMATS_H
#define OCIUS_RUNTIME_FORMATS_H

#include "runtime/env.h"

#include <ocius/image.h>

/* These two want a value that oc_format_size() knows. */
const char *oc__format_name(oc_format format);
cl_image_format oc__format_native(oc_format format);
cl_image_desc oc__shape_native(const oc_image_shape *shape);
/* OC_FORMAT_NONE for one that has no name here. */
oc_format oc__format_from_native(cl_image_format native);

/* Whether the device can have such an image, and its size. */
oc_status oc__shape_check(const oc_env *env, const oc_image_shape *shape, size_t *bytes);

#endif
