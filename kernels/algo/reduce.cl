/*
 * One launch, which reads each byte once. A warp sums one stretch and a work-group its warps; the work-group that
 * finishes last sums the work-groups. The order of combination depends only on the count and the shape.
 */
typedef OC_TYPE(oc_in) oc_sum;
#define oc_add(a, b) OC_CALL(oc_op, a, b)
#include "board.h"

#define OC_SHARE (OC_RUN * OC_BATCH)
#define OC_STEP (OC_WARP * OC_SHARE)

OC_INLINE uint oc_parts(uint whole, uint part) {
    return whole / part + (whole % part != 0);
}

/* Of the whole steps from `*at`, which it moves past them. Lanes and the places in a run each keep their own sum. */
OC_INLINE oc_sum oc_sum_interleaved(OC_PARAMS, size_t *at, size_t end) {
#if OC_STYLE_CPU
    /* Compilers vectorise this inner loop well. Unrolled, they vectorise the outer one with gathers. */
    oc_sum sums[OC_SHARE];
    OC_ROLLED(k, OC_SHARE) sums[k] = OC_GET(oc_in, *at + k);
    for (*at += OC_STEP; *at + OC_STEP <= end; *at += OC_STEP)
        OC_ROLLED(k, OC_SHARE) sums[k] = oc_add(sums[k], OC_GET(oc_in, *at + k));
    OC_ROLLED(k, OC_SHARE - 1) sums[0] = oc_add(sums[0], sums[k + 1]);
#else
    oc_sum sums[OC_RUN], runs[OC_BATCH][OC_RUN];
    OC_UNROLLED(row, OC_BATCH) OC_LOAD(oc_in, *at + (row * OC_WARP + oc_lane()) * OC_RUN, runs[row]);
    OC_UNROLLED(k, OC_RUN) sums[k] = runs[0][k];
    OC_UNROLLED(row, OC_BATCH - 1) OC_UNROLLED(k, OC_RUN) sums[k] = oc_add(sums[k], runs[row + 1][k]);
    for (*at += OC_STEP; *at + OC_STEP <= end; *at += OC_STEP) {
        OC_UNROLLED(row, OC_BATCH) OC_LOAD(oc_in, *at + (row * OC_WARP + oc_lane()) * OC_RUN, runs[row]);
        OC_UNROLLED(row, OC_BATCH) OC_UNROLLED(k, OC_RUN) sums[k] = oc_add(sums[k], runs[row][k]);
    }
    OC_UNROLLED(k, OC_RUN - 1) sums[0] = oc_add(sums[0], sums[k + 1]);
#endif
    return sums[0];
}

/* Of this lane's consecutive share of one step, which may be cut short. */
OC_INLINE oc_sum oc_sum_in_order(OC_PARAMS, size_t at, size_t end) {
    size_t first = at + oc_lane() * OC_SHARE;
#if OC_STYLE_CPU
    oc_sum sum = OC_GET(oc_in, first);
    for (size_t i = first + 1; i < min(first + OC_SHARE, end); i++) sum = oc_add(sum, OC_GET(oc_in, i));
    return sum;
#else
    oc_sum values[OC_SHARE];
    if (!OC_COMMUTES && at + OC_STEP <= end) {
        OC_UNROLLED(row, OC_BATCH) OC_LOAD(oc_in, first + row * OC_RUN, values + row * OC_RUN);
    } else {
        OC_EACH(k, OC_SHARE) values[k] = OC_GET(oc_in, min(first + k, end - 1));
    }
    OC_EACH(k, OC_SHARE - 1) if (first + k + 1 < end) values[0] = oc_add(values[0], values[k + 1]);
    return values[0];
#endif
}

OC_INLINE oc_sum oc_sum_stretch(OC_PARAMS, local oc_exchange *exchange, size_t begin, size_t end) {
    oc_sum total = OC_VALUE(oc_empty);
    for (size_t at = begin; at < end;) {
        bool is_first = at == begin;
        uint lanes = min(oc_parts(end - at, OC_SHARE), (uint)OC_WARP);
        oc_sum sum;
        if (OC_COMMUTES && at + OC_STEP <= end) {
            sum = oc_sum_interleaved(OC_ARGS, &at, end);
        } else {
            sum = oc_sum_in_order(OC_ARGS, at, end);
            at += OC_STEP;
        }
        sum = oc_warp_total(OC_ARGS, exchange, sum, OC_WARP, lanes);
        if (!is_first) sum = oc_add(total, sum);
        total = sum;
    }
    return total;
}

/* For the first warp: of the first `warps` warps' totals. */
OC_INLINE oc_sum oc_group_total(OC_PARAMS, local oc_exchange *exchange, oc_sum total, uint warps) {
    total = oc_scan_warps(OC_ARGS, exchange, total);
#if OC_WARPS > 1
    total = oc_from_lane(exchange, total, min(warps, (uint)OC_WARPS) - 1);
#endif
    return total;
}

/* Each has been posted before the last ticket was taken, so this waits for no work-group. */
OC_INLINE oc_sum oc_sum_groups(OC_PARAMS, local oc_exchange *exchange, uint groups) {
    uint share = max(oc_parts(groups, OC_GROUP), 1U), items = oc_parts(groups, share), first = oc_item() * share;
    oc_sum sum = OC_VALUE(oc_empty), posted;
    for (uint group = first; group < min(first + share, groups); group++) {
        while (!oc_peek(OC_ARGS, group, &posted)) {
        }
        if (group > first) posted = oc_add(sum, posted);
        sum = posted;
    }
    sum = oc_warp_total(OC_ARGS, exchange, sum, OC_WARP, min(items - oc_warp() * OC_WARP, (uint)OC_WARP));
    return oc_group_total(OC_ARGS, exchange, sum, oc_parts(items, OC_WARP));
}

OC_KERNEL oc_reduce(OC_KERNEL_PARAMS) {
    local oc_exchange exchange;
    uint count = OC_VALUE(oc_count), group = oc_group_id();
    uint stretch = max(oc_parts(oc_parts(count, OC_STEP), get_num_groups(0) * OC_WARPS), 1U) * OC_STEP;
    uint warps = oc_parts(count, stretch);
    ulong begin = min((ulong)(group * OC_WARPS + oc_warp()) * stretch, (ulong)count);
    oc_sum total = oc_sum_stretch(OC_ARGS, &exchange, begin, min(begin + stretch, (ulong)count));
    total = oc_group_total(OC_ARGS, &exchange, total, warps - group * OC_WARPS);
    if (get_num_groups(0) > 1) {
        if (oc_item() == 0) oc_post(OC_ARGS, group, total);
        if (oc_take_ticket(OC_ARGS, &exchange) != get_num_groups(0) - 1) return;
        total = oc_sum_groups(OC_ARGS, &exchange, oc_parts(warps, OC_WARPS));
    }
    if (oc_item() != 0) return;
#if OC_EMPTY_COMES_FIRST
    total = oc_add(OC_VALUE(oc_empty), total);
#endif
    if (count == 0) total = OC_VALUE(oc_empty);
    OC_SET(oc_result, 0, total);
}
