/* Algorithms on views that are sorted by `order` and have one element type. */
#ifndef OCIUS_ALGO_SORTED_H
#define OCIUS_ALGO_SORTED_H

#include <ocius/algo/order.h>
#include <ocius/algo/view.h>

OC_BEGIN_C

/** Of equal elements, those of `a` come first. */
OC_API oc_future oc_merge(oc_view a, oc_view b, oc_view out, const oc_order *order);
OC_API oc_future oc_merge_by_key(oc_view a, oc_view a_values, oc_view b, oc_view b_values, oc_view out,
                                 oc_view out_values, const oc_order *order);

/** For each of `values`, which may be in any order: the first and the last place where it could go, or 1 if it is in.
 */
OC_API oc_future oc_lower_bound(oc_view sorted, oc_view values, oc_view positions, const oc_order *order);
OC_API oc_future oc_upper_bound(oc_view sorted, oc_view values, oc_view positions, const oc_order *order);
OC_API oc_future oc_contains(oc_view sorted, oc_view values, oc_view found, const oc_order *order);

/**
 * What is m times in `a` and n times in `b` is kept max(m, n), min(m, n), max(m - n, 0) and |m - n| times. `out` needs
 * room for both, for the shorter, for `a`, and for both. `count` may be NULL.
 */
OC_API oc_future oc_set_union(oc_view a, oc_view b, oc_view out, oc_view count, const oc_order *order);
OC_API oc_future oc_set_intersection(oc_view a, oc_view b, oc_view out, oc_view count, const oc_order *order);
OC_API oc_future oc_set_difference(oc_view a, oc_view b, oc_view out, oc_view count, const oc_order *order);
OC_API oc_future oc_set_symmetric_difference(oc_view a, oc_view b, oc_view out, oc_view count, const oc_order *order);

OC_END_C

#endif
