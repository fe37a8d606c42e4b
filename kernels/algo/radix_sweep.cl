/*
 * One pass of a onesweep radix sort, which reads and writes each byte once. A tile counts its digits, posts the counts,
 * sorts itself in local memory, adds up the counts of the tiles before it, and writes each digit's keys side by side.
 *
 * A status word is a count under two flag bits. A launch leaves every word whole, with one of two flags in turn, so the
 * next needs no clearing. A long input takes several launches a pass, with `oc_carries` between them.
 *
 * With OC_GUESSES, keys take their places by one atomic each. OpenCL does not say in which order the lanes of a warp
 * get theirs, so the tile is checked, and repaired if that was not lane order. It holds only for keys that are
 * their own rank, since after this pass a tile of those must ascend in all the digits so far.
 */
typedef uint2 oc_sum;
#define oc_add(a, b) ((a) + (b))
#include "board.h"
#include "radix_rank.h"

typedef OC_TYPE(oc_keys) oc_key;
#define OC_OWN_DIGITS ((255 + OC_GROUP) / OC_GROUP)
#define OC_EACH_OWN(nth, digit)                                                                                        \
    OC_EACH(nth, OC_OWN_DIGITS) for (uint digit = oc_item() * OC_OWN_DIGITS + nth; digit < 256; digit = 256)
#ifndef OC_XNOCHECK
#define OC_XNOCHECK 0
#endif
#define OC_COUNT_BITS 0x3FFFFFFFU
#define OC_TILE_ALONE 0x40000000U

typedef struct {
    union {
        oc_key keys[OC_TILE];
#ifdef oc_values
        OC_TYPE(oc_values) values[OC_TILE];
#endif
    };
    oc_team_table teams[OC_TEAMS];
    uint offsets[256]; /* From a key's place in the tile to its place in the output. */
    oc_exchange exchange;
    uint is_unsorted;
    uint shift, size;
} oc_sweep;

#define oc_digit_at(key, shift) ((uint)(OC_CALL(oc_rank, key, 0) >> (shift)) & 255)
#define oc_digit_of(args, key) oc_digit_at(key, 8 * OC_VALUE(oc_pass))

#define oc_status_of(tile, digit) (OC_POINTER(volatile uint, oc_status) + (size_t)(tile)*256 + (digit))
#define oc_start_of(tile) ((size_t)(OC_VALUE(oc_first_tile) + (tile)) * OC_TILE)

/* How many keys of the earlier tiles have the digit. It reads a few tiles at once, to wait for them together. */
OC_INLINE uint oc_count_earlier(OC_PARAMS, uint tile, uint digit) {
    uint whole = OC_VALUE(oc_whole_flag), sum = 0, polls = 0;
#if OC_XNONE
    return tile * 16;
#endif
    for (;;) {
        uint words[OC_WINDOW];
        OC_UNROLLED(k, OC_WINDOW) words[k] = k < tile ? oc_observe(oc_status_of(tile - 1 - k, digit)) : whole;
        OC_UNROLLED(k, OC_WINDOW) {
            uint flag = words[k] & ~OC_COUNT_BITS;
            if (flag == whole) return sum + (words[k] & OC_COUNT_BITS);
            if (flag != OC_TILE_ALONE) break;
            sum += words[k] & OC_COUNT_BITS;
            tile--;
            polls = 0;
        }
#if OC_PATIENCE
        /* That tile may not run until this one ends. */
        if (tile == 0 || polls++ < OC_PATIENCE) continue;
        tile--;
        for (uint i = 0; i < OC_TILE; i++) sum += oc_digit_of(OC_ARGS, OC_GET(oc_keys, oc_start_of(tile) + i)) == digit;
#endif
    }
}

/* Turns the teams' counts into cursors, and posts the tile's. `offsets` still lack the earlier tiles. */
OC_INLINE void oc_lay_out(OC_PARAMS, local oc_sweep *sweep, uint tile, uint *counts) {
    global const uint *totals = OC_POINTER(const uint, oc_counts) + 256 * OC_VALUE(oc_pass);
    uint2 own = 0;
    OC_EACH_OWN(nth, digit) {
        counts[nth] = 0;
        OC_UNROLLED(team, OC_TEAMS) counts[nth] += sweep->teams[team].cursors[digit];
        oc_publish(oc_status_of(tile, digit), OC_TILE_ALONE | counts[nth]);
        own += (uint2)(counts[nth], totals[digit]);
    }
    uint2 start = oc_warp_scan(OC_ARGS, &sweep->exchange, own, OC_WARP);
#if OC_WARPS > 1
    if (oc_lane() == OC_WARP - 1) sweep->exchange.warps[oc_warp()] = start;
    oc_group_sync();
    OC_UNROLLED(warp, (OC_GROUP < 256 ? OC_GROUP : 256) / OC_WARP - 1)
    if (warp < oc_warp()) start += sweep->exchange.warps[warp];
#endif
    start -= own;
    OC_EACH_OWN(nth, digit) {
        sweep->offsets[digit] = start.y - start.x;
        start.y += totals[digit];
        OC_UNROLLED(team, OC_TEAMS) {
            uint count = sweep->teams[team].cursors[digit];
            sweep->teams[team].cursors[digit] = start.x;
            start.x += count;
        }
    }
}

OC_INLINE void oc_add_earlier(OC_PARAMS, local oc_sweep *sweep, uint tile, const uint *counts) {
    global uint *carries = OC_POINTER(uint, oc_carries);
    uint turn = OC_VALUE(oc_whole_flag) >> 30 & 1;
    OC_EACH_OWN(nth, digit) {
        uint earlier = oc_count_earlier(OC_ARGS, tile, digit);
        oc_publish(oc_status_of(tile, digit), OC_VALUE(oc_whole_flag) | (earlier + counts[nth]));
        if (OC_VALUE(oc_first_tile)) earlier += carries[256 * turn + digit];
        if (tile == get_num_groups(0) - 1) carries[256 * !turn + digit] = earlier + counts[nth];
        sweep->offsets[digit] += earlier;
    }
}

#if OC_GUESSES
OC_INLINE bool oc_descends(OC_PARAMS, oc_key first, oc_key second) {
    uint later_bits = 8 * (sizeof(OC_TYPE(oc_rank)) - 1 - OC_VALUE(oc_pass));
    return OC_CALL(oc_rank, first, 0) << later_bits > OC_CALL(oc_rank, second, 0) << later_bits;
}

/* An odd-even transposition sort: no key is further from its place than a team is wide. */
OC_INLINE void oc_repair(OC_PARAMS, local oc_sweep *sweep, uint size) {
    for (uint round = 0; round < OC_TEAM; round++) {
        for (uint at = 2 * oc_item() + round % 2; at + 1 < size; at += 2 * OC_GROUP) {
            oc_key first = sweep->keys[at], second = sweep->keys[at + 1];
            if (!oc_descends(OC_ARGS, first, second)) continue;
            sweep->keys[at] = second;
            sweep->keys[at + 1] = first;
        }
        oc_group_sync();
    }
    for (uint at = oc_item(); at < size; at += OC_GROUP)
        OC_SET(oc_sorted_keys, sweep->offsets[oc_digit_of(OC_ARGS, sweep->keys[at])] + at, sweep->keys[at]);
}
#endif

#if OC_STYLE_PTX
/* Keeps the compiler from moving loads across, or it holds so many at once that few work-groups fit. */
#define oc_pace(k)                                                                                                     \
    if ((k) % OC_PACE == OC_PACE - 1) oc_warp_sync()
/* And from unpacking what is packed to save registers. */
#define oc_hide(word) __asm__ volatile("" : "+r"(word))
#else
#define oc_hide(word)
#define oc_pace(k)
#endif
#ifndef OC_PACE
#define OC_PACE 8
#endif

OC_INLINE void oc_sweep_tile(OC_PARAMS, local oc_sweep *sweep, uint tile, uint size, bool is_full) {
    local oc_team_table *table = &sweep->teams[oc_team()];
    bool may_guess = OC_GUESSES && size == OC_TILE;
    /* Atomics on a hostile device come last lane first. */
    uint seat = may_guess && OC_HOSTILE ? OC_TEAM - 1 - oc_seat() : oc_seat();
    uint own = oc_team() * OC_TEAM * OC_ITEMS + seat, counts[OC_OWN_DIGITS], shift = 8 * OC_VALUE(oc_pass);
    size_t start = oc_start_of(tile);
    /* Places past the end repeat the first key, with the top digit. */
    int left = size - own;
#define OC_READ_OWN(view, items)                                                                                       \
    OC_EACH(k, OC_ITEMS) {                                                                                             \
        if (!is_full) items[k] = OC_GET(view, start);                                                                  \
        if (is_full || (int)(k * OC_TEAM) < left) items[k] = OC_GET(view, start + own + k * OC_TEAM);                  \
    }
#define oc_own_digit(k) (oc_digit_at(keys[k], shift) | (is_full ? 0 : (uint)(left - 1 - (k)*OC_TEAM) >> 24))

    oc_key keys[OC_ITEMS];
    OC_READ_OWN(oc_keys, keys)
    OC_EACH(k, sizeof *table / 4 / OC_TEAM)((local uint *)table)[k * OC_TEAM + oc_seat()] = 0;
    if (oc_item() == 0) sweep->is_unsorted = false, sweep->shift = shift, sweep->size = size;
    oc_warp_sync();
    OC_EACH(k, OC_ITEMS) atomic_inc(&table->cursors[oc_own_digit(k)]);
    oc_group_sync();
    oc_lay_out(OC_ARGS, sweep, tile, counts);
    oc_group_sync();

    /* Read back, so that the compiler works each digit out again rather than keep it in a register. */
    shift = sweep->shift;
    left = sweep->size - own;
    uint places[(OC_ITEMS + 1) / 2] = { 0 };
    if (may_guess && (is_full || !OC_STYLE_PTX) && oc_digits_vary(oc_own_digit(OC_ITEMS / 2))) {
        OC_EACH(k, OC_ITEMS) {
            sweep->keys[atomic_inc(&table->cursors[oc_own_digit(k)])] = keys[k];
            oc_warp_sync();
        }
    } else {
        OC_EACH(k, OC_ITEMS) {
            if (k % OC_PACE == 0) shift = *(volatile local uint *)&sweep->shift;
            uint place = oc_place_in_order(table, oc_own_digit(k));
            places[k / 2] |= place << k % 2 * 16;
            sweep->keys[place] = keys[k];
#ifdef oc_values
            oc_hide(places[k / 2]);
#endif
        }
    }
#ifdef oc_values
    OC_TYPE(oc_values) values[OC_ITEMS];
    OC_READ_OWN(oc_values, values)
#endif
    oc_add_earlier(OC_ARGS, sweep, tile, counts);
    oc_group_sync();

    uint digits[(OC_ITEMS + 3) / 4] = { 0 };
    bool descends = false;
    OC_EACH(k, OC_ITEMS) {
        uint at = k * OC_GROUP + oc_item();
        if (!is_full && at >= size) break;
        uint digit = oc_digit_of(OC_ARGS, sweep->keys[at]);
        digits[k / 4] |= digit << k % 4 * 8;
#ifdef oc_values
        oc_hide(digits[k / 4]);
#endif
#if OC_GUESSES
        descends |= at && oc_descends(OC_ARGS, sweep->keys[at - 1], sweep->keys[at]);
#endif
        OC_SET(oc_sorted_keys, sweep->offsets[digit] + at, sweep->keys[at]);
        oc_pace(k);
    }
#if OC_GUESSES
    if (descends) atomic_or(&sweep->is_unsorted, 1);
    oc_group_sync();
    if (sweep->is_unsorted) oc_repair(OC_ARGS, sweep, size);
#endif
#ifdef oc_values
    oc_group_sync();
    OC_EACH(k, OC_ITEMS) sweep->values[places[k / 2] >> k % 2 * 16 & 0xFFFF] = values[k];
    oc_group_sync();
    OC_EACH(k, OC_ITEMS) {
        uint at = k * OC_GROUP + oc_item();
        if (!is_full && at >= size) break;
        OC_SET(oc_sorted_values, sweep->offsets[digits[k / 4] >> k % 4 * 8 & 255] + at, sweep->values[at]);
        oc_pace(k);
    }
#endif
}

OC_KERNEL oc_radix_sweep(OC_KERNEL_PARAMS) {
    local oc_sweep sweep;
    uint count = OC_VALUE(oc_count), tile = oc_own_tile(&sweep.exchange);
    if (oc_start_of(tile) >= count) {
        OC_EACH_OWN(nth, digit) oc_publish(oc_status_of(tile, digit), OC_VALUE(oc_whole_flag));
        return;
    }
    oc_warm_ahead(oc_start_of(tile), count);
    uint size = min(count - (uint)oc_start_of(tile), (uint)OC_TILE);
    if (OC_STYLE_PTX && size == OC_TILE)
        oc_sweep_tile(OC_ARGS, &sweep, tile, size, true);
    else
        oc_sweep_tile(OC_ARGS, &sweep, tile, size, false);
}
