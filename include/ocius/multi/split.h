/* A buffer in parts, one on each member of a team. Use it from one thread at a time. */
#ifndef OCIUS_MULTI_SPLIT_H
#define OCIUS_MULTI_SPLIT_H

#include <ocius/algo.h>
#include <ocius/multi/team.h>

OC_BEGIN_C

typedef struct oc_split oc_split;

typedef struct oc_split_desc {
    oc_type type;
    size_t count;
    /** One for each member, in any scale; 0 gives it nothing. Default: equal. */
    const double *shares;
    /** For a grid: the elements in a row, which parts do not cut, and the neighbours' rows that each also holds. */
    size_t row;
    size_t halo;
} oc_split_desc;

typedef struct oc_split_part {
    oc_env *env;
    size_t first; /**< Among the whole's elements. */
    size_t count;
    oc_buffer *own;  /**< Just those. */
    oc_buffer *held; /**< The same memory with the halos, which end where the whole does. */
    size_t before;   /**< The elements of `held` that come before `own`. */
} oc_split_part;

/** Starts as zeros. Returns NULL on failure. */
OC_API oc_split *oc_split_create(const oc_team *team, const oc_split_desc *desc);

/** Call it before oc_team_destroy(). NULL is ignored. */
OC_API void oc_split_destroy(oc_split *split);

/** Its buffers last until the next rebalance. Zeros for NULL, or past the team's end. */
OC_API oc_split_part oc_split_part_of(const oc_split *split, size_t member);

/** These two block. Scattering fills the halos too. */
OC_API oc_status oc_split_scatter(oc_split *split, const void *elements);
OC_API oc_status oc_split_gather(oc_split *split, void *elements);

/** The same two with a buffer of any environment, such as a vertex buffer. They do not block. */
OC_API oc_future oc_split_distribute(oc_split *split, oc_buffer *whole);
OC_API oc_future oc_split_collect(oc_split *split, oc_buffer *whole);

/** Brings every halo up to date. Nothing else does, but a scatter and a rebalance. */
OC_API oc_future oc_split_exchange(oc_split *split);

/** Moves the elements to parts of new sizes. On failure they stay where they were. */
OC_API oc_future oc_split_rebalance(oc_split *split, const double *shares);

/** As the algorithms of the same names. An expression may capture values, but no buffer. `out` must be split as `in`.
 */
OC_API oc_future oc_split_transform(oc_split *in, oc_expr expr, oc_split *out);
OC_API oc_future oc_split_inclusive_scan(oc_split *split, oc_expr op);

/** These two block. `result` is one of `type`. */
OC_API oc_status oc_split_reduce(oc_split *split, oc_expr op, oc_type type, void *result);
OC_API oc_status oc_split_sort(oc_split *split, const oc_order *order);

OC_END_C

#define oc_split_transform(in, expr, out) oc_split_transform(in, OC_AS_EXPR(expr), out)
#define oc_split_inclusive_scan(split, op) oc_split_inclusive_scan(split, OC_AS_EXPR(op))
#define oc_split_reduce(split, op, type, result) oc_split_reduce(split, OC_AS_EXPR(op), type, result)

#ifdef __cplusplus
inline oc_split *oc_split_create(const oc_team *team, const oc_split_desc &desc) {
    return oc_split_create(team, &desc);
}
#endif

#endif
