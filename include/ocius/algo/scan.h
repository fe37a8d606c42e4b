/* Running totals, in the output's type. `op` must be associative; `a` is the earlier operand. */
#ifndef OCIUS_ALGO_SCAN_H
#define OCIUS_ALGO_SCAN_H

#include <ocius/algo/view.h>

OC_BEGIN_C

OC_API oc_future oc_inclusive_scan(oc_view in, oc_expr op, oc_view out);

/** out[i] combines `first` and the elements before i. */
OC_API oc_future oc_exclusive_scan(oc_view first, oc_view in, oc_expr op, oc_view out);

/** These start again at each run of equal keys. */
OC_API oc_future oc_inclusive_scan_by_key(oc_view keys, oc_view values, oc_expr op, oc_view out);
OC_API oc_future oc_exclusive_scan_by_key(oc_view first, oc_view keys, oc_view values, oc_expr op, oc_view out);

/** The first key and the total of each run, and how many runs there are. `run_keys` and `count` may be NULL. */
OC_API oc_future oc_reduce_by_key(oc_view keys, oc_view values, oc_expr op, oc_view run_keys, oc_view totals,
                                  oc_view count);

OC_END_C

#endif
