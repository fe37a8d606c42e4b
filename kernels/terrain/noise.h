/* Three kinds of noise, each within [-1, 1], at a lattice's cell and a place within it. */
#ifndef OC_TERRAIN_NOISE_H
#define OC_TERRAIN_NOISE_H

#include "lanes.h"

/* A corner's key is the sum of its column and row times these. */
#define OC_KEY_U 0x9e3779b1u
#define OC_KEY_V 0x7feb352du

OC_INLINE uintn oc_scramble(uintn key) {
    return (key ^ key >> 15) * 0x85ebca6bu;
}

/* The corner's random gradient, of up to 2^31 each way, along (u, v). */
OC_INLINE floatn oc_ramp(uintn key, floatn u, floatn v) {
    uintn bits = oc_scramble(key);
    return oc_floats(oc_as_ints(bits)) * u + oc_floats(oc_as_ints(bits << 11)) * v;
}

OC_INLINE floatn oc_ease(floatn t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

OC_INLINE floatn oc_gradient_noise(uintn key, floatn u, floatn v) {
    floatn near = oc_ramp(key, u, v), far = oc_ramp(key + OC_KEY_V, u, v - 1), across = oc_ease(u);
    near += (oc_ramp(key + OC_KEY_U, u - 1, v) - near) * across;
    far += (oc_ramp(key + (OC_KEY_U + OC_KEY_V), u - 1, v - 1) - far) * across;
    return (near + (far - near) * oc_ease(v)) * 0x1p-31f;
}

OC_INLINE floatn oc_simplex_corner(uintn key, floatn x, floatn y) {
    floatn nearness = oc_most(0.5f - x * x - y * y, 0);
    nearness *= nearness;
    return nearness * nearness * oc_ramp(key, x, y);
}

/* The lattice is skewed already. */
OC_INLINE floatn oc_simplex_noise(uintn key, floatn u, floatn v) {
    const float unskew = 0.21132487f;
    floatn x = u - (u + v) * unskew, y = v - (u + v) * unskew, step = u > v ? (floatn)1 : 0;
    return (oc_simplex_corner(key, x, y) +
            oc_simplex_corner(key + (u > v ? (uintn)OC_KEY_U : OC_KEY_V), x - step + unskew, y + step + (unskew - 1)) +
            oc_simplex_corner(key + (OC_KEY_U + OC_KEY_V), x + (2 * unskew - 1), y + (2 * unskew - 1))) *
           (70 * 0x1p-31f);
}

/* Each cell's point keeps far enough from its sides that none beyond the eight around is nearer than 1. */
OC_INLINE floatn oc_cellular_noise(uintn key, floatn u, floatn v) {
    floatn nearest = 1;
#pragma unroll
    for (int i = 0; i < 9; i++) {
        uintn bits = oc_scramble(key + (uint)(i % 3 - 1) * OC_KEY_U + (uint)(i / 3 - 1) * OC_KEY_V);
        floatn x = oc_floats(oc_as_ints(bits)) * (0.45f * 0x1p-31f) + (i % 3 - 0.5f) - u;
        floatn y = oc_floats(oc_as_ints(bits << 11)) * (0.45f * 0x1p-31f) + (i / 3 - 0.5f) - v;
        nearest = oc_least(nearest, x * x + y * y);
    }
    return 2 * sqrt(nearest) - 1;
}

/* Leaves the fraction in `t`. */
OC_INLINE uintn oc_split(floatn *t) {
    intn whole = oc_ints(*t);
    whole = oc_floats(whole) > *t ? whole - 1 : whole;
    *t -= oc_floats(whole);
    return oc_as_uints(whole);
}

#endif
