/*
 * Work-items that exchange values: a warp in PTX, a sub-group, or else the whole work-group through local memory. In
 * that last case every exchange is a barrier, so all items must reach it. The includer defines oc_sum and oc_add.
 */
#define OC_WARPS (OC_GROUP / OC_WARP)
#define OC_WARPS_ARE_REAL (OC_STYLE_PTX || OC_STYLE_SUB_GROUPS)

#if OC_STYLE_PTX
#define oc_lane() (oc_item_id() % 32)
#define oc_warp() (oc_item_id() / 32)
#define oc_warp_sync() __asm__ volatile("bar.warp.sync -1;" ::: "memory")

OC_INLINE uint oc_shuffle_word(uint word, uint lane) {
    __asm__ volatile("shfl.sync.idx.b32 %0, %1, %2, 31, -1;" : "=r"(word) : "r"(word), "r"(lane));
    return word;
}
#elif OC_STYLE_SUB_GROUPS
#define oc_lane() get_sub_group_local_id()
#define oc_warp() get_sub_group_id()
#define oc_warp_sync() sub_group_barrier(CLK_LOCAL_MEM_FENCE)
#if __OPENCL_C_VERSION__ < 200
#define oc_shuffle_word(word, lane) intel_sub_group_shuffle(word, (lane) % OC_WARP)
#else
#define oc_shuffle_word(word, lane) sub_group_shuffle(word, (lane) % OC_WARP)
#endif
#else
#define oc_lane() oc_item_id()
#define oc_warp() 0U
#define oc_warp_sync() oc_group_sync()
#endif

#define oc_item() (oc_warp() * OC_WARP + oc_lane())

typedef struct {
    oc_sum lanes[OC_WARPS_ARE_REAL ? 1 : OC_GROUP];
    oc_sum warps[OC_WARPS];
    uint ticket;
    uint stalled;
} oc_exchange;

/* `lane` wraps round. */
OC_INLINE oc_sum oc_from_lane(local oc_exchange *exchange, oc_sum value, uint lane) {
#if OC_WARPS_ARE_REAL
    OC_IN_WORDS(oc_sum, 1, uint) all;
    all.words[sizeof all / 4 - 1] = 0;
    all.at[0] = value;
    OC_UNROLLED(w, sizeof all / 4) all.words[w] = oc_shuffle_word(all.words[w], lane);
    value = all.at[0];
#elif OC_GROUP > 1
    exchange->lanes[oc_lane()] = value;
    oc_group_sync();
    value = exchange->lanes[lane % OC_WARP];
    oc_group_sync();
#endif
    return value;
}

/*
 * Several inclusive scans in lane order, whose exchanges overlap. They are right for the first `lanes`. Operators have
 * no neutral element here, so a lane with nothing to give passes any value.
 */
OC_INLINE void oc_warp_scans(OC_PARAMS, local oc_exchange *exchange, oc_sum *values, uint count, uint lanes) {
    OC_EACH(step, OC_WARP_BITS) {
        if (1U << step >= lanes) break;
        OC_EACH(k, count) {
            oc_sum earlier = oc_from_lane(exchange, values[k], oc_lane() - (1U << step));
            if (oc_lane() >= 1U << step) values[k] = oc_add(earlier, values[k]);
        }
    }
}

OC_INLINE oc_sum oc_warp_scan(OC_PARAMS, local oc_exchange *exchange, oc_sum value, uint lanes) {
    oc_warp_scans(OC_ARGS, exchange, &value, 1, lanes);
    return value;
}

/* Of the first `count` lanes, which are no more than `lanes`. */
OC_INLINE oc_sum oc_warp_total(OC_PARAMS, local oc_exchange *exchange, oc_sum value, uint lanes, uint count) {
    return oc_from_lane(exchange, oc_warp_scan(OC_ARGS, exchange, value, lanes), count - 1);
}

/* Takes each warp's total. The first warp gets their inclusive scan, a lane for each. */
OC_INLINE oc_sum oc_scan_warps(OC_PARAMS, local oc_exchange *exchange, oc_sum total) {
#if OC_WARPS > 1
    if (oc_lane() == 0) exchange->warps[oc_warp()] = total;
    oc_group_sync();
    if (oc_warp() == 0) total = oc_warp_scan(OC_ARGS, exchange, exchange->warps[oc_lane() % OC_WARPS], OC_WARPS);
#endif
    return total;
}
