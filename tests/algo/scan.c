/* Scans and selections. */
#include "algo/support.h"

PortableTest(algo_scan, exclusive_in_place) {
    oc_buffer *digits = BUFFER(OC_UINT, uint32_t, 3, 1, 4, 1, 5, 9, 2, 6);
    assert_done(oc_exclusive_scan(0, digits, OC_SUM, digits));
    assert_holds(digits, uint32_t, 0, 3, 4, 8, 9, 14, 23, 25);

    sample in = uints(size_of_tests() == SMALL ? many() : 16 * many(), 0);
    assert_done(oc_exclusive_scan(0, in.buffer, OC_SUM, in.buffer));
    uint64_t sum = 0;
    for (size_t i = 0; i < in.n; i++) {
        uint64_t x = bits_at(in, i);
        set_bits(in, i, sum);
        sum += x;
    }
    assert_as_host(in);
}

/* Keys in runs of about that length. */
static sample runs_of(size_t n, size_t length) {
    sample keys = sample_of(OC_USHORT, n, 0, RANDOM);
    for (size_t i = 1; i < n; i++)
        if (next_random() % length) set_bits(keys, i, bits_at(keys, i - 1));
    upload(keys);
    return keys;
}

static void for_all_runs(void (*check)(sample keys)) {
    static const size_t lengths[] = { 1, 3, 700, 100000 };
    size_t turn = 0;
    for (const size_t *n = awkward_sizes(); *n != SIZE_MAX; n++, turn++) {
        for (size_t i = 0; i < LENGTH(lengths); i++) {
            if (*n == many() || i == turn % LENGTH(lengths)) check(runs_of(*n, lengths[i]));
            forget_samples();
        }
    }
}

static bool is_head(sample keys, size_t i) {
    return i == 0 || bits_at(keys, i) != bits_at(keys, i - 1);
}

static void check_by_key(sample keys) {
    sample values = uints(keys.n, 1000);
    sample inclusive = uints(keys.n, 0);
    sample totals = uints(keys.n, 0);
    sample run_keys = sample_of(keys.type, keys.n, 0, RANDOM);
    size_t count = SIZE_MAX;
    oc_inclusive_scan_by_key(keys.buffer, values.buffer, OC_SUM, inclusive.buffer);
    oc_reduce_by_key(keys.buffer, values.buffer, OC_SUM, run_keys.buffer, totals.buffer, &count);
    assert_done(oc_exclusive_scan_by_key(10, keys.buffer, values.buffer, OC_SUM, values.buffer));
    size_t runs = 0;
    uint64_t sum = 0;
    for (size_t i = 0; i < keys.n; i++) {
        if (is_head(keys, i)) sum = 0, set_bits(run_keys, runs++, bits_at(keys, i));
        uint64_t value = bits_at(values, i);
        set_bits(values, i, 10 + sum);
        set_bits(inclusive, i, sum += value);
        set_bits(totals, runs - 1, sum);
    }
    cr_assert_eq(count, runs);
    const sample outputs[] = { values, inclusive, totals, run_keys };
    for (size_t i = 0; i < LENGTH(outputs); i++) assert_as_host(outputs[i]);
}

PortableTest(algo_scan, by_key) {
    for_all_runs(check_by_key);
}

static void check_unique(sample keys) {
    sample by_tens = sample_of(keys.type, keys.n, 0, RANDOM);
    uint32_t counts[2];
    oc_unique_by(keys.buffer, "a / 10 >= b / 10", by_tens.buffer, &counts[1]);
    assert_done(oc_unique(keys.buffer, keys.buffer, &counts[0]));
    uint32_t kept[2] = { 0 };
    for (uint64_t i = 0, before = 0; i < keys.n; i++) {
        uint64_t x = bits_at(keys, i);
        if (i == 0 || x != before) set_bits(keys, kept[0]++, x);
        if (i == 0 || before / 10 < x / 10) set_bits(by_tens, kept[1]++, x);
        before = x;
    }
    cr_assert_arr_eq(counts, kept, sizeof kept);
    assert_as_host(keys);
    assert_as_host(by_tens);
}

AlgoTest(algo_scan, unique) {
    for_all_runs(check_unique);
}

PortableTest(algo_scan, partition_and_remove_if) {
    for (const size_t *n = awkward_sizes(); *n != SIZE_MAX; n++) {
        sample in = uints(*n, 0);
        sample rest = uints(*n, 0);
        uint32_t limit = *n % 3 ? (uint32_t)next_random() : *n % 2 ? 0 : UINT32_MAX;
        size_t counts[2];
        oc_remove_if(in.buffer, OC_EXPR("x < limit", limit), rest.buffer, &counts[1]);
        assert_done(oc_partition(in.buffer, OC_EXPR("x < limit", limit), in.buffer, &counts[0]));
        size_t kept[2] = { 0 };
        for (size_t i = 0; i < *n; i++) {
            bool is_rest = bits_at(in, i) >= limit;
            set_bits(is_rest ? rest : in, kept[is_rest]++, bits_at(in, i));
        }
        for (size_t i = 0; i < kept[1]; i++) set_bits(in, kept[0] + i, bits_at(rest, i));
        cr_assert_arr_eq(counts, kept, sizeof kept);
        assert_as_host(in);
        assert_as_host(rest);
        forget_samples();
    }
}

PortableTest(algo_scan, a_count_on_the_device_feeds_the_next_calls) {
    for (uint32_t limit = 0; limit <= 1000; limit += 250) {
        sample in = uints(many(), 1000);
        oc_buffer *count = buffer_of(OC_UINT, 1, NULL);
        oc_view kept = oc_first(in.buffer, count);
        uint64_t sum = 0;
        oc_copy_if(in.buffer, OC_EXPR("x < limit", limit), in.buffer, count);
        oc_sort(kept, NULL);
        oc_unique(kept, in.buffer, count);
        oc_inclusive_scan(kept, OC_MAX, kept);
        assert_done(oc_reduce(kept, OC_SUM, &sum));

        bool seen[1000] = { false };
        uint32_t distinct = 0;
        for (size_t i = 0; i < in.n; i++) seen[bits_at(in, i)] = true;
        for (uint32_t x = 0; x < limit; x++) distinct += seen[x], sum -= seen[x] ? x : 0;
        cr_assert_eq(sum, 0);
        assert_holds(count, uint32_t, distinct);
    }
}
