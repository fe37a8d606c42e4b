/*
 * A single-pass scan: each byte is read once and written once. A tile is scanned in private memory, learns its prefix,
 * and is written. With `oc_first` it is exclusive. `oc_total`, if bound, gets the last inclusive value.
 */
typedef OC_TYPE(oc_in) oc_sum;
#define oc_add(a, b) OC_CALL(oc_op, a, b)
#include "prefix.h"

#ifdef oc_wide_op
/* The operator again, on vectors of 16: a CPU scans a run in four steps. */
OC_INLINE void oc_scan_run(OC_PARAMS, const oc_sum *given, oc_sum *run) {
    OC_TYPE(oc_wide_op) old = vload16(0, given), sums = OC_CALL(oc_wide_op, old.s00123456789abcde, old);
    sums.s0 = old.s0;
    old = sums, sums = OC_CALL(oc_wide_op, old.s010123456789abcd, old), sums.s01 = old.s01;
    old = sums, sums = OC_CALL(oc_wide_op, old.s01230123456789ab, old), sums.s0123 = old.s0123;
    old = sums, sums = OC_CALL(oc_wide_op, old.s0123456701234567, old), sums.lo = old.lo;
    vstore16(sums, 0, run);
}

OC_INLINE void oc_add_to_run(OC_PARAMS, oc_sum prefix, oc_sum *run) {
    vstore16(OC_CALL(oc_wide_op, prefix, vload16(0, run)), 0, run);
}

OC_INLINE void oc_shift_run(oc_sum first, oc_sum *run) {
    OC_TYPE(oc_wide_op) shifted = vload16(0, run).s00123456789abcde;
    shifted.s0 = first;
    vstore16(shifted, 0, run);
}
#else
OC_INLINE void oc_scan_run(OC_PARAMS, const oc_sum *given, oc_sum *run) {
    run[0] = given[0];
    OC_UNROLLED(k, OC_RUN - 1) run[k + 1] = oc_add(run[k], given[k + 1]);
}

OC_INLINE void oc_add_to_run(OC_PARAMS, oc_sum prefix, oc_sum *run) {
    OC_UNROLLED(k, OC_RUN) run[k] = oc_add(prefix, run[k]);
}

OC_INLINE void oc_shift_run(oc_sum first, oc_sum *run) {
    OC_UNROLLED(k, OC_RUN - 1) run[OC_RUN - 1 - k] = run[OC_RUN - 2 - k];
    run[0] = first;
}
#endif

/* Scans each run on its own, sets `before` to what precedes it in the warp's stretch, and returns the stretch's sum. */
OC_INLINE oc_sum oc_scan_stretch(OC_PARAMS, local oc_exchange *exchange, uint tile, uint count, oc_sum (*runs)[OC_RUN],
                                 oc_sum *before) {
    bool is_full = ((size_t)tile + 1) * OC_TILE <= count;
    oc_sum carry = OC_VALUE(oc_zero);
    OC_EACH(batch, OC_ROWS / OC_BATCH) {
        size_t first = oc_first_of(tile) + batch * OC_BATCH * OC_ROW;
        oc_sum loaded[OC_BATCH][OC_RUN], through[OC_BATCH];
        OC_LOAD_ROWS(oc_in, first, count, is_full, OC_BATCH, loaded)
        OC_EACH(nth, OC_BATCH) {
            oc_scan_run(OC_ARGS, loaded[nth], runs[batch * OC_BATCH + nth]);
            through[nth] = runs[batch * OC_BATCH + nth][OC_RUN - 1];
        }
        oc_warp_scans(OC_ARGS, exchange, through, OC_BATCH, OC_WARP);
        OC_EACH(nth, OC_BATCH) {
            uint row = batch * OC_BATCH + nth;
            oc_sum earlier = oc_from_lane(exchange, through[nth], oc_lane() - 1);
            oc_sum all = oc_from_lane(exchange, through[nth], OC_WARP - 1);
            if (row) earlier = oc_add(carry, earlier), all = oc_add(carry, all);
            if (oc_lane() == 0) earlier = carry;
            before[row] = earlier;
            carry = all;
        }
    }
    return carry;
}

OC_INLINE void oc_write_run(OC_PARAMS, size_t at, uint count, bool is_full, const oc_sum *run, bool has_prefix,
                            oc_sum prefix) {
    oc_sum results[OC_RUN];
    OC_UNROLLED(k, OC_RUN) results[k] = run[k];
    if (has_prefix) oc_add_to_run(OC_ARGS, prefix, results);
#ifdef oc_first
    oc_shift_run(prefix, results);
#endif
    if (is_full) {
        OC_STORE(oc_out, at, results);
    } else {
        OC_UNROLLED(k, OC_RUN) if (at + k < count) OC_SET(oc_out, at + k, results[k]);
    }
#ifdef oc_total
    OC_UNROLLED(k, OC_RUN) if (at + k + 1 == count) OC_SET(oc_total, 0, results[k]);
#endif
}

OC_KERNEL oc_scan(OC_KERNEL_PARAMS) {
    local oc_exchange exchange;
    uint count = OC_VALUE(oc_count), own = oc_own_tile(&exchange), tile = own;
#ifdef oc_total
    if (count == 0 && own == 0 && oc_item() == 0) OC_SET(oc_total, 0, OC_VALUE(oc_zero));
#endif
    if ((size_t)own * OC_TILE >= count) return;

    oc_sum runs[OC_ROWS][OC_RUN], before[OC_ROWS], prefix;
    while (tile != OC_NO_TILE) {
        oc_sum total = oc_scan_stretch(OC_ARGS, &exchange, tile, count, runs, before);
        tile = oc_find_prefix(OC_ARGS, &exchange, own, tile, total, &prefix);
    }

    bool has_prefix = own || oc_warp(), is_full = ((size_t)own + 1) * OC_TILE <= count;
#ifdef oc_first
    if (has_prefix)
        prefix = oc_add(OC_VALUE(oc_first), prefix);
    else
        prefix = OC_VALUE(oc_first);
    has_prefix = true;
#endif
    OC_EACH(row, OC_ROWS) {
        bool has_before = row || oc_lane();
        oc_sum all = prefix;
        if (has_before) all = before[row];
        if (has_before && has_prefix) all = oc_add(prefix, all);
        oc_write_run(OC_ARGS, oc_first_of(own) + row * OC_ROW, count, is_full, runs[row], has_prefix || has_before,
                     all);
    }
}
