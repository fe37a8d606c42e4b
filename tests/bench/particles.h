/* The effect that the particle benchmarks share. peers/particles.comp has the same numbers. */
#ifndef OCIUS_BENCH_PARTICLES_H
#define OCIUS_BENCH_PARTICLES_H

#include "bench.h"
#include "drawing.h"

#include <ocius/particles.h>

#define FRAME (1.0 / 60)

/* Rain in a box of 32 by 18 by 8, with about n alive: gravity, drag, a floor, and a 120th born and dying each step. */
typedef struct effect {
    oc_particles_desc system;
    oc_emitter_desc emitter;
} effect;

effect effect_of(size_t n);
/* In its steady state. */
oc_particles *start_effect(oc_env *env, const effect *rain);

/* If `n` is 0: 2^24 on a GPU, else 2^20. */
size_t usual_count(oc_env *env, size_t n);

#endif
