/* Fractal gradient noise. Writes 4 bytes a sample, and reads nothing. */
#include "hash.h"

float corner_slope(int2 cell, float2 within, int2 corner, uint seed) {
    uint bits = oc_hash_cell(cell + corner, seed);
    float2 gradient = (float2)(bits & 0xffff, bits >> 16) * (2.0f / 0xffff) - 1;
    return dot(gradient, within - convert_float2(corner));
}

/* Within [-1, 1]. */
float gradient_noise(float2 at, uint seed) {
    int2 cell = convert_int2_sat(floor(at));
    float2 t = at - floor(at);
    float2 ease = t * t * t * (t * (t * 6 - 15) + 10);
    return mix(mix(corner_slope(cell, t, (int2)(0, 0), seed), corner_slope(cell, t, (int2)(1, 0), seed), ease.x),
               mix(corner_slope(cell, t, (int2)(0, 1), seed), corner_slope(cell, t, (int2)(1, 1), seed), ease.x),
               ease.y);
}

kernel void fill_with_noise(global float *heights, int2 size, float2 waves_per_cell, float amplitude, uint octaves,
                            uint seed) {
    int2 sample = (int2)(get_global_id(0), get_global_id(1));
    if (sample.x >= size.x) return;
    float2 at = convert_float2(sample) * waves_per_cell;
    float height = 0;
    for (uint octave = 0; octave < octaves; octave++) {
        amplitude *= 0.5f;
        /* Turned as well as doubled, so that the octaves' grids do not line up. */
        height += amplitude * gradient_noise(at, oc_hash(seed) + octave * 0x632be5abu);
        at = (float2)(1.6f * at.x - 1.2f * at.y, 1.2f * at.x + 1.6f * at.y) + 0.37f;
    }
    heights[sample.y * size.x + sample.x] = height;
}
