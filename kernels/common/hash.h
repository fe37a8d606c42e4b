/* Random numbers without state: the same bits for the same input on every device. */
#ifndef OC_HASH_H
#define OC_HASH_H

uint oc_hash(uint x) {
    x = (x ^ x >> 16) * 0x85ebca6bu;
    x = (x ^ x >> 13) * 0xc2b2ae35u;
    return x ^ x >> 16;
}

/* In [-1, 1] each way. */
float3 oc_hash_vector(uint x) {
    uint bits = oc_hash(x);
    return convert_float3(as_int3((uint3)(bits, bits << 10, bits << 20))) * 0x1p-31f;
}

uint oc_hash_cell(int2 cell, uint seed) {
    return oc_hash((uint)cell.x * 0x9e3779b1u ^ oc_hash((uint)cell.y + seed));
}

/* In [0, 1); advances `state`. */
float oc_next_random(uint *state) {
    *state = oc_hash(*state + 0x9e3779b9u);
    return (*state >> 8) * 0x1p-24f;
}

float2 oc_random_heading(uint *state) {
    float angle = 2 * M_PI_F * oc_next_random(state);
    return (float2)(cos(angle), sin(angle));
}

#endif
