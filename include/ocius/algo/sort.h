/* Sorting, in place. Every sort is stable, descending ones too. */
#ifndef OCIUS_ALGO_SORT_H
#define OCIUS_ALGO_SORT_H

#include <ocius/algo/order.h>
#include <ocius/algo/view.h>

OC_BEGIN_C

OC_API oc_future oc_sort(oc_view keys, const oc_order *order);
OC_API oc_future oc_sort_by_key(oc_view keys, oc_view values, const oc_order *order);

/** Leaves the keys alone, and writes the indices that would sort them. */
OC_API oc_future oc_argsort(oc_view keys, oc_view indices, const oc_order *order);

/** Sorts each segment on its own. A segment starts at 0 and at each of `starts`, which ascend. `values` may be NULL. */
OC_API oc_future oc_segmented_sort(oc_view keys, oc_view values, oc_view starts, const oc_order *order);

/** Puts at `nth` what a sort would, with nothing greater before it and nothing less after it. */
OC_API oc_future oc_nth_element(oc_view keys, size_t nth, const oc_order *order);

OC_END_C

#endif
