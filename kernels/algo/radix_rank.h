/*
 * Gives each key its place in the tile. A team is up to 32 work-items that own a stretch of it, and have a cursor for
 * each digit. They take one row of keys at a time.
 */
#define OC_TEAM (OC_WARP < 32 ? OC_WARP : 32)
#define OC_TEAMS (OC_GROUP / OC_TEAM)
#define oc_team() (oc_item() / OC_TEAM)
#define oc_seat() (oc_item() % OC_TEAM)

typedef struct {
    uint cursors[256];
#if !OC_STYLE_PTX
    uint peers[256];
#endif
} oc_team_table;

OC_INLINE void oc_clear_digit(local oc_team_table *table, uint digit) {
    table->cursors[digit] = 0;
#if !OC_STYLE_PTX
    table->peers[digit] = 0;
#endif
}

#if OC_STYLE_PTX
/* The lanes that agree with this one on whether any of those bits is set. */
OC_INLINE uint oc_lanes_alike(uint value, uint bits) {
    uint lanes;
    __asm__ volatile("{ .reg .pred set; and.b32 %0, %1, %2; setp.ne.u32 set, %0, 0;"
                     "vote.sync.ballot.b32 %0, set, -1; @!set not.b32 %0, %0; }"
                     : "=r"(lanes)
                     : "r"(value), "r"(bits));
    return lanes;
}

OC_INLINE uint oc_take_place(local oc_team_table *table, uint digit) {
    uint peers = UINT_MAX, place = 0;
    OC_UNROLLED(bit, 8) peers &= oc_lanes_alike(digit, 1U << bit);
    uint below = popcount(peers & ((1U << oc_lane()) - 1)), leader;
    __asm__("bfind.u32 %0, %1;" : "=r"(leader) : "r"(peers));
    if (oc_lane() == leader) place = atomic_add(&table->cursors[digit], below + 1);
    return oc_shuffle_word(place, leader) + below;
}

#else
OC_INLINE uint oc_take_place(local oc_team_table *table, uint digit) {
    uint own = 1U << oc_seat();
    atomic_or(&table->peers[digit], own);
    oc_warp_sync();
    uint peers = table->peers[digit], place = table->cursors[digit] + popcount(peers & (own - 1));
    oc_warp_sync();
    if (peers >> oc_seat() == 1) {
        table->cursors[digit] = place + 1;
        table->peers[digit] = 0;
    }
    oc_warp_sync();
    return place;
}

#endif
