/* How heights are generated. A height depends only on these, the cell sizes and the sample's place in the world. */
#ifndef OCIUS_TERRAIN_NOISE_H
#define OCIUS_TERRAIN_NOISE_H

#include <ocius/base.h>

enum {
    OC_MAX_OCTAVES = 16,
    OC_NOISE_PARAMETERS = 16
};

typedef enum oc_noise_basis {
    OC_NOISE_GRADIENT = 0,
    OC_NOISE_SIMPLEX,
    OC_NOISE_CELLULAR /**< The distance to the nearest of scattered points. */
} oc_noise_basis;

typedef enum oc_noise_fractal {
    OC_FRACTAL_FBM = 0,
    OC_FRACTAL_RIDGED, /**< Sharp crests, and smooth valleys. */
    OC_FRACTAL_BILLOW  /**< Round hills, and sharp creases. */
} oc_noise_fractal;

typedef struct oc_noise {
    uint32_t seed;
    oc_noise_basis basis;
    oc_noise_fractal fractal;
    float wavelength; /**< Of the largest features. Default: 256 cells. */
    float amplitude;  /**< Heights stay within this of `level`. Default: a quarter of the wavelength. */
    float level;
    unsigned octaves; /**< Default: 8. */
    float lacunarity; /**< Each octave's wavelength is the last one's over this: 1 to 4. Default: 2. */
    float gain;       /**< Its amplitude is the last one's times this: up to 1. Default: 0.5. */
    float warp;       /**< Bends the pattern sideways, by up to this distance. */
    float terrace;    /**< Cuts the slopes into steps of this height. */
    /** OpenCL C statements that may then change each `height`, and functions for them to call. Both are copied. */
    const char *code;
    const char *functions;
    float parameters[OC_NOISE_PARAMETERS];
} oc_noise;

#endif
