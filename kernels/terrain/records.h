/* What the host and the terrain's kernels share. Both compile this file. */
#ifndef OC_TERRAIN_RECORDS_H
#define OC_TERRAIN_RECORDS_H

#ifdef __OPENCL_VERSION__
typedef ulong oc__fixed;
#else
#include <stdint.h>

typedef uint64_t oc__fixed;
#endif

/* As the public headers count. */
enum {
    OC__GRADIENT,
    OC__SIMPLEX,
    OC__CELLULAR
};
enum {
    OC__FBM,
    OC__RIDGED,
    OC__BILLOW
};
enum {
    OC__RAISE,
    OC__LOWER,
    OC__SMOOTH,
    OC__FLATTEN,
    OC__CRATER
};

enum {
    OC__WARP_OCTAVES = 3,
    /* Samples of a row whose places count from one exact start. Runs are aligned in the world, not in the tile. */
    OC__RUN = 16,
    /* Cells along a square that has one range of heights. */
    OC__BLOCK = 16,
    /* How many cells away the ground can hide the sun, and the sky. */
    OC__SHADOW_REACH = 512,
    OC__SKY_REACH = 32
};

/* One axis of an octave's lattice, in 32.32 fixed point, which is exact however far out the sample is. */
typedef struct oc__lattice_axis {
    oc__fixed start;
    oc__fixed steps[2]; /* For a column, and for a row. */
    float slopes[2];    /* The same. */
} oc__lattice_axis;

typedef struct oc__octave {
    oc__lattice_axis axes[2];
    unsigned seed;
    float weight;
} oc__octave;

typedef struct oc__noise {
    oc__octave octaves[16];
    oc__octave warps[2][OC__WARP_OCTAVES]; /* Their weights are in columns, and in rows. */
    float parameters[16];
    unsigned octave_count;
    unsigned basis;
    unsigned fractal;
    float amplitude;
    float level;
    float terrace;
} oc__noise;

#endif
