/* Views: sequences of elements that are worked out inside the kernel that uses them. */
#ifndef OCIUS_ALGO_VIEW_H
#define OCIUS_ALGO_VIEW_H

#include <ocius/algo/expr.h>
#include <ocius/future.h>

OC_BEGIN_C

/** The most elements in a view, and the most bytes in an element. */
#define OC_MAX_ELEMENTS 4000000000U
#define OC_MAX_ELEMENT_BYTES 1024U

enum {
    OC_MAX_VIEW_PARTS = 32, /**< Each buffer, value and view that goes into it is one. */
    OC_MAX_ZIP = 8
};

/** Private. */
typedef struct oc_view_part {
    unsigned short kind;
    unsigned short children;
    oc_type type;
    union {
        oc_arg value;
        struct {
            void *at;
            size_t first;
            size_t step;
        } range;
        struct {
            oc_buffer *buffer;
            const char *name;
        } member;
        struct {
            const char *text;
            const char *source;
            const char *names;
        } code;
    } as;
} oc_view_part;

/**
 * A plain value that needs no release, and lasts as long as the buffers and strings in it. Making one never fails: the
 * algorithm that is given a bad view reports it. A zeroed view stands for none.
 */
typedef struct oc_view {
    size_t count;
    oc_view_part parts[OC_MAX_VIEW_PARTS];
} oc_view;

/** A buffer's elements, or a value repeated as often as it is needed. Packed triples are read as 3-vectors. */
OC_API oc_view oc_view_of(oc_arg buffer_or_value);

/** Host memory for a result. It must last until the algorithm's future is ready. */
OC_API oc_view oc_host(oc_type type, void *results, size_t count);

/** 0, 1, 2 and so on, as uint. */
OC_API oc_view oc_counting(oc_env *env, size_t count);
OC_API oc_view oc_constant(oc_env *env, oc_view value, size_t count);

/** One field of interleaved data, given as to glVertexAttribPointer: in bytes, and stride 0 for no gaps. Writable. */
OC_API oc_view oc_strided(oc_buffer *buffer, oc_type type, size_t stride, size_t offset);

/** The same for a field of the buffer's oc_layout. */
OC_API oc_view oc_member(oc_buffer *structs, const char *field);

/** `expr` of each element, as `type`. */
OC_API oc_view oc_transformed(oc_view view, oc_type type, oc_expr expr);

/** Views of one length side by side, with the members `s0`, `s1` and so on. Writable if they all are. */
OC_API oc_view oc_zip_views(const oc_view *views, size_t count);

/** view[indices[i]]. Writable if `view` is. An index out of range reads as zeros, and is not written. */
OC_API oc_view oc_permuted(oc_view view, oc_view indices);

/** Last to first. Writable if `view` is. */
OC_API oc_view oc_reversed(oc_view view);

/**
 * No more than `count` elements: a number, or a view whose first element the device reads when the algorithm runs.
 * Outputs are checked against the length without the device's count.
 */
OC_API oc_view oc_first(oc_view view, oc_view count);

OC_END_C

#endif
