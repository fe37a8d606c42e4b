/* Fractal noise. Writes 4 bytes a sample, and reads nothing. */
#include "noise.h"
#include "records.h"

/* A run's first sample in the world, and how many columns and rows from it each lane lies. */
typedef struct {
    ulong column;
    ulong row;
    floatn across;
    floatn down;
} oc_place;

OC_INLINE uintn oc_cell_along(constant oc__lattice_axis *axis, oc_place at, floatn *within) {
    ulong start = axis->start + axis->steps[0] * at.column + axis->steps[1] * at.row;
    *within = (uint)start * 0x1p-32f + axis->slopes[0] * at.across + axis->slopes[1] * at.down;
    return oc_split(within) + (uint)(start >> 32);
}

OC_INLINE floatn oc_octave_at(constant oc__octave *octave, uint basis, oc_place at) {
    floatn u, v;
    uintn key = oc_cell_along(&octave->axes[0], at, &u) * OC_KEY_U +
                oc_cell_along(&octave->axes[1], at, &v) * OC_KEY_V + octave->seed;
    if (basis == OC__GRADIENT) return oc_gradient_noise(key, u, v);
    return basis == OC__SIMPLEX ? oc_simplex_noise(key, u, v) : oc_cellular_noise(key, u, v);
}

OC_INLINE floatn oc_height_at(constant oc__noise *noise, oc_place at) {
    if (noise->warps[0][0].weight != 0) {
        floatn across = 0, down = 0;
        for (int i = 0; i < OC__WARP_OCTAVES; i++) {
            across += noise->warps[0][i].weight * oc_octave_at(&noise->warps[0][i], OC__GRADIENT, at);
            down += noise->warps[1][i].weight * oc_octave_at(&noise->warps[1][i], OC__GRADIENT, at);
        }
        at.across += across, at.down += down;
    }
    floatn sum = 0, roughness = 1;
    for (uint i = 0; i < noise->octave_count; i++) {
        floatn value = oc_octave_at(&noise->octaves[i], noise->basis, at);
        if (noise->fractal != OC__FBM) {
            /* Noise seldom passes a half, so that is made the whole range. */
            value = oc_least(2 * oc_most(value, -value), 1);
            if (noise->fractal == OC__RIDGED) {
                value = (1 - value) * (1 - value) * roughness;
                roughness = oc_least(2 * value + 0.1f, 1);
            }
            value = 2 * value - 1;
        }
        sum += noise->octaves[i].weight * value;
    }
    floatn height = sum * noise->amplitude;
    if (noise->terrace > 0) {
        floatn within = height / noise->terrace;
        floatn below = oc_floats(oc_as_ints(oc_split(&within)));
        height = oc_between((below + oc_ease(oc_ease(within))) * noise->terrace, -noise->amplitude, noise->amplitude);
    }
    return height + noise->level;
}

/* `area` may reach into the apron, and starts at a run. Columns before `first` are left alone. */
kernel void generate_heights(global float *heights, global float *apron, int2 size, int4 area, int first, long2 origin,
                             constant oc__noise *noise) {
    OC_EACH_SAMPLE(x, y, area) {
        ulong column = origin.x + x;
        oc_place at = { column & -OC__RUN, origin.y + y, oc_floats((int)(column % OC__RUN) + OC_LANE), 0 };
        floatn height = oc_height_at(noise, at);
        if (x >= max(first, 0) && x + OC_LANES <= min(area.s2, size.x) && y >= 0 && y < size.y) {
            oc_store(height, heights + y * size.x + x);
            continue;
        }
        float values[OC_LANES];
        oc_store(height, values);
        OC_EACH_LANE(x, area.s2) {
            global float *to = oc_sample_at(heights, apron, size, x + lane, y);
            if (x + lane >= first && to) *to = values[lane];
        }
    }
}
