/*
 * One pass of a onesweep radix sort, which reads and writes each byte once. A tile counts its digits, posts the counts,
 * sorts itself in local memory, adds up the counts of the tiles before it, and writes each digit's keys side by side.
 *
 * A status word is a count under two flag bits. A launch leaves every word whole, with one of two flags in turn, so the
 * next needs no clearing. A long input takes several launches a pass, with `oc_carries` between them.
 */
typedef uint2 oc_sum;
#define oc_add(a, b) ((a) + (b))
#include "board.h"
#include "radix_rank.h"

typedef OC_TYPE(oc_keys) oc_key;
#define OC_OWN_DIGITS ((255 + OC_GROUP) / OC_GROUP)
#define OC_EACH_OWN(nth, digit) OC_EACH(nth, OC_OWN_DIGITS) OC_WITH(digit, oc_item() * OC_OWN_DIGITS + nth, digit < 256)
#define OC_WINDOW 4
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

    uint shift, size;
} oc_sweep;

#define oc_digit_at(key, shift) ((uint)(OC_CALL(oc_rank, key, 0) >> (shift)) & 255)
#define oc_digit_of(key) oc_digit_at(key, 8 * OC_VALUE(oc_pass))

#define oc_status_of(tile, digit) (OC_POINTER(volatile uint, oc_status) + (size_t)(tile)*256 + (digit))
#define oc_start_of(tile) ((size_t)(OC_VALUE(oc_first_tile) + (tile)) * OC_TILE)

/* How many keys of the earlier tiles have the digit. It reads a few tiles at once, to wait for them together. */
OC_INLINE uint oc_count_earlier(OC_PARAMS, uint tile, uint digit) {
    uint whole = OC_VALUE(oc_whole_flag), sum = 0, polls = 0;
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
        /* That tile may not run until this one ends. */
        if (tile == 0 || polls++ < OC_PATIENCE) continue;
        tile--;
        OC_ROLLED(i, OC_TILE) sum += oc_digit_of(OC_GET(oc_keys, oc_start_of(tile) + i)) == digit;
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

/*
 * Left alone, NVIDIA's compiler keeps every digit and place in a register of its own, and few work-groups fit. Reading
 * the shift back makes it work a digit out again, and oc_hide() keeps it from unpacking.
 */
#if OC_STYLE_PTX
#define oc_hide(word) __asm__ volatile("" : "+r"(word))
#else
#define oc_hide(word)
#endif
#define OC_HELD 8

/* `own` is the item's first place in the tile, and `left` how many follow. Those past the end repeat the first. */
#define OC_READ_OWN(view, items)                                                                                       \
    OC_EACH(k, OC_ITEMS) {                                                                                             \
        if (!is_full) items[k] = OC_GET(view, start);                                                                  \
        if (is_full || (int)(k * OC_TEAM) < left) items[k] = OC_GET(view, start + own + k * OC_TEAM);                  \
    }
/* They get the top digit, without a test: a predicate for each is more than a GPU has. */
#define oc_own_digit(k) (oc_digit_at(keys[k], shift) | (is_full ? 0 : (uint)(left - 1 - (k)*OC_TEAM) >> 24))

#define OC_EACH_SORTED(k, at) OC_EACH(k, OC_ITEMS) OC_WITH(at, k *OC_GROUP + oc_item(), is_full || at < size)

OC_INLINE void oc_sweep_tile(OC_PARAMS, local oc_sweep *sweep, uint tile, uint size, bool is_full) {
    local oc_team_table *table = &sweep->teams[oc_team()];
    uint own = oc_team() * OC_TEAM * OC_ITEMS + oc_seat(), shift = 8 * OC_VALUE(oc_pass), counts[OC_OWN_DIGITS];
    size_t start = oc_start_of(tile);
    int left = size - own;

    oc_key keys[OC_ITEMS];
    OC_READ_OWN(oc_keys, keys)
    OC_EACH(k, 256 / OC_TEAM) oc_clear_digit(table, k * OC_TEAM + oc_seat());
    if (oc_item() == 0) sweep->shift = shift, sweep->size = size;
    oc_warp_sync();
    OC_EACH(k, OC_ITEMS) atomic_inc(&table->cursors[oc_own_digit(k)]);
    oc_group_sync();
    oc_lay_out(OC_ARGS, sweep, tile, counts);
    oc_group_sync();

    left = sweep->size - own;
    uint places[(OC_ITEMS + 1) / 2] = { 0 }, digits[(OC_ITEMS + 3) / 4] = { 0 };
    OC_EACH(k, OC_ITEMS) {
        if (k % OC_HELD == 0) shift = *(volatile local uint *)&sweep->shift;
        uint place = oc_take_place(table, oc_own_digit(k));
        sweep->keys[place] = keys[k];
#ifdef oc_values
        places[k / 2] |= place << k % 2 * 16;
        oc_hide(places[k / 2]);
#endif
    }
#ifdef oc_values
    OC_TYPE(oc_values) values[OC_ITEMS];
    OC_READ_OWN(oc_values, values)
#endif
    oc_add_earlier(OC_ARGS, sweep, tile, counts);
    oc_group_sync();

    OC_EACH_SORTED(k, at) {
        uint digit = oc_digit_of(sweep->keys[at]);
        OC_SET(oc_sorted_keys, sweep->offsets[digit] + at, sweep->keys[at]);
#ifdef oc_values
        digits[k / 4] |= digit << k % 4 * 8;
        oc_hide(digits[k / 4]);
#endif
    }
#ifdef oc_values
    oc_group_sync();
    OC_EACH(k, OC_ITEMS) sweep->values[places[k / 2] >> k % 2 * 16 & 0xFFFF] = values[k];
    oc_group_sync();
    OC_EACH_SORTED(k, at)
    OC_SET(oc_sorted_values, sweep->offsets[digits[k / 4] >> k % 4 * 8 & 255] + at, sweep->values[at]);
#endif
}

OC_KERNEL oc_radix_sweep(OC_KERNEL_PARAMS) {
    local oc_sweep sweep;
    uint count = OC_VALUE(oc_count), tile = oc_own_tile(&sweep.exchange);
    if (oc_start_of(tile) >= count) {
        OC_EACH_OWN(nth, digit) oc_publish(oc_status_of(tile, digit), OC_VALUE(oc_whole_flag));
        return;
    }

    uint size = min(count - (uint)oc_start_of(tile), (uint)OC_TILE);
    if (OC_STYLE_PTX && size == OC_TILE)
        oc_sweep_tile(OC_ARGS, &sweep, tile, size, true);
    else
        oc_sweep_tile(OC_ARGS, &sweep, tile, size, false);
}
