/*
 * How work-groups of one launch pass sums to each other. OpenCL 1.2 orders nothing between them, so each word of a sum
 * carries the launch's stamp beside its data, and is written and read whole. That needs no fence, and no clearing
 * between launches.
 */
#include "warp.h"
#ifndef OC_BACK_OFF // TEMP
#define OC_BACK_OFF
#endif
#ifndef OC_SPREAD
#define OC_SPREAD 4
#endif
#ifndef OC_WINDOW
#define OC_WINDOW 4
#endif
#ifndef OC_REPEATS
#define OC_REPEATS 8
#endif

#if OC_STYLE_PTX
typedef ulong oc_slot;
typedef uint oc_piece;
#if OC_XSYS
#define oc_publish(address, word) (*(address) = (word))
#define oc_observe(address) (*(address))
#else
OC_INLINE ulong oc_ld64(volatile global void *p) {
    ulong w;
    __asm__ volatile("ld.relaxed.gpu.global.u64 %0, [%1];" : "=l"(w) : "l"(p));
    return w;
}
OC_INLINE uint oc_ld32(volatile global void *p) {
    uint w;
    __asm__ volatile("ld.relaxed.gpu.global.u32 %0, [%1];" : "=r"(w) : "l"(p));
    return w;
}
OC_INLINE void oc_st64(volatile global void *p, ulong w) {
    __asm__ volatile("st.relaxed.gpu.global.u64 [%0], %1;" ::"l"(p), "l"(w));
}
OC_INLINE void oc_st32(volatile global void *p, uint w) {
    __asm__ volatile("st.relaxed.gpu.global.u32 [%0], %1;" ::"l"(p), "r"(w));
}
#define oc_publish(address, word) (sizeof *(address) == 8 ? oc_st64(address, word) : oc_st32(address, word))
#define oc_observe(address) (sizeof *(address) == 8 ? oc_ld64(address) : oc_ld32(address))
#endif
#define OC_STR(x) #x
#define OC_NAP(n) __asm__ volatile("nanosleep.u32 " OC_STR(n) ";");
#if OC_SLEEP
#undef OC_BACK_OFF
#define OC_BACK_OFF OC_NAP(OC_SLEEP)
#endif
#else
typedef uint oc_slot;
typedef ushort oc_piece;
#define oc_publish(address, word) atomic_xchg(address, word)
#define oc_observe(address) atomic_or(address, 0)
#endif

#ifndef OC_AHEAD
#define OC_AHEAD 2048
#endif
#ifndef OC_LINE
#define OC_LINE 128
#endif
#if OC_STYLE_PTX && OC_AHEAD
#if OC_BULK
#define OC_WARM_MEMORY(n, stride, first)                                                                               \
    if (oc_item() == 0)                                                                                                \
        __asm__ volatile(                                                                                              \
            "cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(OC_POINTER(const uchar, n) + (first)*stride),           \
            "r"(OC_TILE * stride));
#else
#define OC_WARM_MEMORY(n, stride, first)                                                                               \
    for (uint line = oc_item() * OC_LINE; line < OC_TILE * stride; line += OC_GROUP * OC_LINE)                         \
        __asm__ volatile("prefetch.global.L2 [%0];" ::"l"(OC_POINTER(const uchar, n) + (first)*stride + line));
#endif
#define oc_warm_ahead(start, count)                                                                                    \
    do {                                                                                                               \
        size_t ahead = (start) + OC_AHEAD * 1024 / 4 / OC_TILE * OC_TILE;                                              \
        if (ahead + OC_TILE < count) {                                                                                 \
            OC_WARM(ahead)                                                                                             \
        }                                                                                                              \
    } while (0)
#else
#define oc_warm_ahead(start, count)
#endif

#ifdef oc_board
#define OC_PIECES ((sizeof(oc_sum) + sizeof(oc_piece) - 1) / sizeof(oc_piece))
/* The ticket counter comes first, in a cache line of its own. */
#define oc_slots(place)                                                                                                \
    (OC_POINTER(volatile oc_slot, oc_board) + 128 / sizeof(oc_slot) + (size_t)(place)*OC_PIECES * OC_SPREAD)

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

/* A CPU driver hands each thread a long stretch of work-groups, and tiles are best started in order. */
#if OC_HOSTILE
#define oc_own_tile(exchange) (uint)(get_num_groups(0) - 1 - get_group_id(0))
#elif OC_STYLE_CPU
#define oc_own_tile(exchange) oc_take_ticket(OC_ARGS, exchange)
#else
#define oc_own_tile(exchange) (uint) get_group_id(0)
#endif
