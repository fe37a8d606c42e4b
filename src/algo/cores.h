/* The few kernels that every algorithm is made of. Each converts its input to its output's type. */
#ifndef OCIUS_ALGO_CORES_H
#define OCIUS_ALGO_CORES_H

#include "algo/job.h"

#include <ocius/algo/order.h>

/* As many as `in` has, or as `out` has if that is endless. */
void oc__map(oc__call *call, oc__node *in, oc__node *out);
/* The view's elements, worked out once. */
oc__node *oc__stored(oc__call *call, oc__node *view);

typedef struct oc__reduction {
    oc__node *in;
    oc__node *op;    /* Its type is the sum's. */
    oc__node *first; /* These two may be NULL: what comes before the elements... */
    oc__node *empty; /* ...or the result if there are none, which is otherwise zero. */
    oc__node *result;
} oc__reduction;
void oc__reduce(oc__call *call, oc__reduction reduction);

/* With `first` it is exclusive; without, `total` may take the last value. */
void oc__scan(oc__call *call, oc__node *first, oc__node *in, oc__node *op, oc__node *out, oc__node *total);

/* `skip`, unless NULL, is where in `out` to start. */
void oc__compact(oc__call *call, oc__node *flags, oc__node *in, oc__node *skip, oc__node *out, oc__node *count);
/* Into scratch, whose count is on the device. */
oc__node *oc__compacted(oc__call *call, oc__node *flags, oc__node *in);

typedef struct oc__order {
    oc__node *less;
    oc__node *rank; /* NULL for a comparison. See kernels/algo/order.h. */
    unsigned bits;  /* Of the rank. */

} oc__order;
/* `order` may be NULL. `reverses` changes the direction, but leaves NaN last. */
oc__order oc__order_of(oc__call *call, const oc_order *order, oc__element element, bool reverses);
/* For uint or ulong keys that are ranks already. */
oc__order oc__order_of_ranks(oc__call *call, oc__element element, unsigned bits);

/* Keys, and the values that go with them or NULL. */
typedef struct oc__rows {
    oc__node *keys;
    oc__node *values;
} oc__rows;
size_t oc__row_size(oc__rows rows);
size_t oc__widest_part(oc__rows rows);
oc__rows oc__spare_rows(oc__call *call, oc__rows like);
/* The keys, or their zip with the values. */
oc__node *oc__whole_rows(oc__call *call, oc__rows rows);
void oc__bind_rows(oc__job *job, oc__rows from, oc__rows to);

/* These three work in place. The first takes any rows; the others those that reach memory directly. */
void oc__sort(oc__call *call, oc__rows rows, oc__order order);
void oc__radix_sort(oc__call *call, oc__rows rows, oc__order order);
void oc__merge_sort(oc__call *call, oc__rows rows, oc__node *less);
/* The most rows that oc__merge_sort() does in one launch. */
size_t oc__merge_tile(oc__call *call, oc__rows rows);
/* Returns the number of rows written. */
oc__node *oc__merge(oc__call *call, oc__rows a, oc__rows b, oc__rows out, oc__node *less);

/* For each of `values`: a bound in `sorted`; where it is there, else the length; or whether it is. */
typedef enum oc__search_for {
    OC__LOWER_BOUND,
    OC__UPPER_BOUND,
    OC__POSITION,
    OC__PRESENCE
} oc__search_for;
oc__node *oc__search(oc__call *call, oc__search_for wanted, oc__node *sorted, oc__node *values, oc__node *less);
/* The same from one of the user's views to another. A single value is a view of one. */
void oc__look_up(oc__call *call, oc__search_for wanted, oc__node *sorted, const oc_view *values, const oc_view *out,
                 oc__node *less);
oc__node *oc__sought(oc__call *call, const oc_view *values, const char *label, oc__element element);
/* `view`, unless its elements are of another type; a number is converted. */
oc__node *oc__alike(oc__call *call, oc__node *view, oc__element element);

#endif
