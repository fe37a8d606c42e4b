/*
 * Random numbers with the same bits on every device. OpenCL rounds +, * and fma exactly, but not float division, sqrt,
 * log or sin, so those are written out here; and no sum follows a product, which a compiler would be free to fuse.
 */
#define OC_RANDOM_FUNCTION static inline __attribute__((always_inline, unused))

OC_RANDOM_FUNCTION uint4 oc_philox_stream(ulong seed, ulong counter, uint stream) {
    philox4x32_ctr_t place = { { (uint)counter, (uint)(counter >> 32), stream, 0 } };
    philox4x32_key_t key = { { (uint)seed, (uint)(seed >> 32) } };
    philox4x32_ctr_t bits = philox4x32(place, key);
    return (uint4)(bits.v[0], bits.v[1], bits.v[2], bits.v[3]);
}

OC_RANDOM_FUNCTION uint4 oc_philox(ulong seed, ulong counter) {
    return oc_philox_stream(seed, counter, 0);
}

OC_RANDOM_FUNCTION ulong4 oc_philox_wide(ulong seed, ulong counter) {
    return upsample(oc_philox(seed, counter), oc_philox_stream(seed, counter, 1));
}

/* From 0 up to, but without, 1. */
OC_RANDOM_FUNCTION float4 oc_uniform4(ulong seed, ulong counter) {
    return convert_float4(oc_philox(seed, counter) >> 8) * 0x1p-24f;
}

/*
 * Box and Muller's transform of `u` in (0, 1] and a `turn` in [0, 1). Logarithm, sine and cosine are their Taylor
 * series, and the reciprocal and the root Newton's steps from a rough guess.
 */
#define OC_NORMAL_PAIR(name, Real, terms, steps, root_half, ln_2, half_pi)                                             \
    OC_RANDOM_FUNCTION Real##2 name(Real u, Real turn) {                                                               \
        const Real one = 1, half_ = 0.5f;                                                                              \
        const Real odd[] = { OC_TWELVE(OC_ODD_RECIPROCAL, Real) }, sines[] = { OC_TWELVE(OC_SINE_FACTOR, Real) },      \
                   cosines[] = { OC_TWELVE(OC_COSINE_FACTOR, Real) };                                                  \
        int exponent;                                                                                                  \
        Real m = frexp(u, &exponent);                                                                                  \
        if (m < root_half) m += m, exponent--;                                                                         \
        Real inverse = half_, series = 0;                                                                              \
        _Pragma("unroll") for (int k = 0; k < steps; k++) inverse =                                                    \
            fma(inverse, fma(-(m + one), inverse, one), inverse);                                                      \
        Real s = (m - one) * inverse;                                                                                  \
        _Pragma("unroll") for (int k = terms - 1; k >= 0; k--) series = fma(series, s * s, odd[k]);                    \
        Real square = fma((Real)(-2 * exponent), ln_2, -4 * s * series);                                               \
        frexp(square, &exponent);                                                                                      \
        Real scale = ldexp(one, -((exponent + 256) / 2 - 128));                                                        \
        _Pragma("unroll") for (int k = 0; k < steps + 2; k++) scale =                                                  \
            fma(scale * half_, fma(-square * scale, scale, one), scale);                                               \
        Real quarters = rint(4 * turn), angle = fma(turn, (Real)4, -quarters) * half_pi, sine = one, cosine = one;     \
        _Pragma("unroll") for (int k = terms - 1; k >= 0; k--) {                                                       \
            sine = fma(sine * sines[k], -angle * angle, one);                                                          \
            cosine = fma(cosine * cosines[k], -angle * angle, one);                                                    \
        }                                                                                                              \
        Real##2 pair = (int)quarters & 1 ? (Real##2)(-sine * angle, cosine) : (Real##2)(cosine, sine * angle);         \
        return ((int)quarters & 2 ? -pair : pair) * (square * scale);                                                  \
    }

#define OC_TWELVE(f, Real)                                                                                             \
    f(Real, 0), f(Real, 1), f(Real, 2), f(Real, 3), f(Real, 4), f(Real, 5), f(Real, 6), f(Real, 7), f(Real, 8),        \
        f(Real, 9), f(Real, 10), f(Real, 11)
#define OC_ODD_RECIPROCAL(Real, k) (Real)1 / (2 * k + 1)
#define OC_SINE_FACTOR(Real, k) (Real)1 / ((2 * k + 2) * (2 * k + 3))
#define OC_COSINE_FACTOR(Real, k) (Real)1 / ((2 * k + 1) * (2 * k + 2))

OC_NORMAL_PAIR(oc_normal_pair, float, 5, 4, 0.70710678f, 0.69314718f, 1.57079633f)

OC_RANDOM_FUNCTION float4 oc_normal4(ulong seed, ulong counter) {
    uint4 bits = oc_philox(seed, counter);
    float2 u = convert_float2_rte(bits.even | 1) * 0x1p-32f, turn = convert_float2(bits.odd >> 8) * 0x1p-24f;
    return (float4)(oc_normal_pair(u.x, turn.x), oc_normal_pair(u.y, turn.y));
}

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
OC_NORMAL_PAIR(oc_normal_pair_d, double, 11, 5, M_SQRT1_2, M_LN2, M_PI_2)

OC_RANDOM_FUNCTION double4 oc_uniform4d(ulong seed, ulong counter) {
    return convert_double4(oc_philox_wide(seed, counter) >> 11) * 0x1p-53;
}

OC_RANDOM_FUNCTION double4 oc_normal4d(ulong seed, ulong counter) {
    double4 u = oc_uniform4d(seed, counter);
    return (double4)(oc_normal_pair_d(1 - u.x, u.y), oc_normal_pair_d(1 - u.z, u.w));
}
#endif
