/* What the kernels of the particles and the terrain all use. */
#ifndef OC_BASICS_H
#define OC_BASICS_H

/* It would warn of every vector that is wider than the CPU's. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wpsabi"
#endif

#define OC_INLINE static inline __attribute__((always_inline))
#define OC_UP ((float3)(0, 1, 0))

OC_INLINE float3 oc_unit_or(float3 v, float3 otherwise) {
    float squared = dot(v, v);
    return squared > 1e-36f && squared < FLT_MAX ? v * rsqrt(squared) : otherwise;
}

#endif
