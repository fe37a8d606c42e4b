/* Orders, and the views that search by them. A rank is an unsigned number that ascends as the order does. */

#define OC_INTEGER_RANK_CALL(n, key, flip, mask)                                                                       \
    OC_UNARY(n) {                                                                                                      \
        return (OC_CALL(key, x, i) ^ (n##_t)flip) & (n##_t)mask;                                                       \
    }

/*
 * Flipping leaves NaNs at both ends. A subtraction wraps those at the bottom round to the top; but where only some bits
 * will count, the others must stay as they are.
 */
#define OC_REAL_RANK(n, key, as_bits, flip, is_whole, mantissa)                                                        \
    OC_UNARY(n) {                                                                                                      \
        const uint top = 8 * sizeof(n##_t) - 1;                                                                        \
        key##_t real = OC_CALL(key, x, i);                                                                             \
        n##_t rank = as_bits(real) ^ (-(as_bits(real) >> top) | (n##_t)1 << top) ^ (n##_t)flip;                        \
        return is_whole ? rank - mantissa : isnan(real) ? ~(n##_t)0 : rank;                                            \
    }
#define OC_FLOAT_RANK_CALL(n, key, flip, is_whole) OC_REAL_RANK(n, key, as_uint, flip, is_whole, 0x7FFFFFU)
#define OC_DOUBLE_RANK_CALL(n, key, flip, is_whole) OC_REAL_RANK(n, key, as_ulong, flip, is_whole, 0xFFFFFFFFFFFFFUL)

#define OC_BIT_RANGE_CALL(n, rank, first, mask)                                                                        \
    OC_UNARY(n) {                                                                                                      \
        return OC_CALL(rank, x, i) >> OC_VALUE(first) & OC_VALUE(mask);                                                \
    }

#define OC_BY_RANK_CALL(n, rank)                                                                                       \
    OC_BINARY(n) {                                                                                                     \
        return OC_CALL(rank, a, 0) < OC_CALL(rank, b, 0);                                                              \
    }
#define OC_FLIPPED_CALL(n, function)                                                                                   \
    OC_BINARY(n) {                                                                                                     \
        return OC_CALL(function, b, a);                                                                                \
    }
#define OC_BY_INDEX_CALL(n, less, view)                                                                                \
    OC_BINARY(n) {                                                                                                     \
        return OC_CALL(less, OC_GET(view, a), OC_GET(view, b));                                                        \
    }

/* On zips of an element and its index. */
#define OC_FIRST_LEAST_CALL(n, less)                                                                                   \
    OC_BINARY(n) {                                                                                                     \
        if (OC_CALL(less, b.s0, a.s0) || (b.s1 < a.s1 && !OC_CALL(less, a.s0, b.s0))) return b;                        \
        return a;                                                                                                      \
    }

/* Declares `found` as the first `middle` from `first` up to `end` that `is_past`, or `end`. */
#define OC_BISECT(found, first, end, is_past)                                                                          \
    uint found = first;                                                                                                \
    for (uint high = end; found < high;) {                                                                             \
        uint middle = found + (high - found) / 2;                                                                      \
        if (is_past)                                                                                                   \
            high = middle;                                                                                             \
        else                                                                                                           \
            found = middle + 1;                                                                                        \
    }

#define OC_LOWER(found, sorted, end, less, x) OC_BISECT(found, 0, end, !OC_CALL(less, OC_GET(sorted, middle), x))
#define OC_HOLDS(sorted, count, less, x, at) (at < OC_VALUE(count) && !OC_CALL(less, x, OC_GET(sorted, at)))

#define OC_LOWER_BOUND_CALL(n, sorted, count, less)                                                                    \
    OC_UNARY(n) {                                                                                                      \
        OC_LOWER(at, sorted, OC_VALUE(count), less, x) return at;                                                      \
    }
#define OC_UPPER_BOUND_CALL(n, sorted, count, less)                                                                    \
    OC_UNARY(n) {                                                                                                      \
        OC_BISECT(at, 0, OC_VALUE(count), OC_CALL(less, x, OC_GET(sorted, middle))) return at;                         \
    }
#define OC_POSITION_CALL(n, sorted, count, less)                                                                       \
    OC_UNARY(n) {                                                                                                      \
        OC_LOWER(at, sorted, OC_VALUE(count), less, x)                                                                 \
        return OC_HOLDS(sorted, count, less, x, at) ? at : OC_VALUE(count);                                            \
    }

#define OC_PRESENCE_CALL(n, sorted, count, less)                                                                       \
    OC_UNARY(n) {                                                                                                      \
        OC_LOWER(at, sorted, OC_VALUE(count), less, x) return OC_HOLDS(sorted, count, less, x, at);                    \
    }

/* Whether element i of `own`, the k-th of its value there, has a k-th of that value in `other`. */
#define OC_MATCHED_CALL(n, own, other, count, less)                                                                    \
    OC_UNARY(n) {                                                                                                      \
        OC_LOWER(at, other, OC_VALUE(count), less, x) if (!OC_HOLDS(other, count, less, x, at)) return false;          \
        if (i == 0 || OC_CALL(less, OC_GET(own, i - 1), x)) return true;                                               \
        OC_LOWER(first, own, i, less, x) ulong partner = (ulong)at + i - first;                                        \
        return OC_HOLDS(other, count, less, x, partner);                                                               \
    }

/* Two neighbouring sorted runs. Pairs of them start where `mask` leaves a position, and the first run has `width`. */
typedef struct {
    uint first, middle, end;
} oc_pair;

OC_INLINE oc_pair oc_pair_at(uint position, uint count, uint width, uint mask) {
    uint first = min(position & ~mask, count);
    oc_pair pair = { first, min(add_sat(first, width), count), min(add_sat(first | mask, 1U), count) };
    return pair;
}

/* Declares `split` as where the pair's first run stands once the merge has reached `position`. */
#define OC_SPLIT(split, pair, position, less, get, keys)                                                               \
    uint split##_sum = pair.middle + position;                                                                         \
    OC_BISECT(split, position - min(position - pair.first, pair.end - pair.middle), min(position, pair.middle),        \
              OC_CALL(less, get(keys, split##_sum - middle - 1), get(keys, middle)))

#define OC_SPLITS_GET(n, view, count, width, mask, tile, less)                                                         \
    OC_GETTER(n) {                                                                                                     \
        uint position = min((uint)i * OC_VALUE(tile), OC_VALUE(count));                                                \
        oc_pair pair = oc_pair_at(position, OC_VALUE(count), OC_VALUE(width), OC_VALUE(mask));                         \
        OC_SPLIT(split, pair, position, less, OC_GET, view) return split;                                              \
    }
