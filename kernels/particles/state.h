/* A system's counts, and finding the nth of the particles that a step has marked. */
#ifndef OC_PARTICLE_STATE_H
#define OC_PARTICLE_STATE_H

#include "items.h"
#include "records.h"

#define OC_STATES global const oc__state *restrict before, global oc__state *restrict after, global uint *restrict draws

/* The draws are an oc_particle_draws. */
OC_INLINE void oc_publish(oc__state state, bool ends_marks, global oc__state *after, global uint *draws) {
    if (get_global_id(0) != 0) return;
    if (ends_marks) state.marked = state.count, state.words = (state.count + 31) / 32;
    *after = state;
    draws[0] = draws[6] = state.count;
    draws[9] = 6 * state.count;
}

/* Returns how many of them fit. */
OC_INLINE uint oc_admit(oc__state *state, uint births, uint capacity) {
    uint admitted = min(births, capacity - state->count);
    state->count += admitted;
    state->born += admitted;
    state->dropped += births - admitted;
    return admitted;
}

/* `totals` run up to and including each word. */
OC_INLINE uint oc_total_before(global const uint *totals, uint word) {
    return word ? totals[word - 1] : 0;
}

/* The first of `count` ascending values that is above `value`, or else the last. */
#define OC_FIRST_ABOVE(found, count, value_at_middle, value)                                                           \
    uint found = 0;                                                                                                    \
    for (uint left = (count); left > 1; left -= left / 2) {                                                            \
        uint middle = found + left / 2 - 1;                                                                            \
        found = (value_at_middle) > (value) ? found : middle + 1;                                                      \
    }

/* Returns the word that holds the nth, and leaves in `nth` its rank there. */
OC_INLINE uint oc_word_of(global const uint *totals, uint words, uint *nth) {
    OC_FIRST_ABOVE(word, words, totals[middle], *nth)
    *nth -= oc_total_before(totals, word);
    return word;
}

#endif
