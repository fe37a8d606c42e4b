/*
 * Ends a step by closing the gaps: the nth live particle past the new count moves to the nth dead one's slot. It moves
 * 112 bytes for each, so its cost follows the deaths.
 */
#include "state.h"
#include "streams.h"

OC_INLINE uint oc_dead_before(global const uint *dead_bits, global const uint *totals, uint words, uint slot) {
    if (slot / 32 >= words) return oc_total_before(totals, words);
    return totals[slot / 32] - popcount(dead_bits[slot / 32] >> slot % 32);
}

OC_KERNEL settle_particles(OC_STREAMS, OC_STATES, global const uint *dead_bits, global const uint *totals) {
    oc__state state = *before;
    uint deaths = oc_total_before(totals, state.words), live = state.count - deaths;
    uint gaps = oc_dead_before(dead_bits, totals, state.words, live);
    OC_EACH(i, deaths) {
        uint from = live + i;
        if (from >= state.marked || !(dead_bits[from / 32] >> from % 32 & 1)) {
            uint nth = i - (oc_dead_before(dead_bits, totals, state.words, from) - gaps);
            uint word = oc_word_of(totals, state.words, &nth), bits = dead_bits[word];
            for (; nth; nth--) bits &= bits - 1;
            uint to = 32 * word + oc_lowest_bit(bits);
            float4 position = positions[from], velocity = velocities[from];
            uint2 tag = tags[from], origin = origins[from];
            uchar4 colour = colours[from];
            float size = sizes[from];
            positions[to] = position, velocities[to] = velocity;
            tags[to] = tag, origins[to] = origin;
            colours[to] = colour, sizes[to] = size;
        }
        colours[from] = 0;
        sizes[from] = 0;
    }
    state.count = live;
    state.died += deaths;
    oc_publish(state, true, after, draws);
}
