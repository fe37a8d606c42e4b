/* Taking an oc_type apart, and naming it. */
#ifndef OCIUS_RUNTIME_TYPES_H
#define OCIUS_RUNTIME_TYPES_H

#include <ocius/types.h>

static inline oc_type oc__type_scalar(oc_type type) {
    return (oc_type)(type & 0xf);
}

static inline bool oc__type_is_packed(oc_type type) {
    return (type & 0x200) != 0;
}

/* float3 for a packed float3; any other type is itself. */
static inline oc_type oc__type_unpacked(oc_type type) {
    return (oc_type)(type & 0x1ff);
}

typedef struct oc__type_label {
    char text[24];
} oc__type_label;

/* As OpenCL C spells it. */
oc__type_label oc__type_name(oc_type type);
/* The reverse; OC_TYPE_NONE for a name that is not built in. */
oc_type oc__type_parse(const char *name);

#endif
