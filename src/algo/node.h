/*
 * An algorithm is put together from nodes: views, values and functions, which last for one call. Once the call has
 * failed, each function here does nothing and returns a harmless node, so that the caller checks only at the end.
 */
#ifndef OCIUS_ALGO_NODE_H
#define OCIUS_ALGO_NODE_H

#include "algo/element.h"
#include "runtime/length.h"

#include <ocius/algo/view.h>
#include <ocius/extend.h>

#define OC__ENDLESS SIZE_MAX

typedef struct oc__call oc__call;

typedef enum oc__form {
    OC__MEMORY,  /* Elements of a buffer. */
    OC__POINTER, /* A buffer that code indexes for itself. */
    OC__VALUE,   /* A kernel parameter. */
    OC__ZIP,
    OC__CONVERTED, /* Perhaps to the same type, for another length. */
    OC__DERIVED,   /* A view that a macro in kernels/algo/ defines. */
    OC__FUNCTION,  /* A function that one does. */
    OC__CODE,      /* A function from an expression. Its children are what it captures. */
    OC__EQUALITY
} oc__form;

typedef enum oc__operands {
    OC__OF_X_AND_I,
    OC__OF_X,
    OC__OF_I,
    OC__OF_A_AND_B,
    OC__STATEMENTS_ON_I,
    OC__STATEMENTS_ON_X,
    OC__STATEMENTS_ON_CONSTANT_X

} oc__operands;

/*
 * A macro OC_name_GET, _SET or _CALL. `roles` has a letter for each child:
 *   =  read or written as the node is, at the same index    ~  the same, at any index
 *   s  read at the same index    +  read there and next to it    r  read anywhere
 */
typedef struct oc__kind {
    const char *name;
    const char *roles;
    bool loads_runs; /* The macro defines the loader too. */
} oc__kind;

typedef struct oc__memory_part {
    oc_buffer *buffer;
    oc_buffer_place place;
    oc_type stored; /* May be packed. */
    size_t size;    /* Bytes of each that are stored. */
    size_t offset;  /* Within the buffer. */
    size_t stride;
    bool is_writable; /* Of a pointer. */
} oc__memory_part;

typedef struct oc__code_part {
    const char *text;
    const char *source;
    const char *names;
    const char *label; /* "the predicate". */
    const char *file;
    unsigned line;
    oc__operands operands;
    bool is_test; /* It is converted to bool first. */
} oc__code_part;

typedef struct oc__node {
    oc__form form;
    unsigned index;
    const oc__kind *kind;
    oc__element element; /* A function's result. */
    oc__element operand;
    size_t length;          /* At most. OC__ENDLESS for a value. */
    struct oc__node *limit; /* A count that only the device knows, or NULL. */
    bool commutes;
    bool shares_work; /* A run costs it less than as many elements. */
    bool has_constants;
    uint64_t constants[2]; /* For the macro, after the children. */
    unsigned child_count;
    struct oc__node *children[OC_MAX_CAPTURES];
    union {
        oc__memory_part memory;
        oc__code_part code;
        oc_arg value;
    };
} oc__node;

typedef struct oc__nodes {
    oc__node *const *at;
    size_t count;
} oc__nodes;
#define OC__NODES(...) ((oc__nodes){ (oc__node *const[]){ __VA_ARGS__ }, OC__LENGTH(((oc__node *[]){ __VA_ARGS__ })) })

static inline size_t oc__position_of(const oc__node *memory) {
    return memory->memory.place.position + memory->memory.offset;
}

oc__node *oc__node_new(oc__call *call, oc__form form, oc__element element, oc__nodes children);
char oc__role_of(const oc__node *parent, size_t child);
bool oc__is_writable(const oc__node *view);
/* Whether it reaches its memory at its own index throughout. */
bool oc__is_direct(const oc__node *view);
void oc__key_string(oc__text *key, const char *string);

/* Views. */
oc__node *oc__memory(oc__call *call, oc_buffer *buffer);
oc__node *oc__pointer(oc__call *call, oc_buffer *buffer, size_t offset, bool is_writable);
oc__node *oc__number(oc__call *call, oc_type type, uint64_t number);
oc__node *oc__value(oc__call *call, oc__element element, oc_arg value);
oc__node *oc__zero(oc__call *call, oc__element element);
oc__node *oc__discard(oc__call *call, oc__element element);
/* These take their length from `like`, which may be NULL for none. */
oc__node *oc__derived(oc__call *call, const oc__kind *kind, oc__element element, const oc__node *like,
                      oc__nodes children);
oc__node *oc__counting(oc__call *call, const oc__node *like);
oc__node *oc__zip(oc__call *call, oc__nodes views);
oc__node *oc__transformed(oc__call *call, oc__node *view, oc__node *function);
oc__node *oc__permuted(oc__call *call, oc__node *view, oc__node *indices);
oc__node *oc__reversed(oc__call *call, oc__node *view);
oc__node *oc__first(oc__call *call, oc__node *view, oc__node *count);
oc__node *oc__choice(oc__call *call, oc__node *test, oc__node *yes, oc__node *no);
/* `function` of each element and the one before it, after `first`. */
oc__node *oc__adjacent(oc__call *call, oc__node *view, oc__node *function, oc__node *first);
/* 1 where `same` does not hold of the element before and this one. */
oc__node *oc__run_heads(oc__call *call, oc__node *view, oc__node *same);
/* The view's length as a uint, on the device. */
oc__node *oc__count_of(oc__call *call, const oc__node *view);

/* The view, unless it is of anything else. */
oc__node *oc__integers(oc__call *call, oc__node *view, const char *label);
/* Gives `view` the shorter of the two counts on the device. */
void oc__limit_by(oc__call *call, oc__node *view, const oc__node *other);
/* For reading as `element`, and for writing values of it. */
oc__node *oc__as(oc__call *call, oc__node *view, oc__element element);
oc__node *oc__taking(oc__call *call, oc__node *view, oc__element element);

/* Functions. */
oc__node *oc__derived_function(oc__call *call, const oc__kind *kind, oc__element result, oc__element operand,
                               oc__nodes children);
oc__node *oc__own_code(oc__call *call, const char *text, oc__operands operands, oc__element result,
                       oc__element operand);
oc__node *oc__equality(oc__call *call, oc__element element);
oc__node *oc__flipped(oc__call *call, oc__node *function);
/* `text` of each element `x`. */
oc__node *oc__apply(oc__call *call, const char *text, oc__element result, oc__node *view);
/* Whether the two are equal at each index; `b` is read as `a`'s type. */
oc__node *oc__equals(oc__call *call, oc__node *a, oc__node *b);

#endif
