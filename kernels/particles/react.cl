/*
 * What follows from the hits and deaths that advance.cl marked: events for the host, and sub-emitters' children. Each
 * item finds its own among them by running totals over the words, so their order is fixed.
 */
#include "birth.h"
#include "state.h"

#define OC_MARKS global const uint *dead_bits, global const uint *hit_bits, global const uint *totals

/* Writes three uint4 for each: an oc_particle_event. */
OC_KERNEL record_events(OC_STREAMS, OC_STATES, OC_MARKS, global const float4 *hits, global uint4 *events, uint room) {
    oc__state state = *before;
    uint happened = oc_total_before(totals, state.words), kept = min(happened, room - state.events);
    OC_EACH(i, kept) {
        uint nth = i, word = oc_word_of(totals, state.words, &nth);
        bool is_hit = nth < popcount(hit_bits[word]);
        uint bits = is_hit ? hit_bits[word] : dead_bits[word];
        for (nth -= is_hit ? 0 : popcount(hit_bits[word]); nth; nth--) bits &= bits - 1;
        uint slot = 32 * word + oc_lowest_bit(bits);
        uint4 place = as_uint4(is_hit ? hits[slot] : (float4)(positions[slot].xyz, 0));
        global uint4 *event = events + 3 * (state.events + i);
        event[0] = (uint4)(place.xyz, is_hit ? 2 : 1);
        event[1] = (uint4)(as_uint4(velocities[slot]).xyz, place.w & -OC__COLLIDERS);
        event[2] = (uint4)(tags[slot], place.w % OC__COLLIDERS, as_uint(positions[slot].w));
    }
    state.events += kept;
    state.lost_events += happened - kept;
    oc_publish(state, false, after, draws);
}

/* The dead still have their slots, so nothing that is read here is written. */
OC_KERNEL bear_children(OC_STREAMS, OC_STATES, OC_MARKS, global const float4 *hits, global const oc__kind *kinds,
                        uint capacity, ulong seed) {
    oc__state state = *before;
    OC_EACH(i, oc_admit(&state, oc_total_before(totals, state.words), capacity)) {
        uint nth = i, word = oc_word_of(totals, state.words, &nth), parent, died;
        for (uint hit = hit_bits[word], dead = dead_bits[word];;) {
            died = !hit;
            parent = 32 * word + oc_lowest_bit(died ? dead : hit);
            uint brood = kinds[tags[parent].y].child_counts[died];
            if (nth < brood) break;
            nth -= brood;
            dead &= dead - died;
            hit &= hit - 1;
        }
        global const oc__batch *batch = &kinds[kinds[tags[parent].y].child_kinds[died]].as_child;
        float4 random = oc_draw(seed, before->born + i, 0);
        oc_spot spot = oc_spot_in_shape(batch, random);
        if (batch->inherits_colour) spot.colour = oc_from_bytes(as_uchar4(origins[parent].y));
        oc_bear(OC_PASS_STREAMS, kinds, before->count + i, batch, seed, before->born + i, spot, random,
                (float4)(died ? positions[parent].xyz : hits[parent].xyz, 0), velocities[parent].xyz);
    }
    oc_publish(state, false, after, draws);
}
