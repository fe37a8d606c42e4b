/* Taking an oc_type apart. */
#ifndef OCIUS_RUNTIME_TYPES_H
#define OCIUS_RUNTIME_TYPES_H

#include <ocius/types.h>

static inline oc_type oc__type_scalar(oc_type type) {
    return (oc_type)(type & 0xf);
}

static inline bool oc__type_is_packed(oc_type type) {
    return (type & 0x200) != 0;
}

static inline unsigned oc__type_lanes(oc_type type) {
    unsigned lanes = (unsigned)type >> 4 & 0x1f;
    return lanes ? lanes : 1;
}

static inline oc_type oc__type_vector(oc_type scalar, unsigned lanes) {
    return (oc_type)(scalar | lanes << 4);
}

static inline bool oc__type_is_integer(oc_type type) {
    return type >= OC_CHAR && type <= OC_ULONG;
}

static inline bool oc__type_is_signed_integer(oc_type type) {
    return type == OC_CHAR || type == OC_SHORT || type == OC_INT || type == OC_LONG;
}

static inline bool oc__type_is_real(oc_type type) {
    return type == OC_FLOAT || type == OC_DOUBLE;
}

/* float3 for a packed float3; any other type is itself. */
static inline oc_type oc__type_unpacked(oc_type type) {
    return (oc_type)(type & 0x1ff);
}

/* The reverse of oc_type_name(); OC_TYPE_NONE for a name that is not built in. */
oc_type oc__type_parse(const char *name);

#endif
