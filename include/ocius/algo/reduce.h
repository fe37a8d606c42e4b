/*
 * Algorithms that sum a view up. A result goes to the first element of a writable view, or to a host variable, and is
 * converted to its type. A position is the view's length if there is none.
 */
#ifndef OCIUS_ALGO_REDUCE_H
#define OCIUS_ALGO_REDUCE_H

#include <ocius/algo/order.h>
#include <ocius/algo/view.h>

OC_BEGIN_C

/**
 * Combines the elements in order, in the result's type. `op` must be associative. No elements give zeros, but 1 for
 * OC_PRODUCT and all ones for OC_AND.
 */
OC_API oc_future oc_reduce(oc_view in, oc_expr op, oc_view result);

/** The same with `first` before the elements. */
OC_API oc_future oc_reduce_from(oc_view first, oc_view in, oc_expr op, oc_view result);
OC_API oc_future oc_transform_reduce(oc_view in, oc_expr transform, oc_expr op, oc_view result);
OC_API oc_future oc_dot(oc_view a, oc_view b, oc_view result);

/** Of each lane of a vector. NaN is passed over unless there is nothing else, and -0 is below +0. */
OC_API oc_future oc_min(oc_view in, oc_view result);
OC_API oc_future oc_max(oc_view in, oc_view result);

/** Both in one pass, as two elements. */
OC_API oc_future oc_bounds(oc_view points, oc_view corners);

/** Where the first of the least, or of the greatest, is. */
OC_API oc_future oc_min_position(oc_view in, oc_view position, const oc_order *order);
OC_API oc_future oc_max_position(oc_view in, oc_view position, const oc_order *order);

/** Elements are equal if == holds for every lane and field, so NaN equals nothing. */
OC_API oc_future oc_count(oc_view in, oc_view value, oc_view result);
OC_API oc_future oc_count_if(oc_view in, oc_expr predicate, oc_view result);
OC_API oc_future oc_find(oc_view in, oc_view value, oc_view position);
OC_API oc_future oc_find_if(oc_view in, oc_expr predicate, oc_view position);

/** These give 1 or 0. */
OC_API oc_future oc_all_of(oc_view in, oc_expr predicate, oc_view result);
OC_API oc_future oc_any_of(oc_view in, oc_expr predicate, oc_view result);
OC_API oc_future oc_none_of(oc_view in, oc_expr predicate, oc_view result);
OC_API oc_future oc_equal(oc_view a, oc_view b, oc_view result);
OC_API oc_future oc_is_sorted(oc_view in, oc_view result, const oc_order *order);

/** Where they first differ, or the shorter one ends. */
OC_API oc_future oc_mismatch(oc_view a, oc_view b, oc_view position);

/**
 * Sets each element of `counts` to how many scalars fall in its equal share of the range. The last bin includes `high`;
 * NaN and what is outside are not counted. Exact for integers between whole bounds.
 */
OC_API oc_future oc_histogram(oc_view in, double low, double high, oc_view counts);

/** The same where each element is the number of its bin. */
OC_API oc_future oc_count_bins(oc_view bins, oc_view counts);

OC_END_C

#endif
