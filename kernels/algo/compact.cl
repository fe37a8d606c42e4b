/*
 * Single-pass compaction: each byte is read once, and those that are kept are written once. Each warp packs what it
 * keeps in local memory, so that its writes are consecutive. `oc_in` pairs a flag with the element, or with its index
 * in `oc_large`. The output starts at `oc_skip`.
 */
typedef uint oc_sum;
#define oc_add(a, b) ((a) + (b))
#include "prefix.h"

#define OC_STRETCH (OC_WARP * OC_ITEMS)

/* Returns how many the warp keeps. Only `rows` are in registers at a time, so that many work-groups fit. */
OC_INLINE uint oc_pack(OC_PARAMS, local oc_exchange *exchange, uint tile, uint count, bool is_full, uint rows,
                       local OC_TYPE(oc_kept) * packed) {
    uint kept = 0;
    _Pragma("unroll 1") for (uint done = 0; done < OC_ROWS; done += rows) {
        size_t first = oc_first_of(tile) + done * OC_ROW;
        OC_TYPE(oc_in) runs[OC_BATCH][OC_RUN];
        OC_LOAD_ROWS(oc_in, first, count, is_full, rows, runs)
#define oc_keeps(row, k) (runs[row][k].s0 && (is_full || first + row * OC_ROW + k < count))
#if OC_WARP == 1
        /* Writing each, and stepping only past those that stay, leaves a CPU no branch to mispredict. */
        OC_EACH(row, rows) OC_UNROLLED(k, OC_RUN) {
            packed[kept] = runs[row][k].s1;
            kept += oc_keeps(row, k);
        }
#else
        uint flags[OC_BATCH], through[OC_BATCH];
        OC_EACH(row, rows) {
            flags[row] = 0;
            OC_UNROLLED(k, OC_RUN) flags[row] |= (uint)oc_keeps(row, k) << k;
            through[row] = popcount(flags[row]);
        }
        oc_warp_scans(OC_ARGS, exchange, through, rows, OC_WARP);
        OC_EACH(row, rows) {
            uint at = kept + through[row] - popcount(flags[row]);
            OC_UNROLLED(k, OC_RUN) if (flags[row] >> k & 1) packed[at++] = runs[row][k].s1;
            kept += oc_from_lane(exchange, through[row], OC_WARP - 1);
        }
#endif
    }
    return kept;
}

OC_KERNEL oc_compact(OC_KERNEL_PARAMS) {
    local oc_exchange exchange;
    local OC_TYPE(oc_kept) packed[OC_WARPS][OC_STRETCH];
    uint count = OC_VALUE(oc_count), own = oc_own_tile(&exchange), tile = own, kept = 0, prefix = 0;
    /* An early return would do, but PoCL 3.1 has miscompiled the last loop beside one. */
    if ((size_t)own * OC_TILE >= count) tile = OC_NO_TILE;

    while (tile != OC_NO_TILE) {
        bool is_full = ((size_t)tile + 1) * OC_TILE <= count;
        if (!OC_STYLE_PORTABLE && is_full)
            kept = oc_pack(OC_ARGS, &exchange, tile, count, true, OC_BATCH, packed[oc_warp()]);
        else
            kept = oc_pack(OC_ARGS, &exchange, tile, count, OC_STYLE_PORTABLE && is_full,
                           OC_BATCH % 2 ? OC_BATCH : OC_BATCH / 2, packed[oc_warp()]);
        tile = oc_find_prefix(OC_ARGS, &exchange, own, tile, kept, &prefix);
    }
    if (own == 0 && oc_warp() == 0) prefix = 0;
    if (oc_item() == OC_GROUP - 1 && own == (count ? (count - 1) / OC_TILE : 0)) OC_SET(oc_total, 0, prefix + kept);

    oc_warp_sync();
    size_t first = (size_t)OC_VALUE(oc_skip) + prefix;
#if OC_STYLE_PTX
#pragma unroll 4
#endif
    for (uint row = 0; row < kept; row += OC_WARP) {
        uint at = row + oc_lane();
        if (at >= kept) continue;
#ifdef oc_large
        OC_SET(oc_out, first + at, OC_GET(oc_large, packed[oc_warp()][at]));
#else
        OC_SET(oc_out, first + at, packed[oc_warp()][at]);
#endif
    }
}
