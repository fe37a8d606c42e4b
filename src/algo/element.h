/* The type of a view's elements, as the kernel sees it. */
#ifndef OCIUS_ALGO_ELEMENT_H
#define OCIUS_ALGO_ELEMENT_H

#include "runtime/text.h"
#include "runtime/types.h"

/* Exactly one of the first three is set. */
typedef struct oc__element {
    oc_type type; /* Never packed. */
    const oc_layout *layout;
    const struct oc__node *zip; /* Whose children give the members. */
    size_t size;
    size_t alignment;
} oc__element;

oc__element oc__element_of(oc_type type);
oc__element oc__element_of_struct(const oc_layout *layout);
oc__element oc__element_of_zip(const struct oc__node *zip);

#define OC__UINT oc__element_of(OC_UINT)
#define OC__ULONG oc__element_of(OC_ULONG)
#define OC__FLAG oc__element_of(OC_UCHAR)

static inline bool oc__element_is_scalar(oc__element element) {
    return element.type && element.type == oc__type_scalar(element.type);
}

bool oc__elements_match(oc__element a, oc__element b);
bool oc__element_has(oc__element element, oc_type scalar);
/* Appends bytes that differ for any two that do not match. */
void oc__element_identify(oc__element element, oc__text *key);
/* For messages. */
oc_type_label oc__element_name(oc__element element);

/* The largest power of two that divides `number`, up to `limit`. */
static inline size_t oc__power_in(size_t number, size_t limit) {
    return (number | limit) & -(number | limit);
}

static inline size_t oc__parts(size_t whole, size_t part) {
    return whole ? (whole - 1) / (part ? part : 1) + 1 : 0;
}

static inline size_t oc__least(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t oc__most(size_t a, size_t b) {
    return a > b ? a : b;
}

/* Needed to write the number: 0 for 0. */
static inline unsigned oc__bits_in(uint64_t number) {
    unsigned bits = 0;
    for (; number; number /= 2) bits++;
    return bits;
}

#endif
