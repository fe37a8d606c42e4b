/* Launch arguments. oc_launch() makes them from buffers, images and numbers; the helpers here make the other kinds. */
#ifndef OCIUS_ARGS_H
#define OCIUS_ARGS_H

#include <ocius/types.h>

OC_BEGIN_C

typedef enum oc_arg_kind {
    OC_ARG_BUFFER = 1,
    OC_ARG_UNCHECKED_BUFFER,
    OC_ARG_SIGNED,
    OC_ARG_UNSIGNED,
    OC_ARG_REAL,
    OC_ARG_FLOATS,
    OC_ARG_VALUE,
    OC_ARG_STRUCT,
    OC_ARG_BYTES,
    OC_ARG_LOCAL,
    OC_ARG_IMAGE,
    OC_ARG_SAMPLER,
    OC_ARG_ENCLOSING_BUFFER
} oc_arg_kind;

/** Combine with |. Zero is the nearest pixel, by pixel coordinates, clamped to the edge. */
enum {
    OC_SAMPLE_LINEAR = 1,
    OC_SAMPLE_NORMALIZED = 2,
    OC_SAMPLE_BORDER = 4, /**< At most one of these three. The last two imply OC_SAMPLE_NORMALIZED. */
    OC_SAMPLE_REPEAT = 8,
    OC_SAMPLE_MIRROR = 16
};

/** A plain value. What it points to must last until the launch call returns, and no longer. */
typedef struct oc_arg {
    oc_arg_kind kind;
    oc_type type; /**< Of OC_ARG_FLOATS and OC_ARG_VALUE; of a number, its C type, which a launch ignores. */
    union {
        oc_buffer *buffer;
        oc_image *image;
        int64_t signed_value;
        uint64_t unsigned_value;
        double real;
        float floats[4];
        struct {
            const void *data;
            size_t size;
        } bytes; /**< OC_ARG_VALUE uses `data`, OC_ARG_LOCAL `size`, OC_ARG_BYTES both. */
        struct {
            const void *data;
            const oc_layout *layout;
        } record;
    } as;
} oc_arg;

static inline oc_arg oc_arg_start(oc_arg_kind kind, oc_type type) {
    oc_arg arg = { kind, type, { NULL } };
    return arg;
}

static inline oc_arg oc_arg_buffer(oc_buffer *buffer) {
    oc_arg arg = { OC_ARG_BUFFER, OC_TYPE_NONE, { buffer } };
    return arg;
}

static inline oc_arg oc_arg_image(oc_image *image) {
    oc_arg arg = oc_arg_start(OC_ARG_IMAGE, OC_TYPE_NONE);
    arg.as.image = image;
    return arg;
}

static inline oc_arg oc_arg_signed(int64_t value) {
    oc_arg arg = oc_arg_start(OC_ARG_SIGNED, OC_TYPE_NONE);
    arg.as.signed_value = value;
    return arg;
}

static inline oc_arg oc_arg_unsigned(uint64_t value) {
    oc_arg arg = oc_arg_start(OC_ARG_UNSIGNED, OC_TYPE_NONE);
    arg.as.unsigned_value = value;
    return arg;
}

static inline oc_arg oc_arg_real(double value) {
    oc_arg arg = oc_arg_start(OC_ARG_REAL, OC_TYPE_NONE);
    arg.as.real = value;
    return arg;
}

static inline oc_arg oc_arg_float(float value) {
    return oc_arg_real((double)value);
}

static inline oc_arg oc_arg_same(oc_arg arg) {
    return arg;
}

static inline oc_arg oc_arg_floats(oc_type type, float x, float y, float z, float w) {
    oc_arg arg = oc_arg_start(OC_ARG_FLOATS, type);
    arg.as.floats[0] = x;
    arg.as.floats[1] = y;
    arg.as.floats[2] = z;
    arg.as.floats[3] = w;
    return arg;
}

/** For `float2`, `float3` and `float4` parameters. */
static inline oc_arg oc_float2(float x, float y) {
    return oc_arg_floats(OC_FLOAT2, x, y, 0, 0);
}

static inline oc_arg oc_float3(float x, float y, float z) {
    return oc_arg_floats(OC_FLOAT3, x, y, z, 0);
}

static inline oc_arg oc_float4(float x, float y, float z, float w) {
    return oc_arg_floats(OC_FLOAT4, x, y, z, w);
}

/** Any scalar or vector: oc_value(OC_FLOAT16, matrix). A packed triple fits a 3-vector parameter. */
static inline oc_arg oc_value(oc_type type, const void *data) {
    oc_arg arg = oc_arg_start(OC_ARG_VALUE, type);
    arg.as.bytes.data = data;
    return arg;
}

/** A struct, by value. */
static inline oc_arg oc_struct(const oc_layout *layout, const void *data) {
    oc_arg arg = oc_arg_start(OC_ARG_STRUCT, OC_TYPE_NONE);
    arg.as.record.data = data;
    arg.as.record.layout = layout;
    return arg;
}

/** A value of which only the size is checked. */
static inline oc_arg oc_bytes(const void *data, size_t size) {
    oc_arg arg = oc_arg_start(OC_ARG_BYTES, OC_TYPE_NONE);
    arg.as.bytes.data = data;
    arg.as.bytes.size = size;
    return arg;
}

/** For a `local` pointer: this many bytes for each work-group. */
static inline oc_arg oc_local(size_t bytes) {
    oc_arg arg = oc_arg_start(OC_ARG_LOCAL, OC_TYPE_NONE);
    arg.as.bytes.size = bytes;
    return arg;
}

/** For a `sampler_t` parameter: OC_SAMPLE_ flags. */
static inline oc_arg oc_sampler(unsigned flags) {
    oc_arg arg = oc_arg_start(OC_ARG_SAMPLER, OC_TYPE_NONE);
    arg.as.unsigned_value = flags;
    return arg;
}

/** A buffer that the kernel reads as another element type on purpose. */
static inline oc_arg oc_unchecked(oc_buffer *buffer) {
    oc_arg arg = { OC_ARG_UNCHECKED_BUFFER, OC_TYPE_NONE, { buffer } };
    return arg;
}

OC_END_C

#endif
