#include "algo/support.h"

#include <math.h>

/* Sorts with values, and expects the order of `equivalent`, ascending. */
static void check_order(sample keys, const oc_order *order, sample equivalent) {
    sample values = uints(keys.n, 0);
    assert_done(oc_sort_by_key(keys.buffer, values.buffer, order));
    const uint32_t *expected = sorting_order(equivalent, false);
    permute(keys, expected);
    permute(values, expected);
    assert_as_host(keys);
    assert_as_host(values);
    forget_samples();
}

PortableTest(algo_sort, a_comparison_with_many_ties_is_stable) {
    for (const size_t *n = awkward_sizes(); *n != SIZE_MAX; n++) {
        uint32_t classes = 1 + (uint32_t)(next_random() % (*n % 2 ? 7 : 100000));
        sample keys = uints(*n, 0);
        sample equivalent = uints(*n, 0);
        for (size_t i = 0; i < *n; i++) set_bits(equivalent, i, classes - bits_at(keys, i) % classes);
        check_order(keys, &(oc_order){ .descending = true, .less = OC_EXPR("a % classes < b % classes", classes) },
                    equivalent);
    }
}

PortableTest(algo_sort, by_a_key_of_reals) {
    const size_t sizes[] = { 100, many() };
    for (size_t s = 0; s < LENGTH(sizes); s++) {
        sample keys = uints(sizes[s], 1 << 24);
        sample equivalent = sample_of(OC_FLOAT, keys.n, 0, RANDOM);
        float scale = 0.3F;
        for (size_t i = 0; i < keys.n; i++) {
            volatile float product = (float)bits_at(keys, i) * scale;
            ((float *)equivalent.host)[i] = fabsf(product - 1234567.1F);
        }
        check_order(keys, &(oc_order){ .key = OC_EXPR("fabs(x * scale - 1234567.1f)", scale), .key_type = OC_FLOAT },
                    equivalent);
    }
}

AlgoTest(algo_sort, by_a_range_of_bits) {
    static const unsigned ranges[][2] = { { 0, 1 }, { 3, 13 }, { 5, 22 }, { 20, 0 } };
    for (size_t r = 0; r < 2 * LENGTH(ranges); r++) {
        unsigned first = ranges[r / 2][0];
        unsigned bits = ranges[r / 2][1];
        sample keys = uints(r % 2 ? many() : 100, 0);
        sample equivalent = uints(keys.n, 0);
        for (size_t i = 0; i < keys.n; i++)
            set_bits(equivalent, i, bits_at(keys, i) >> first & ((1U << (bits ? bits : 31)) - 1));
        check_order(keys, &(oc_order){ .first_bit = first, .bits = bits }, equivalent);
    }
}

AlgoTest(algo_sort, nan_comes_last_in_either_direction) {
    static const float odd[] = { NAN, -NAN, INFINITY, -INFINITY, 0.0F, -0.0F, 1e-45F, -1e-45F };
    for (int turn = 0; turn < 4; turn++) {
        sample keys = sample_of(OC_FLOAT, turn / 2 ? many() : 50, 0, RANDOM);
        float *key = keys.host;
        size_t numbers = keys.n;
        for (size_t i = 0; i < keys.n; i += 2) numbers -= !!isnan(key[i] = odd[next_random() % LENGTH(odd)]);
        upload(keys);
        assert_done(oc_sort(keys.buffer, &(oc_order){ .descending = turn % 2 }));
        permute(keys, sorting_order(keys, turn % 2));
        const float *sorted = contents_of(keys.buffer);
        cr_assert_arr_eq(sorted, key, numbers * sizeof *key);
        for (size_t i = numbers; i < keys.n; i++) cr_assert(isnan(sorted[i]));
    }
}

AlgoTest(algo_sort, argsort_and_nth_element) {
    for (const size_t *n = awkward_sizes(); *n != SIZE_MAX; n++) {
        sample keys = sample_of(OC_SHORT, *n, 0, RANDOM);
        sample indices = sample_of(OC_LONG, *n, 0, RANDOM);
        assert_done(oc_argsort(keys.buffer, indices.buffer, &(oc_order){ .descending = true }));
        const uint32_t *order = sorting_order(keys, true);
        for (size_t i = 0; i < *n; i++) set_bits(indices, i, order[i]);
        assert_as_host(indices);
        assert_as_host(keys);
        if (!*n) continue;

        size_t nth = next_random() % *n;
        assert_done(oc_nth_element(keys.buffer, nth, NULL));
        sample got = sample_of(OC_SHORT, *n, 0, RANDOM);
        assert_ok(oc_read(keys.buffer, got.host));
        permute(keys, sorting_order(keys, false));
        cr_assert_eq(value_at(got, nth), value_at(keys, nth));
        for (size_t i = 0; i < *n; i++)
            if (i < nth ? value_at(got, i) > value_at(got, nth) : value_at(got, i) < value_at(got, nth))
                cr_assert_fail("at %zu", i);
        permute(got, sorting_order(got, false));
        cr_assert_arr_eq(got.host, keys.host, *n * sizeof(short));
        forget_samples();
    }
}

AlgoTest(algo_sort, segments) {
    const size_t counts[] = { 0, 1, 40, many() };
    for (size_t c = 0; c < LENGTH(counts); c++) {
        sample keys = uints(many(), 500);
        sample values = uints(keys.n, 0);
        sample starts = uints(counts[c], (uint32_t)keys.n + 2);
        permute(starts, sorting_order(starts, false));
        upload(starts);
        assert_done(oc_segmented_sort(keys.buffer, values.buffer, starts.buffer, NULL));
        sample equivalent = sample_of(OC_ULONG, keys.n, 0, RANDOM);
        for (size_t i = 0, segment = 0; i < keys.n; i++) {
            while (segment < starts.n && bits_at(starts, segment) <= i) segment++;
            set_bits(equivalent, i, segment << 32 | bits_at(keys, i));
        }
        const uint32_t *order = sorting_order(equivalent, false);
        permute(keys, order);
        permute(values, order);
        assert_as_host(keys);
        assert_as_host(values);
    }
}

AlgoTest(algo_sort, a_comparison_that_is_no_order_stays_in_bounds) {
    sample keys = uints(many(), 1000);
    assert_done(oc_sort(keys.buffer, &(oc_order){ .less.text = "(a * 7 + b) % 3" }));
    assert_ok(oc_read(keys.buffer, keys.host));
    assert_as_host(keys);
    for (size_t i = 0; i < keys.n; i++)
        if (bits_at(keys, i) >= 1000) cr_assert_fail("element %zu is not from the input", i);
}

PortableTest(algo_sort, scratch_is_small_and_is_used_again) {
    if (size_of_tests() == SMALL) cr_skip_test("it needs millions of elements");
    /* Just past a size of the pool's. In small tiles, the bytes need several launches for their one pass. */
    static const oc_type types[] = { OC_UCHAR, OC_UINT };
    for (size_t t = 0; t < LENGTH(types); t++) {
        oc_buffer *keys = buffer_of(types[t], (8 << 20) / oc_type_size(types[t]) + 1, NULL);
        uint64_t sums[2];
        bool is_sorted = false;
        oc_generate(keys, "i * 2654435761U >> 7");
        assert_done(oc_transform_reduce(keys, "(ulong)x * x", OC_SUM, &sums[0]));
        oc_env_trim(env);
        oc_env_set_budget(env, oc_env_memory(env).used + oc_buffer_bytes(keys) * 115 / 100 + (1 << 20));
        assert_done(oc_sort(keys, NULL));
        oc_memory_usage first = oc_env_memory(env);
        assert_done(oc_sort(keys, NULL));
        cr_assert(oc_env_memory(env).pooled == first.pooled && oc_env_memory(env).used == first.used);
        cr_assert(first.pooled >= oc_buffer_bytes(keys));
        oc_env_set_budget(env, 0);
        oc_is_sorted(keys, &is_sorted, NULL);
        assert_done(oc_transform_reduce(keys, "(ulong)x * x", OC_SUM, &sums[1]));
        cr_assert(is_sorted && sums[0] == sums[1]);
    }
}

AlgoTest(algo_sort, the_top_bits_of_reals_and_starts_past_the_end) {
    oc_buffer *bits = BUFFER(OC_UINT, uint32_t, 0xFFC00000, 0x3F810000, 0x3F80FFFF, 0x3F800000);
    assert_done(oc_sort(oc_strided(bits, OC_FLOAT, 0, 0), &(oc_order){ .first_bit = 16 }));
    assert_holds(bits, uint32_t, 0x3F80FFFF, 0x3F800000, 0x3F810000, 0xFFC00000);
    oc_buffer *keys = BUFFER(OC_INT, int, 4, 3, 2, 1);
    assert_done(oc_segmented_sort(keys, NULL, BUFFER(OC_LONG, int64_t, 2, INT64_C(1) << 32), NULL));
    assert_holds(keys, int, 3, 4, 1, 2);
}
