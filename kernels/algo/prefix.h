/*
 * The sum of all the tiles before one, within a single launch. Tiles are the leaves of a tree. Each posts its own sum,
 * and that of every node that it is the last of; and it reads, at each level, the nodes to the left under the same
 * parent. So no chain of waits is longer than the tree is high, and the order of combination does not depend on timing.
 *
 * With OC_PATIENCE, a tile polls only that often. It then does the work of the tile that owes the missing sum, which
 * gives the same bits whoever posts them, and starts again. So it finishes even if no other work-group runs.
 */
#include "board.h"

#define OC_FAN (1U << OC_FAN_BITS)
#define OC_NO_TILE UINT_MAX

OC_INLINE bool oc_await(OC_PARAMS, uint place, oc_sum *sum) {
#if OC_PATIENCE
    OC_ROLLED(polls, OC_PATIENCE) if (oc_peek(OC_ARGS, place, sum)) return true;
    return false;
#else
    while (!oc_peek(OC_ARGS, place, sum)) {
    }
    return true;
#endif
}

/* For the first warp. Sets `exchange->stalled` to a tile that needs help, if one does. */
OC_INLINE oc_sum oc_look_back(OC_PARAMS, local oc_exchange *exchange, uint tile, oc_sum total) {
    uint lane = oc_lane(), tiles = get_num_groups(0), places[OC_LEVELS + 1];
    places[0] = 0;
    OC_EACH(level, OC_LEVELS) places[level + 1] = places[level] + (tiles >> level * OC_FAN_BITS) + 1;
    if (lane == 0) oc_post(OC_ARGS, tile, total);
#if OC_PATIENCE
    oc_warp_sync();
    if (lane == 0) exchange->stalled = OC_NO_TILE;
    oc_warp_sync();
#endif

    /* All levels are asked at once, so that the answers travel together. */
    oc_sum left[OC_LEVELS];
    bool has[OC_LEVELS];
    OC_EACH(level, OC_LEVELS) {
        uint node = tile >> level * OC_FAN_BITS;
        left[level] = total;
        has[level] =
            lane >= node % OC_FAN || oc_peek(OC_ARGS, places[level] + node - node % OC_FAN + lane, &left[level]);
    }

    oc_sum prefix = total;
    bool has_prefix = false, is_last = true;
    OC_EACH(level, OC_LEVELS) {
        uint node = tile >> level * OC_FAN_BITS, siblings = node % OC_FAN, wanted = node - siblings + lane;
        if (node == 0) continue;
        bool came = has[level] || oc_await(OC_ARGS, places[level] + wanted, &left[level]);
#if OC_PATIENCE
        if (!came) atomic_min(&exchange->stalled, ((wanted + 1) << level * OC_FAN_BITS) - 1);
        oc_warp_sync();
        is_last &= exchange->stalled == OC_NO_TILE;
        oc_warp_sync();
#endif
        oc_sum before = oc_warp_total(OC_ARGS, exchange, left[level], OC_FAN - 1, siblings);
        if (siblings && has_prefix) before = oc_add(before, prefix);
        if (siblings) prefix = before;
        has_prefix |= siblings != 0;
        is_last &= siblings == OC_FAN - 1;
        if (is_last && lane == 0) oc_post(OC_ARGS, places[level + 1] + node / OC_FAN, oc_add(prefix, total));
    }
    return prefix;
}

/*
 * Takes each warp's total, and gives it the sum of all before it; the first warp of tile 0 has none. Returns the tile
 * to work on next, or OC_NO_TILE once `own` has its prefix.
 */
OC_INLINE uint oc_find_prefix(OC_PARAMS, local oc_exchange *exchange, uint own, uint tile, oc_sum total,
                              oc_sum *prefix) {
    oc_sum through = oc_scan_warps(OC_ARGS, exchange, total);
#if OC_WARPS > 1
    if (oc_warp() == 0) {
        oc_sum before = oc_look_back(OC_ARGS, exchange, tile, oc_from_lane(exchange, through, OC_WARPS - 1));
        if (tile) through = oc_add(before, through);
        if (oc_lane() == 0) exchange->warps[0] = before;
        if (oc_lane() < OC_WARPS - 1) exchange->warps[oc_lane() + 1] = through;
    }
    oc_group_sync();
    *prefix = exchange->warps[oc_warp()];
#else
    *prefix = oc_look_back(OC_ARGS, exchange, tile, through);
#endif
#if OC_PATIENCE
    if (exchange->stalled != OC_NO_TILE) return exchange->stalled;
    if (tile != own) return own;
#endif
    return OC_NO_TILE;
}

/* Where this item's first run starts. Each warp has a stretch of the tile, in rows of one run for each lane. */
#define OC_ROW (OC_WARP * OC_RUN)
#define oc_first_of(tile) ((size_t)(tile)*OC_TILE + oc_warp() * (OC_ROWS * OC_ROW) + oc_lane() * OC_RUN)

/* The last element stands in for those past the end. */
#define OC_LOAD_ROWS(view, first, count, is_full, rows, runs)                                                          \
    if (is_full) {                                                                                                     \
        OC_EACH(row, rows) OC_LOAD(view, first + row * OC_ROW, (runs)[row]);                                           \
    } else {                                                                                                           \
        OC_TYPE(view) last = OC_GET(view, count - 1);                                                                  \
        uint left = count - min(first, (size_t)count);                                                                 \
        OC_EACH(row, rows) OC_UNROLLED(k, OC_RUN) {                                                                    \
            (runs)[row][k] = last;                                                                                     \
            if (row * OC_ROW + k < left) (runs)[row][k] = OC_GET(view, first + row * OC_ROW + k);                      \
        }                                                                                                              \
    }
