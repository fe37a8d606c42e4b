/* Expressions: the OpenCL C that an algorithm is given as its operator, predicate, key or comparison. */
#ifndef OCIUS_ALGO_EXPR_H
#define OCIUS_ALGO_EXPR_H

#include <ocius/args.h>

OC_BEGIN_C

/* The built-in operators. They may combine elements in any order, which is faster. */
#define OC_SUM "a + b"
#define OC_PRODUCT "a * b"
#define OC_MIN "min(a, b)"
#define OC_MAX "max(a, b)"
#define OC_AND "a & b"
#define OC_OR "a | b"
#define OC_XOR "a ^ b"

enum {
    OC_MAX_CAPTURES = 16
};

/**
 * An operator or a comparison is given `a` and `b`; the others the element `x` and, but for a key, its index `i`. The
 * text is an expression, a `{ list }` that makes a struct or a zip's element, or statements that `return` the value.
 * Make one with OC_EXPR("x > limit", limit). What it points to must last until the algorithm's call returns.
 */
typedef struct oc_expr {
    const char *text;
    const char *source; /**< Functions that the text calls. */
    const char *file;   /**< If set, mistakes are reported at this place. */
    unsigned line;
    const char *names; /**< Of the captured values, with commas between them. */
    size_t count;
    oc_arg values[OC_MAX_CAPTURES];
} oc_expr;

/** Each value is a buffer, a number whose `type` is set, or from oc_value(), oc_float4() or oc_struct(). */
OC_API oc_expr oc_expr_capturing(const char *text, const char *names, const oc_arg *values, size_t count);
OC_API oc_expr oc_expr_at(oc_expr expr, const char *file, unsigned line);

/** The same expression, able to call what the OpenCL C in `source` defines or includes. */
OC_API oc_expr oc_using(const char *source, oc_expr expr);

OC_END_C

#endif
