#include "algo/support.h"

#include <math.h>

#define assert_gives(Type, expected, call)                                                                             \
    do {                                                                                                               \
        Type result = 77;                                                                                              \
        assert_done(call);                                                                                             \
        cr_assert(result == (expected), "%s gave %Lg", #call, (long double)result);                                    \
    } while (0)

AlgoTest(algo_reduce, sums_are_in_the_type_of_the_result) {
    sample a = sample_of(OC_UCHAR, many(), 0, RANDOM);
    sample b = sample_of(OC_SHORT, many(), 1, RANDOM);
    int64_t sum = 0;
    int64_t dot = 0;
    int64_t squares = 0;
    for (size_t i = 0; i < a.n; i++) {
        sum += (int64_t)bits_at(a, i);
        dot += (int64_t)(bits_at(a, i) * bits_at(b, i));
        squares += (int64_t)(bits_at(b, i) * bits_at(b, i));
    }
    assert_gives(int64_t, sum - 5, oc_reduce_from(-5, a.buffer, OC_SUM, &result));
    assert_gives(int64_t, dot, oc_dot(a.buffer, b.buffer, &result));
    assert_gives(int64_t, squares, oc_transform_reduce(b.buffer, "x * x", OC_SUM, &result));
}

AlgoTest(algo_reduce, no_elements) {
    oc_buffer *none = buffer_of(OC_INT, 0, NULL);
    assert_gives(int, 1, oc_reduce(none, OC_PRODUCT, &result));
    assert_gives(int, -1, oc_reduce(none, OC_AND, &result));
    assert_gives(int, 0, oc_min(none, &result));
    assert_gives(int, 4, oc_reduce_from(4, none, "a - b", &result));
    assert_gives(size_t, 0, oc_max_position(none, &result, NULL));
    assert_gives(bool, true, oc_all_of(none, "x > 0", &result));
    assert_gives(bool, true, oc_is_sorted(none, &result, NULL));
}

static void assert_extremes(sample in) {
    const uint32_t *up = sorting_order(in, false);
    const uint32_t *down = sorting_order(in, true);
    float corners[2];
    float least = 0;
    float most = 0;
    oc_min(in.buffer, &least);
    oc_max(in.buffer, &most);
    oc_bounds(in.buffer, oc_host(OC_FLOAT, corners, 2));
    assert_gives(size_t, up[0], oc_min_position(in.buffer, &result, NULL));
    assert_gives(size_t, down[0], oc_max_position(in.buffer, &result, NULL));
    const float found[] = { least, most, corners[0], corners[1] };
    for (size_t i = 0; i < LENGTH(found); i++) {
        float wanted = ((float *)in.host)[i % 2 ? down[0] : up[0]];
        cr_assert(isnan(wanted) ? isnan(found[i]) : found[i] == wanted && !signbit(wanted) == !signbit(found[i]),
                  "%g, not %g, among %zu", found[i], wanted, in.n);
    }
}

PortableTest(algo_reduce, min_and_max_follow_one_rule_at_every_position) {
    /* What most elements are, and what one is. */
    static const float pairs[][2] = { { NAN, NAN },    { NAN, 3 },      { -NAN, -3 },      { 1, NAN },
                                      { 0.0F, -0.0F }, { -0.0F, 0.0F }, { INFINITY, NAN }, { -INFINITY, -NAN },
                                      { 2, INFINITY }, { 2, -INFINITY } };
    const size_t sizes[] = { 1, 5, size_of_tests() == SMALL ? 70 : 5000 };
    for (size_t p = 0; p < LENGTH(pairs); p++) {
        for (size_t s = 0; s < LENGTH(sizes); s++) {
            for (size_t at = 0; at < sizes[s]; at += 1 + (sizes[s] - 1) / 5) {
                sample in = sample_of(OC_FLOAT, sizes[s], 0, RANDOM);
                for (size_t i = 0; i < in.n; i++) ((float *)in.host)[i] = pairs[p][i == in.n - 1 - at];
                upload(in);
                assert_extremes(in);
                forget_samples();
            }
        }
    }
    assert_extremes(sample_of(OC_FLOAT, many(), 0, RANDOM));
}

AlgoTest(algo_reduce, bounds_of_packed_points_and_positions_by_a_comparison) {
    oc_buffer *points = BUFFER(OC_PACKED_FLOAT3, float, 1, NAN, 3, -4, 5, 6, 7, 2, -9, 0, 5, 0);
    float corners[2][3];
    assert_done(oc_bounds(points, oc_host(OC_PACKED_FLOAT3, corners, 2)));
    cr_assert_arr_eq(corners, ((float[]){ -4, 2, -9, 7, 5, 6 }), sizeof corners);
    assert_gives(int, 1, oc_max_position(points, &result, &(oc_order){ .key.text = "x.y", .key_type = OC_FLOAT }));
    assert_gives(int, 2, oc_min_position(points, &result, &(oc_order){ .less.text = "a.z < b.z" }));
}

AlgoTest(algo_reduce, counting_and_finding) {
    for (const size_t *n = awkward_sizes(); *n != SIZE_MAX; n++) {
        uint32_t bound = (uint32_t)(*n / 2 + 2);
        sample in = uints(*n, bound);
        uint32_t wanted = (uint32_t)(next_random() % bound);
        size_t equal = 0, below = 0, first_equal = *n, first_below = *n;
        for (size_t i = *n; i-- > 0;) {
            if (bits_at(in, i) == wanted) equal++, first_equal = i;
            if (bits_at(in, i) < wanted) below++, first_below = i;
        }
        oc_expr is_below = OC_EXPR("x < wanted", wanted);
        assert_gives(size_t, equal, oc_count(in.buffer, wanted, &result));
        assert_gives(size_t, below, oc_count_if(in.buffer, is_below, &result));
        assert_gives(size_t, first_equal, oc_find(in.buffer, wanted, &result));
        assert_gives(size_t, first_below, oc_find_if(in.buffer, is_below, &result));
        assert_gives(bool, below == *n, oc_all_of(in.buffer, is_below, &result));
        assert_gives(bool, below > 0, oc_any_of(in.buffer, is_below, &result));
        assert_gives(bool, below == 0, oc_none_of(in.buffer, is_below, &result));
        forget_samples();
    }
}

AlgoTest(algo_reduce, equal_mismatch_and_is_sorted) {
    sample a = sample_of(OC_INT, many(), 0, SORTED);
    sample b = sample_of(OC_INT, many(), 0, RANDOM);
    oc_convert(a.buffer, b.buffer);
    assert_gives(bool, true, oc_equal(a.buffer, b.buffer, &result));
    assert_gives(bool, false, oc_equal(a.buffer, oc_first(b.buffer, 9), &result));
    assert_gives(size_t, 9, oc_mismatch(a.buffer, oc_first(b.buffer, 9), &result));
    assert_gives(bool, true, oc_is_sorted(a.buffer, &result, NULL));
    assert_gives(bool, false, oc_is_sorted(a.buffer, &result, &(oc_order){ .descending = true }));
    for (size_t at = a.n - 1; at > 0; at = at * 2 / 3) {
        assert_ok(oc_write(b.buffer, a.host));
        assert_ok(oc_write_range(b.buffer, at, 1, &(int){ INT32_MIN }));
        assert_gives(bool, false, oc_equal(a.buffer, b.buffer, &result));
        assert_gives(size_t, at, oc_mismatch(a.buffer, b.buffer, &result));
        assert_gives(bool, false, oc_is_sorted(b.buffer, &result, NULL));
    }
}

static void check_histogram(sample in, long double low, long double high, size_t bins) {
    sample counts = uints(bins, 0);
    assert_done(oc_histogram(in.buffer, (double)low, (double)high, counts.buffer));
    uint32_t *count = memset(counts.host, 0, bins * sizeof *count);
    for (size_t i = 0; i < in.n; i++) {
        long double x = value_at(in, i);
        if (x >= low && x <= high) count[x == high ? bins - 1 : (size_t)((x - low) * bins / (high - low))]++;
    }
    assert_as_host(counts);
}

PortableTest(algo_reduce, histograms) {
    sample shorts = sample_of(OC_SHORT, many(), 1, RANDOM);
    check_histogram(shorts, -20000, 29000, 49);
    check_histogram(shorts, -32768, 32768, size_of_tests() == SMALL ? 9000 : 65536);
    check_histogram(sample_of(OC_SHORT, many(), 1, ALL_EQUAL), -32768, 32768, 7);
    check_histogram(sample_of(OC_SHORT, 0, 1, RANDOM), 0, 1, 7);
    sample reals = sample_of(OC_FLOAT, many(), 0, RANDOM);
    ((float *)reals.host)[3] = NAN;
    upload(reals);
    check_histogram(reals, -7, 7, 14);
    check_histogram(reals, -45, 4, 49);
}

AlgoTest(algo_reduce, histograms_of_wide_integers_and_of_bins) {
    check_histogram(sample_of(OC_ULONG, many(), 0, RANDOM), 0x1p60L, 0x1.8p63L, 64);
    check_histogram(sample_of(OC_CHAR, many(), 0, RANDOM), -0.5L, 99.5L, 100);
    uint64_t counts[3];
    assert_done(oc_count_bins(BUFFER(OC_INT, int, 2, -1, 0, 2, 3, 2), oc_host(OC_ULONG, counts, 3)));
    cr_assert_arr_eq(counts, ((uint64_t[]){ 1, 0, 3 }), sizeof counts);
}

PortableTest(algo_reduce, sums_of_reals_repeat_bit_for_bit) {
    size_t n = size_of_tests() == SMALL ? many() : 8 * many();
    oc_buffer *in = buffer_of(OC_FLOAT, n, NULL);
    oc_buffer *first = buffer_of(OC_FLOAT, n, NULL);
    oc_buffer *again = buffer_of(OC_FLOAT, n, NULL);
    float total = 0;
    oc_generate(in, "(i * 2654435761U % 100003) * 1e-3f");
    oc_reduce(in, OC_SUM, &total);
    assert_done(oc_inclusive_scan(in, OC_SUM, first));
    for (int round = 0; round < (size_of_tests() == SMALL ? 1 : 20); round++) {
        oc_inclusive_scan(in, OC_SUM, again);
        assert_gives(float, total, oc_reduce(in, OC_SUM, &result));
        assert_gives(bool, true, oc_equal(first, again, &result));
    }
    double exact = 0;
    const float *elements = contents_of(in);
    for (size_t i = 0; i < n; i++) exact += elements[i];
    cr_assert_float_eq(total / exact, 1, 1e-6);
    cr_assert_float_eq(((float *)contents_of(first))[n - 1] / exact, 1, 1e-5);
}
