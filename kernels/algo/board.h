/*
 * How work-groups of one launch pass sums to each other. OpenCL 1.2 orders nothing between them, so each word of a sum
 * carries the launch's stamp beside its data, and is written and read whole. That needs no fence, and no clearing
 * between launches.
 */
#include "warp.h"

#if OC_STYLE_PTX
typedef ulong oc_slot;
typedef uint oc_piece;
#define oc_publish(address, word) (*(address) = (word))
#define oc_observe(address) (*(address))
#else
typedef uint oc_slot;
typedef ushort oc_piece;
#define oc_publish(address, word) atomic_xchg(address, word)
#define oc_observe(address) atomic_or(address, 0)
#endif

#ifdef oc_board
#define OC_PIECES ((sizeof(oc_sum) + sizeof(oc_piece) - 1) / sizeof(oc_piece))
/* The ticket counter comes first. Each sum has 32-byte sectors of its own, or polling would slow its neighbours' posts.
 */
#define oc_slots(place)                                                                                                \
    ((volatile global oc_slot *)(OC_POINTER(uchar, oc_board) + 128 +                                                   \
                                 (size_t)(place) * ((sizeof(oc_sum) + 15) / 16 * 32)))

OC_INLINE void oc_post(OC_PARAMS, uint place, oc_sum sum) {
    OC_IN_WORDS(oc_sum, 1, oc_piece) all;
    all.words[OC_PIECES - 1] = 0;
    all.at[0] = sum;
    oc_slot stamp = (oc_slot)OC_VALUE(oc_stamp) << 8 * sizeof(oc_piece);
    OC_UNROLLED(w, OC_PIECES) oc_publish(oc_slots(place) + w, stamp | all.words[w]);
}

/* Leaves `sum` alone if it has not been posted yet. */
OC_INLINE bool oc_peek(OC_PARAMS, uint place, oc_sum *sum) {
    OC_IN_WORDS(oc_sum, 1, oc_piece) all;
    bool whole = true;
    OC_UNROLLED(w, OC_PIECES) {
        oc_slot slot = oc_observe(oc_slots(place) + w);
        whole &= slot >> 8 * sizeof(oc_piece) == OC_VALUE(oc_stamp);
        all.words[w] = (oc_piece)slot;
    }
    if (whole) *sum = all.at[0];
    return whole;
}

/* How many work-groups came before this one. The last sets the counter back for the next launch. */
OC_INLINE uint oc_take_ticket(OC_PARAMS, local oc_exchange *exchange) {
    if (oc_item() == 0) {
        exchange->ticket = atomic_inc(OC_POINTER(volatile uint, oc_board));
        if (exchange->ticket == get_num_groups(0) - 1) atomic_xchg(OC_POINTER(volatile uint, oc_board), 0);
    }
    oc_group_sync();
    return exchange->ticket;
}
#endif

/*
 * A tile that waits for earlier ones without end must know that they have been started. And a CPU driver hands each
 * thread a long stretch of work-groups.
 */
#if OC_HOSTILE
#define oc_own_tile(exchange) (uint)(get_num_groups(0) - 1 - oc_group_id())
#elif !OC_PATIENCE || OC_STYLE_CPU
#define oc_own_tile(exchange) oc_take_ticket(OC_ARGS, exchange)
#else
#define oc_own_tile(exchange) (uint) oc_group_id()
#endif
