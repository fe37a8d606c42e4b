#include "terrain/reference_noise.h"

#include <math.h>

typedef struct pair {
    double x, y;
} pair;

static uint64_t draw(uint64_t *state) {
    *state += 0x9e3779b97f4a7c15U;
    uint64_t mixed = (*state ^ *state >> 32) * 0xd6e8feb86659fd93U;
    return mixed ^ mixed >> 32;
}

static pair random_at(double column, double row, uint32_t seed) {
    uint32_t key = (uint32_t)(int64_t)column * 0x9e3779b1U + (uint32_t)(int64_t)row * 0x7feb352dU + seed;
    key = (key ^ key >> 15) * 0x85ebca6bU;
    return (pair){ (int32_t)key / 0x1p31, (int32_t)(key << 11) / 0x1p31 };
}

static double ease(double t) {
    return 6 * pow(t, 5) - 15 * pow(t, 4) + 10 * pow(t, 3);
}

/* Every corner in reach adds its part, whichever triangle or square the place is in. */
static double lattice_noise(oc_noise_basis basis, pair at, uint32_t seed) {
    const double unskew = (3 - sqrt(3)) / 6;
    double sum = 0;
    double nearest = 1;
    for (int j = -2; j <= 2; j++) {
        for (int i = -2; i <= 2; i++) {
            const pair corner = { floor(at.x) + i, floor(at.y) + j };
            const pair random = random_at(corner.x, corner.y, seed);
            pair way = { at.x - corner.x, at.y - corner.y };
            nearest = fmin(nearest, hypot(0.5 + 0.45 * random.x - way.x, 0.5 + 0.45 * random.y - way.y));
            double weight = ease(fmax(1 - fabs(way.x), 0)) * ease(fmax(1 - fabs(way.y), 0));
            if (basis == OC_NOISE_SIMPLEX) {
                way = (pair){ way.x - (way.x + way.y) * unskew, way.y - (way.x + way.y) * unskew };
                weight = 70 * pow(fmax(0.5 - way.x * way.x - way.y * way.y, 0), 4);
            }
            sum += weight * (random.x * way.x + random.y * way.y);
        }
    }
    return basis == OC_NOISE_CELLULAR ? 2 * nearest - 1 : sum;
}

static double fractal(const oc_noise *noise, pair at, uint64_t *random) {
    const bool is_simplex = noise->basis == OC_NOISE_SIMPLEX;
    double sum = 0;
    double weights = 0;
    double roughness = 1;
    for (unsigned octave = 0; octave < noise->octaves; octave++) {
        const double angle = atan2(3, 4) * (octave + 1);
        const double scale = pow((double)noise->lacunarity, octave) / noise->wavelength * (is_simplex ? 0.7 : 1);
        pair place = { scale * (at.x * cos(angle) - at.y * sin(angle)),
                       scale * (at.x * sin(angle) + at.y * cos(angle)) };
        const double skew = is_simplex ? (place.x + place.y) * (sqrt(3) - 1) / 2 : 0;
        place.x += skew + (double)draw(random) / 0x1p32;
        place.y += skew + (double)draw(random) / 0x1p32;
        double value = lattice_noise(noise->basis, place, (uint32_t)draw(random));
        if (noise->fractal == OC_FRACTAL_BILLOW) value = fmin(4 * fabs(value), 2) - 1;
        if (noise->fractal == OC_FRACTAL_RIDGED) {
            const double crest = pow(fmax(1 - 2 * fabs(value), 0), 2) * roughness;
            roughness = fmin(2 * crest + 0.1, 1);
            value = 2 * crest - 1;
        }
        sum += pow((double)noise->gain, octave) * value;
        weights += pow((double)noise->gain, octave);
    }
    return sum / weights;
}

double reference_height(const oc_noise *noise, double x, double z) {
    const oc_noise bends = { .wavelength = noise->wavelength, .octaves = 3, .lacunarity = 2, .gain = 0.5F };
    uint64_t random = ~(uint64_t)noise->seed;
    pair at = { x, z };
    at.x += noise->warp * fractal(&bends, (pair){ x, z }, &random);
    at.y += noise->warp * fractal(&bends, (pair){ x, z }, &random);
    random = noise->seed;
    double height = noise->amplitude * fractal(noise, at, &random);
    if (noise->terrace > 0) {
        const double steps = height / noise->terrace;
        height = (floor(steps) + ease(ease(steps - floor(steps)))) * noise->terrace;
    }
    return noise->level + height;
}
