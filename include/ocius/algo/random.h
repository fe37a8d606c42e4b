/* Philox4x32-10 random numbers. A seed and an index give the same bits on every device. Not for cryptography. */
#ifndef OCIUS_ALGO_RANDOM_H
#define OCIUS_ALGO_RANDOM_H

#include <ocius/algo/view.h>
#include <ocius/kernel.h>

OC_BEGIN_C

/** For scalars and each lane of vectors, between scalar bounds. Integers include `high`; reals do not. */
OC_API oc_future oc_random_uniform(oc_view out, uint64_t seed, oc_view low, oc_view high);
OC_API oc_future oc_random_normal(oc_view out, uint64_t seed, double mean, double deviation);

OC_API oc_future oc_shuffle(oc_view in, uint64_t seed, oc_view out);

/**
 * "ocius/random.h", for oc_kernel_desc.headers; expressions have it already. Each function takes
 * `(ulong seed, ulong counter)` and gives four values: uint4 oc_philox, float4 oc_uniform4 and oc_normal4, and double4
 * oc_uniform4d and oc_normal4d.
 */
OC_API const oc_header *oc_random_header(void);

OC_END_C

#endif
