/* Random numbers without state: the same bits for the same input on every device. */
#ifndef OC_HASH_H
#define OC_HASH_H

uint hash(uint x) {
    x = (x ^ x >> 16) * 0x85ebca6bu;
    x = (x ^ x >> 13) * 0xc2b2ae35u;
    return x ^ x >> 16;
}

uint hash_cell(int2 cell, uint seed) {
    return hash((uint)cell.x * 0x9e3779b1u ^ hash((uint)cell.y + seed));
}

/* In [0, 1); advances `state`. */
float next_random(uint *state) {
    *state = hash(*state + 0x9e3779b9u);
    return (*state >> 8) * 0x1p-24f;
}

float2 random_heading(uint *state) {
    float angle = 2 * M_PI_F * next_random(state);
    return (float2)(cos(angle), sin(angle));
}

#endif
