#ifndef OCIUS_TESTS_TERRAIN_REFERENCE_NOISE_H
#define OCIUS_TESTS_TERRAIN_REFERENCE_NOISE_H

#include <ocius/terrain/noise.h>

/* In doubles, with none of the kernel's runs or fixed point. Every field of `noise` must be set. */
double reference_height(const oc_noise *noise, double x, double z);

#endif
