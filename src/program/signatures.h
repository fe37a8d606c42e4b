/*
 * The signatures of a program's kernels, in a flat form that goes to disk as it is: some drivers give no argument
 * information for a program that was loaded from a binary.
 */
#ifndef OCIUS_PROGRAM_SIGNATURES_H
#define OCIUS_PROGRAM_SIGNATURES_H

#include "runtime/env.h"

#include <ocius/types.h>

typedef enum oc__declaration_kind {
    OC__KERNEL, /* Its parameters follow it. */
    OC__GLOBAL_POINTER,
    OC__CONSTANT_POINTER,
    OC__LOCAL_POINTER,
    OC__BY_VALUE,
    OC__IMAGE_2D,
    OC__IMAGE_3D,
    OC__SAMPLER,
    OC__UNSUPPORTED
} oc__declaration_kind;

enum {
    OC__CONST = 1, /* A pointer to const or constant memory, or a read_only image. */
    OC__RESTRICT = 2,
    OC__READ_WRITE = 4 /* Of an image. */
};

typedef struct oc__declaration {
    uint32_t kind;
    uint32_t qualifiers;
    uint32_t name;      /* These two are offsets into the strings. */
    uint32_t type_name; /* As declared, less a pointer's star. */
    uint32_t type;      /* The oc_type behind that name; OC_TYPE_NONE for a struct or void. */
    uint32_t size;      /* Of the value or of one element; 0 if unknown. */
} oc__declaration;

static inline bool oc__takes_buffer(const oc__declaration *parameter) {
    return parameter->kind == OC__GLOBAL_POINTER || parameter->kind == OC__CONSTANT_POINTER;
}

typedef struct oc__signatures {
    oc__text declarations;
    oc__text strings;
} oc__signatures;

static inline oc__declaration *oc__signatures_all(const oc__signatures *signatures, size_t *count) {
    *count = signatures->declarations.length / sizeof(oc__declaration);
    return (void *)signatures->declarations.bytes;
}

/* The number of parameters of the kernel at `head`. */
static inline size_t oc__signatures_arity(const oc__declaration *all, size_t count, size_t head) {
    size_t end = head + 1;
    while (end < count && all[end].kind != OC__KERNEL) end++;
    return end - head - 1;
}

static inline const char *oc__signatures_string(const oc__signatures *signatures, uint32_t offset) {
    return signatures->strings.bytes + offset;
}

/* Asks the driver. Typedefs and structs are left with no type or size. */
oc_status oc__signatures_query(cl_program program, oc__signatures *signatures);
void oc__signatures_free(oc__signatures *signatures);

void oc__signatures_write(const oc__signatures *signatures, oc__text *out);
/* Returns the bytes that it used, or 0 if they make no sense. */
size_t oc__signatures_read(const char *bytes, size_t length, oc__signatures *signatures);

/* These append "global const float4 *", then the same with the parameter's name, and a list of those. */
void oc__signatures_describe_type(const oc__signatures *signatures, const oc__declaration *parameter, oc__text *out);
void oc__signatures_describe(const oc__signatures *signatures, const oc__declaration *parameter, oc__text *out);
void oc__signatures_describe_all(const oc__signatures *signatures, const oc__declaration *parameters, size_t count,
                                 oc__text *out);

#endif
