/* Element types: OpenCL C's scalars and vectors, and descriptions of the user's structs. */
#ifndef OCIUS_TYPES_H
#define OCIUS_TYPES_H

#include <ocius/base.h>

OC_BEGIN_C

/* The low four bits name the scalar, the next five count a vector's lanes, and 0x200 marks a packed one. */
#define OC_TYPE_FAMILY(NAME, scalar)                                                                                   \
    OC_##NAME = (scalar), OC_##NAME##2 = (scalar) | 0x20, OC_##NAME##3 = (scalar) | 0x30,                              \
    OC_##NAME##4 = (scalar) | 0x40, OC_##NAME##8 = (scalar) | 0x80, OC_##NAME##16 = (scalar) | 0x100,                  \
    OC_PACKED_##NAME##3 = (scalar) | 0x230

/**
 * Each family has the scalar (OC_FLOAT), its vectors (OC_FLOAT2, 3, 4, 8 and 16) and a packed triple
 * (OC_PACKED_FLOAT3). OC_FLOAT3 is 16 bytes, as in OpenCL C. OC_PACKED_FLOAT3 is the 12-byte vertex of most GL code:
 * a kernel takes it as `global float *` and uses vload3 and vstore3.
 */
typedef enum oc_type {
    OC_TYPE_NONE = 0,
    OC_TYPE_FAMILY(CHAR, 1),
    OC_TYPE_FAMILY(UCHAR, 2),
    OC_TYPE_FAMILY(SHORT, 3),
    OC_TYPE_FAMILY(USHORT, 4),
    OC_TYPE_FAMILY(INT, 5),
    OC_TYPE_FAMILY(UINT, 6),
    OC_TYPE_FAMILY(LONG, 7),
    OC_TYPE_FAMILY(ULONG, 8),
    OC_TYPE_FAMILY(HALF, 9),
    OC_TYPE_FAMILY(FLOAT, 10),
    OC_TYPE_FAMILY(DOUBLE, 11)
} oc_type;

/** One member of a host struct. An array has its element's type and the whole array's size. */
typedef struct oc_field {
    const char *name; /**< As the kernel's struct spells it; "a.b" reaches into a nested struct. */
    oc_type type;
    size_t offset;
    size_t size;
} oc_field;

/** A host struct. Its size and each field's offset, size and scalar type are checked against the kernel's struct. */
typedef struct oc_layout {
    size_t size;
    const oc_field *fields;
    size_t field_count;
    const char *name; /**< What the algorithms' expressions call it. May be NULL. */
} oc_layout;

#define OC_FIELD(host_struct, member, type)                                                                            \
    { #member, (type), offsetof(host_struct, member), sizeof(((host_struct *)0)->member) }

/** `fields` is an array of OC_FIELD entries. */
#define OC_LAYOUT(host_struct, fields)                                                                                 \
    { sizeof(host_struct), (fields), sizeof(fields) / sizeof((fields)[0]), #host_struct }

/** Bytes in one element; 0 for a value that is no type. */
OC_API size_t oc_type_size(oc_type type);

typedef struct oc_type_label {
    char text[24];
} oc_type_label;

/** As OpenCL C spells it: "float4". A packed triple is "packed float3". */
OC_API oc_type_label oc_type_name(oc_type type);

OC_END_C

#endif
