/* The views and operators that turn the cores into other algorithms. */

#define OC_CHOICE_GET(n, test, yes, no)                                                                                \
    OC_GETTER(n) {                                                                                                     \
        if (OC_GET(test, i)) return OC_GET(yes, i);                                                                    \
        return OC_GET(no, i);                                                                                          \
    }                                                                                                                  \
    OC_LOADER(n) {                                                                                                     \
        test##_t tests[OC_RUN];                                                                                        \
        n##_t chosen[OC_RUN];                                                                                          \
        OC_LOAD(test, i, tests);                                                                                       \
        OC_LOAD(yes, i, chosen);                                                                                       \
        OC_LOAD(no, i, run);                                                                                           \
        OC_UNROLLED(k, OC_RUN) if (tests[k]) run[k] = chosen[k];                                                       \
    }

/* `function` of each element and the one before it. */
#define OC_ADJACENT_GET(n, view, function, first)                                                                      \
    OC_GETTER(n) {                                                                                                     \
        if (i == 0) return OC_VALUE(first);                                                                            \
        return OC_CALL(function, OC_GET(view, i), OC_GET(view, i - 1));                                                \
    }                                                                                                                  \
    OC_LOADER(n) {                                                                                                     \
        view##_t given[OC_RUN];                                                                                        \
        OC_LOAD(view, i, given);                                                                                       \
        view##_t before = OC_GET(view, i - (i != 0));                                                                  \
        if (i == 0)                                                                                                    \
            run[0] = OC_VALUE(first);                                                                                  \
        else                                                                                                           \
            run[0] = OC_CALL(function, given[0], before);                                                              \
        OC_UNROLLED(k, OC_RUN - 1) run[k + 1] = OC_CALL(function, given[k + 1], given[k]);                             \
    }

#define OC_JOINED_GET(n, a, a_count, b)                                                                                \
    OC_GETTER(n) {                                                                                                     \
        if (i < OC_VALUE(a_count)) return OC_GET(a, i);                                                                \
        return OC_GET(b, i - OC_VALUE(a_count));                                                                       \
    }

#define OC_ROTATION_GET(n, count, first)                                                                               \
    OC_GETTER(n) {                                                                                                     \
        uint shift = OC_VALUE(first) % OC_VALUE(count);                                                                \
        uint rest = OC_VALUE(count) - shift;                                                                           \
        return i < rest ? i + shift : i - rest;                                                                        \
    }

/* On zips of a value and how many runs have begun up to it. */
#define OC_SEGMENTED_CALL(n, op)                                                                                       \
    OC_BINARY(n) {                                                                                                     \
        if (b.s1 == 0) b.s0 = OC_CALL(op, a.s0, b.s0);                                                                 \
        b.s1 += a.s1;                                                                                                  \
        return b;                                                                                                      \
    }

/* Takes the scan of those, and writes each run's key and total. */
#define OC_RUN_TOTALS_SET(n, heads, count, keys, run_keys, totals)                                                     \
    OC_SETTER(n) {                                                                                                     \
        if (OC_GET(heads, i)) OC_SET(run_keys, value.s1 - 1, OC_GET(keys, i));                                         \
        if (i + 1 == OC_VALUE(count) || OC_GET(heads, i + 1)) OC_SET(totals, value.s1 - 1, value.s0);                  \
    }

#define OC_OF_BOTH_CALL(n, function)                                                                                   \
    OC_UNARY(n) {                                                                                                      \
        return OC_CALL(function, x.s0, x.s1);                                                                          \
    }

#define OC_PAIRWISE_CALL(n, first, second)                                                                             \
    OC_BINARY(n) {                                                                                                     \
        a.s0 = OC_CALL(first, a.s0, b.s0);                                                                             \
        a.s1 = OC_CALL(second, a.s1, b.s1);                                                                            \
        return a;                                                                                                      \
    }

/* Whether a * b < c * d, with no overflow. Unless `is_wide`, the range has 32 bits and an estimate is off by one at
 * most. */
OC_INLINE bool oc_product_is_less(bool is_wide, ulong a, uint b, ulong c, uint d) {
    if (!is_wide) return a * b < c * d;
    ulong left = mul_hi(a, (ulong)b), right = mul_hi(c, (ulong)d);
    return left < right || (left == right && a * b < c * d);
}

/* These two estimate the bin, and then correct it with products, which unlike the estimate are exact at the edges. */
#define OC_WHOLE_BIN_CALL(n, low, width, bins, scale, is_wide, unused)                                                 \
    OC_UNARY(n) {                                                                                                      \
        ulong past = (ulong)x - OC_VALUE(low), all = OC_VALUE(width);                                                  \
        uint count = OC_VALUE(bins);                                                                                   \
        if (past > all) return count;                                                                                  \
        uint bin =                                                                                                     \
            min(convert_uint_sat((is_wide ? (float)past : (float)(uint)min(past, (ulong)UINT_MAX)) * OC_VALUE(scale)), \
                count - 1);                                                                                            \
        bool is_high, is_low;                                                                                          \
        do {                                                                                                           \
            is_high = oc_product_is_less(is_wide, past, count, all, bin);                                              \
            is_low = (bin + 1 < count) & !oc_product_is_less(is_wide, past, count, all, bin + 1);                      \
            bin += is_low - is_high;                                                                                   \
        } while (is_wide && (is_high || is_low));                                                                      \
        return bin;                                                                                                    \
    }

#define OC_REAL_BIN_CALL(n, low, high, bins, scale)                                                                    \
    OC_UNARY(n) {                                                                                                      \
        n##_x past = x - OC_VALUE(low), all = OC_VALUE(high) - OC_VALUE(low);                                          \
        uint count = OC_VALUE(bins);                                                                                   \
        if (!(x >= OC_VALUE(low) && x <= OC_VALUE(high))) return count;                                                \
        uint bin = (uint)(past * OC_VALUE(scale));                                                                     \
        bin += past * count >= (bin + 1) * all && isfinite(past * count);                                              \
        bin -= past * count < bin * all && isfinite(bin * all);                                                        \
        return min(bin, count - 1);                                                                                    \
    }

OC_INLINE uint oc_scramble(uint half_index, uint key, uint bits) {
    uint mixed = (half_index + key) * 0xD2511F53U;
    return (mixed ^ mixed >> 15) * 0xCD9E8D57U >> (32 - bits);
}

/*
 * A bijection, as a Feistel network over a power of two, repeated until it lands below the count. Such a network makes
 * only even permutations, so the power leaves at least two values over. Short halves need more rounds to mix.
 */
#define OC_SHUFFLED_GET(n, count, seed)                                                                                \
    OC_GETTER(n) {                                                                                                     \
        uint bits = max((uint)(64 - clz(OC_VALUE(count) + 1UL)), 6U), low_bits = bits / 2,                             \
             high_bits = bits - low_bits;                                                                              \
        uint keys[12], at = i;                                                                                         \
        OC_UNROLLED(k, 3) vstore4(oc_philox(OC_VALUE(seed), k), k, keys);                                              \
        do {                                                                                                           \
            uint high = at >> low_bits, low = at & ((1U << low_bits) - 1);                                             \
            OC_UNROLLED(k, 6) if (k < 3 || bits < 20) {                                                                \
                high ^= oc_scramble(low, keys[2 * k], high_bits);                                                      \
                low ^= oc_scramble(high, keys[2 * k + 1], low_bits);                                                   \
            }                                                                                                          \
            at = high << low_bits | low;                                                                               \
        } while (at >= OC_VALUE(count));                                                                               \
        return at;                                                                                                     \
    }

/* Four scalars for each counter. The upper half of a 128-bit product has no bias that a sample could show. */
#define OC_WHOLE_DRAWS_GET(n, seed, low, high)                                                                         \
    OC_GETTER(n) {                                                                                                     \
        ulong span = (ulong)OC_VALUE(high) - (ulong)OC_VALUE(low) + 1;                                                 \
        ulong4 bits = oc_philox_wide(OC_VALUE(seed), i);                                                               \
        return (ulong)OC_VALUE(low) + (span ? mul_hi(bits, (ulong4)span) : bits);                                      \
    }
#define OC_UNIFORM_DRAWS(n, draw, seed, low, high)                                                                     \
    OC_GETTER(n) {                                                                                                     \
        n##_t u = draw(OC_VALUE(seed), i), least = OC_VALUE(low), most = OC_VALUE(high);                               \
        return fmin(fmax(fma(u, most, fma(-u, least, least)), least), nextafter(most, least));                         \
    }
#define OC_NORMAL_DRAWS(n, draw, seed, mean, deviation)                                                                \
    OC_GETTER(n) {                                                                                                     \
        return fma(draw(OC_VALUE(seed), i), (n##_t)OC_VALUE(deviation), (n##_t)OC_VALUE(mean));                        \
    }
#define OC_UNIFORM_FLOATS_GET(n, seed, low, high) OC_UNIFORM_DRAWS(n, oc_uniform4, seed, low, high)
#define OC_UNIFORM_DOUBLES_GET(n, seed, low, high) OC_UNIFORM_DRAWS(n, oc_uniform4d, seed, low, high)
#define OC_NORMAL_FLOATS_GET(n, seed, mean, deviation) OC_NORMAL_DRAWS(n, oc_normal4, seed, mean, deviation)
#define OC_NORMAL_DOUBLES_GET(n, seed, mean, deviation) OC_NORMAL_DRAWS(n, oc_normal4d, seed, mean, deviation)

/* Deals those out to elements of `width` scalars; a 3-vector takes four. Each run draws no counter twice. */
#define OC_DEALT_GET(n, draws, width, unused)                                                                          \
    OC_INLINE void n##_deal(OC_PARAMS, size_t i, n##_t *run, uint count) {                                             \
        union {                                                                                                        \
            n##_t at[OC_RUN];                                                                                          \
            draws##_t fours[(OC_RUN * width + 3) / 4];                                                                 \
        } all;                                                                                                         \
        OC_UNROLLED(k, (OC_RUN * width + 3) / 4)                                                                       \
        if (4 * k < count * width) all.fours[k] = OC_GET(draws, (ulong)i * width / 4 + k);                             \
        if (count * width < 4) {                                                                                       \
            OC_UNROLLED(k, 3) if (k < (ulong)i * width % 4) all.fours[0] = all.fours[0].yzwx;                          \
        }                                                                                                              \
        OC_UNROLLED(k, OC_RUN) if (k < count) run[k] = all.at[k];                                                      \
    }                                                                                                                  \
    OC_GETTER(n) {                                                                                                     \
        n##_t one;                                                                                                     \
        n##_deal(OC_ARGS, i, &one, 1);                                                                                 \
        return one;                                                                                                    \
    }                                                                                                                  \
    OC_LOADER(n) {                                                                                                     \
        n##_deal(OC_ARGS, i, run, OC_RUN);                                                                             \
    }
