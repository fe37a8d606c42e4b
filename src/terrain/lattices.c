#include "lattices.h"

#include <math.h>
#include <string.h>

_Static_assert((int)OC_NOISE_CELLULAR == OC__CELLULAR && (int)OC_FRACTAL_BILLOW == OC__BILLOW,
               "the kernels count as the header does");

static uint64_t next_random(uint64_t *state) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93U;
    return bits ^ bits >> 32;
}

/* Only exact arithmetic turns the lattices, so that every machine gets the same steps. */
static void lay_out(oc__octave *octaves, size_t count, const oc_noise *noise, const oc_heightfield *field,
                    uint64_t *random) {
    const double skew = noise->basis == OC_NOISE_SIMPLEX ? 0.36602540378443865 : 0;
    const double cells[] = { (double)field->cell_x, (double)field->cell_z };
    /* Simplex cells are smaller, for one size of feature. */
    double frequency = (noise->basis == OC_NOISE_SIMPLEX ? 0.7 : 1) / (double)noise->wavelength;
    double turn[] = { 5, 0 };
    double length = 5;
    double weight = 1;
    double total = 0;
    for (size_t i = 0; i < count; i++) total = total * (double)noise->gain + 1;
    for (oc__octave *octave = octaves; octave < octaves + count; octave++) {
        const double cosine = 4 * turn[0] - 3 * turn[1];
        turn[1] = 3 * turn[0] + 4 * turn[1];
        turn[0] = cosine;
        length *= 5;
        const double rotation[2][2] = { { turn[0], -turn[1] }, { turn[1], turn[0] } };
        for (size_t axis = 0; axis < 2; axis++) {
            octave->axes[axis].start = next_random(random);
            for (size_t along = 0; along < 2; along++) {
                double part = rotation[axis][along] + skew * (rotation[0][along] + rotation[1][along]);
                double step = round(part / length * frequency * cells[along] * 0x1p32);
                octave->axes[axis].steps[along] = (uint64_t)(int64_t)step;
                octave->axes[axis].slopes[along] = (float)(step * 0x1p-32);
            }
        }
        octave->seed = (uint32_t)next_random(random);
        octave->weight = (float)(weight / total);
        weight *= (double)noise->gain;
        frequency *= (double)noise->lacunarity;
    }
}

static bool complete(const oc__caller *caller, oc_noise *noise, const oc_heightfield *field) {
    const float narrower = fminf(field->cell_x, field->cell_z);
    const float wider = fmaxf(field->cell_x, field->cell_z);
    if (noise->wavelength == 0) noise->wavelength = 256 * wider;
    if (noise->amplitude == 0) noise->amplitude = fminf(noise->wavelength / 4, OC__LARGE / 2);
    if (!noise->octaves) noise->octaves = 8;
    if (noise->lacunarity == 0) noise->lacunarity = 2;
    if (noise->gain == 0) noise->gain = 0.5F;
    const oc__rule rules[] = { OC__RULE(noise, wavelength, wider, 1e8F * wider),
                               OC__RULE(noise, amplitude, 0, OC__LARGE / 2),
                               OC__RULE(noise, level, -OC__LARGE / 2, OC__LARGE / 2),
                               OC__RULE(noise, lacunarity, 1, 4),
                               OC__RULE(noise, gain, 0, 1),
                               OC__RULE(noise, warp, 0, 1e5F * narrower),
                               OC__RULE(noise, terrace, noise->terrace == 0 ? 0 : noise->amplitude / 1e6F, OC__LARGE),
                               OC__ANY(noise, parameters) };
    if ((unsigned)noise->basis > OC_NOISE_CELLULAR) return oc__decline(caller, ".basis is no OC_NOISE_ value");
    if ((unsigned)noise->fractal > OC_FRACTAL_BILLOW) return oc__decline(caller, ".fractal is no OC_FRACTAL_ value");
    if (noise->octaves > OC_MAX_OCTAVES)
        return oc__decline(caller, ".octaves must be from 1 to 16, not %u", noise->octaves);
    if (!oc__follows(caller, rules, OC__LENGTH(rules))) return false;
    return noise->wavelength / powf(noise->lacunarity, (float)noise->octaves - 1) >= wider / 1024 ||
           oc__decline(caller,
                       ".octaves reach down to under a thousandth of a cell. Use fewer, or a longer .wavelength.");
}

bool oc__noise_pack(const oc__caller *caller, oc_noise noise, const oc_heightfield *field, oc__noise *packed) {
    if (!complete(caller, &noise, field)) return false;
    *packed = (oc__noise){ .octave_count = noise.octaves,
                           .basis = noise.basis,
                           .fractal = noise.fractal,
                           .amplitude = noise.amplitude,
                           .level = noise.level,
                           .terrace = noise.terrace };
    memcpy(packed->parameters, noise.parameters, sizeof packed->parameters);
    uint64_t random = noise.seed;
    lay_out(packed->octaves, noise.octaves, &noise, field, &random);
    /* Apart from the octaves' numbers, so that one more octave only adds detail. */
    random = ~(uint64_t)noise.seed;
    const oc_noise bends = { .wavelength = noise.wavelength, .lacunarity = 2, .gain = 0.5F };
    for (size_t axis = 0; axis < 2; axis++) {
        lay_out(packed->warps[axis], OC__WARP_OCTAVES, &bends, field, &random);
        for (size_t i = 0; i < OC__WARP_OCTAVES; i++)
            packed->warps[axis][i].weight *= noise.warp / (axis ? field->cell_z : field->cell_x);
    }
    return true;
}
