/* The user's code, on each height that generate.cl has written. Reads and writes 4 bytes a sample. */
#include "noise.h"
#include "records.h"

/* Gradient noise with a wavelength of 1. */
float oc_noise2(float2 at, uint seed) {
    float u = at.x, v = at.y;
    uint key = oc_split(&u) * OC_KEY_U + oc_split(&v) * OC_KEY_V + oc_scramble(seed + 1);
    return oc_gradient_noise(key, u, v);
}

#include "oc_noise.functions"

OC_INLINE float oc_run_code(float height, float x, float z, long column, long row, constant float *parameters) {
#include "oc_noise.code"
    ;
    return height;
}

kernel void shape_heights(global float *heights, global float *apron, int2 size, int4 area, long2 origin, float2 cell,
                          constant oc__noise *noise) {
    OC_EACH_SAMPLE(x, y, area) {
        global float *at = oc_sample_at(heights, apron, size, x, y);
        if (!at) continue;
        long column = origin.x + x, row = origin.y + y;
        float height = oc_run_code(*at, column * cell.x, row * cell.y, column, row, noise->parameters);
        *at = isnan(height) ? 0 : clamp(height, -1e9f, 1e9f);
    }
}
