/* Algorithms that work out each element on its own. */
#ifndef OCIUS_ALGO_MAP_H
#define OCIUS_ALGO_MAP_H

#include <ocius/algo/view.h>

OC_BEGIN_C

/** Runs the statements for each `i` below `count`. Captured buffers are writable pointers. See OC_PARALLEL. */
OC_API oc_future oc_parallel(oc_env *env, size_t count, oc_expr statements);

/** The same for each element `x`, which is stored back if the view is writable, and else is const. */
OC_API oc_future oc_for_each(oc_view view, oc_expr statements);

OC_API oc_future oc_transform(oc_view in, oc_expr expr, oc_view out);

/** Copies, converting as C does; but a real that is past an integer type's range saturates, and NaN gives 0. */
OC_API oc_future oc_convert(oc_view in, oc_view out);

OC_API oc_future oc_fill_view(oc_view out, oc_view value);

/** first + i * step. */
OC_API oc_future oc_iota(oc_view out, oc_view first, oc_view step);

/** `expr` is given `i` alone. */
OC_API oc_future oc_generate(oc_view out, oc_expr expr);

/** out[i] = in[indices[i]], and out[indices[i]] = in[i], as by oc_permuted(). Scatter to each place at most once. */
OC_API oc_future oc_gather(oc_view in, oc_view indices, oc_view out);
OC_API oc_future oc_scatter(oc_view in, oc_view indices, oc_view out);
OC_API oc_future oc_scatter_if(oc_view in, oc_view indices, oc_expr predicate, oc_view out);

OC_API oc_future oc_replace(oc_view view, oc_view old_value, oc_view new_value);
OC_API oc_future oc_replace_if(oc_view view, oc_expr predicate, oc_view new_value);

OC_API oc_future oc_reverse(oc_view in, oc_view out);

/** Element `first`, modulo the length, comes first. */
OC_API oc_future oc_rotate(oc_view in, size_t first, oc_view out);

/** The first element as it is, then `op` of each (`a`) and the one before it (`b`), such as "a - b". */
OC_API oc_future oc_adjacent_difference(oc_view in, oc_expr op, oc_view out);

OC_END_C

#endif
