/*
 * Single-pass compaction: each byte is read once, and those that are kept are written once. Each warp packs what it
 * keeps in local memory, so that its writes are consecutive. `oc_in` pairs a flag with the element, or with its index
 * in `oc_large`. The output starts at `oc_skip`.
 */
typedef uint oc_sum;
#define oc_add(a, b) ((a) + (b))
#include "prefix.h"

#define OC_STRETCH (OC_WARP * OC_ITEMS)

/* Returns how many the warp keeps. */
OC_INLINE uint oc_pack(OC_PARAMS, local oc_exchange *exchange, uint tile, uint count, bool is_full,
                       local OC_TYPE(oc_kept) * packed) {
    uint kept = 0;
    OC_EACH(batch, OC_ROWS / OC_BATCH) {
        size_t first = oc_first_of(tile) + batch * OC_BATCH * OC_ROW;
        OC_TYPE(oc_in) runs[OC_BATCH][OC_RUN];
        OC_LOAD_BATCH(oc_in, first, count, is_full, runs)
        OC_EACH(row, OC_BATCH) {
            bool keeps[OC_RUN];
            OC_UNROLLED(k, OC_RUN) keeps[k] = runs[row][k].s0 && (is_full || first + row * OC_ROW + k < count);
#if OC_WARP == 1
            /* Writing each, and stepping only past those that stay, leaves a CPU no branch to mispredict. */
            OC_UNROLLED(k, OC_RUN) {
                packed[kept] = runs[row][k].s1;
                kept += keeps[k];
            }
#else
            uint own = 0;
            OC_UNROLLED(k, OC_RUN) own += keeps[k];
            uint through = kept + oc_warp_scan(OC_ARGS, exchange, own, OC_WARP), at = through - own;
            OC_UNROLLED(k, OC_RUN) if (keeps[k]) packed[at++] = runs[row][k].s1;
            kept = oc_from_lane(exchange, through, OC_WARP - 1);
#endif
        }
    }
    return kept;
}

OC_KERNEL oc_compact(OC_KERNEL_PARAMS) {
    local oc_exchange exchange;
    local OC_TYPE(oc_kept) packed[OC_WARPS][OC_STRETCH];
    uint count = OC_VALUE(oc_count), own = oc_own_tile(&exchange), tile = own, kept = 0, prefix = 0;
    if (count == 0 && own == 0 && oc_item() == 0) OC_SET(oc_total, 0, 0);
    if ((size_t)own * OC_TILE >= count) return;

    while (tile != OC_NO_TILE) {
        bool is_full = ((size_t)tile + 1) * OC_TILE <= count;
        if (!OC_STYLE_PORTABLE && is_full)
            kept = oc_pack(OC_ARGS, &exchange, tile, count, true, packed[oc_warp()]);
        else
            kept = oc_pack(OC_ARGS, &exchange, tile, count, OC_STYLE_PORTABLE && is_full, packed[oc_warp()]);
        tile = oc_find_prefix(OC_ARGS, &exchange, own, tile, kept, &prefix);
    }
    if (own == 0 && oc_warp() == 0) prefix = 0;
    if (oc_item() == OC_GROUP - 1 && ((size_t)own + 1) * OC_TILE >= count) OC_SET(oc_total, 0, prefix + kept);

    oc_warp_sync();
    size_t first = (size_t)OC_VALUE(oc_skip) + prefix;
    for (size_t at = oc_lane(); at < kept; at += OC_WARP) {
#ifdef oc_large
        OC_SET(oc_out, first + at, OC_GET(oc_large, packed[oc_warp()][at]));
#else
        OC_SET(oc_out, first + at, packed[oc_warp()][at]);
#endif
    }
}
