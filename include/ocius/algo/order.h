/* How elements are ordered, for sorting, merging and searching. */
#ifndef OCIUS_ALGO_ORDER_H
#define OCIUS_ALGO_ORDER_H

#include <ocius/algo/expr.h>

/**
 * NULL or zeros: scalars, ascending. Among real keys -0 is below +0, and NaN comes last in either direction. Elements
 * that are not scalars need a `key` or a `less`.
 */
typedef struct oc_order {
    bool descending;
    /** Of `x`, giving the scalar `key_type`. */
    oc_expr key;
    oc_type key_type;
    /** Only these bits of the key count, which saves a pass for every 8 left out. 0 bits: up to the top. */
    unsigned first_bit;
    unsigned bits;
    /** Instead of a key, and slower: whether `a` comes before `b`. It must be a strict weak order. */
    oc_expr less;
} oc_order;

#endif
