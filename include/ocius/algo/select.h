/* Algorithms that keep some elements, in their order. `count` is a result, as in reduce.h, and may be NULL. */
#ifndef OCIUS_ALGO_SELECT_H
#define OCIUS_ALGO_SELECT_H

#include <ocius/algo/view.h>

OC_BEGIN_C

OC_API oc_future oc_copy_if(oc_view in, oc_expr predicate, oc_view out, oc_view count);
OC_API oc_future oc_remove_if(oc_view in, oc_expr predicate, oc_view out, oc_view count);

/** The `count` elements that satisfy it, then the others. */
OC_API oc_future oc_partition(oc_view in, oc_expr predicate, oc_view out, oc_view count);

/** Drops each element that equals the one before it; or for which `same` holds of the one before (`a`) and it (`b`). */
OC_API oc_future oc_unique(oc_view in, oc_view out, oc_view count);
OC_API oc_future oc_unique_by(oc_view in, oc_expr same, oc_view out, oc_view count);

OC_END_C

#endif
