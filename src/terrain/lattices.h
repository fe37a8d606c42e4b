#ifndef OCIUS_TERRAIN_LATTICES_H
#define OCIUS_TERRAIN_LATTICES_H

#include "state.h"

/* Checks the settings, and lays out the octaves that kernels/terrain/generate.cl sums. */
bool oc__noise_pack(const oc__caller *caller, oc_noise noise, const oc_heightfield *field, oc__noise *packed);

#endif
