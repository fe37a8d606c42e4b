/* Each core beside a plain loop, over types, sizes, offsets and distributions. */
#include "algo/support.h"

/* Each type and alignment is another build, so a usual run shares the types out among the styles. */
static bool is_tested(size_t index) {
    oc_tuning tuning = oc_tuning_get(env);
    if (size_of_tests() == LARGE) return !tuning.hostile || index < 3;
    if (tuning.hostile || size_of_tests() == SMALL) return index == 0;
    return (tuning.style == OC_STYLE_PORTABLE) == (index % 2 == 1) || index == 0;
}

static void for_all_inputs(void (*check)(sample in)) {
    static const oc_type types[] = { OC_UINT, OC_CHAR,  OC_DOUBLE, OC_FLOAT, OC_UCHAR,
                                     OC_LONG, OC_SHORT, OC_USHORT, OC_ULONG, OC_INT };
    unsigned turn = 0;
    for (size_t t = 0; t < LENGTH(types); t++) {
        if (!is_tested(t) || (types[t] == OC_DOUBLE && !oc_env_device(env)->fp64)) continue;
        for (const size_t *n = awkward_sizes(); *n != SIZE_MAX; n++) {
            for (unsigned spread = 0; spread < DISTRIBUTIONS; spread++) {
                if (*n != many() && spread != turn % DISTRIBUTIONS) continue;
                bool is_aligned = size_of_tests() == LARGE ? (turn / 4 + spread) % 2 : t % 3 == 0;
                check(sample_of(types[t], *n, is_aligned ? 16 : 1 + 2 * (turn % 2), (distribution)spread));
                forget_samples();
            }
            turn++;
        }
    }
}

static sample like(sample in) {
    return sample_of(in.type, in.n, in.offset, RANDOM);
}

static void check_transform(sample in) {
    sample out = like(in);
    assert_done(oc_transform(in.buffer, "x / 4 * 2 + (i % 2 ? 1 : 0)", out.buffer));
    for (size_t i = 0; i < in.n; i++) {
        long double x = value_at(in, i);
        if (in.type == OC_FLOAT) ((float *)out.host)[i] = (float)(x / 2 + i % 2);
        if (in.type == OC_DOUBLE) ((double *)out.host)[i] = (double)(x / 2 + i % 2);
        if (in.type < OC_FLOAT) set_bits(out, i, (uint64_t)(int64_t)(x / 4) * 2 + i % 2);
    }
    assert_as_host(out);
}

PortableTest(algo_cores, transform) {
    for_all_inputs(check_transform);
}

/* NVIDIA 580 has got these wrong. */
AlgoTest(algo_cores, signed_bytes_keep_their_sign_in_vectors) {
    sample in = sample_of(OC_CHAR, 4 * many(), 0, RANDOM);
    oc_view pairs = oc_strided(in.buffer, OC_CHAR2, 0, 0);
    assert_done(oc_transform(pairs, "(char2)(x.x / 4, (char)(x.y + 3) >> 2)", pairs));
    int8_t *x = in.host;
    for (size_t i = 0; i < in.n; i++) x[i] = (int8_t)(i % 2 ? (int8_t)(x[i] + 3) >> 2 : x[i] / 4);
    assert_as_host(in);
}

static void check_reduce(sample in) {
    sample result = sample_of(in.type, 1, 0, RANDOM);
    assert_done(oc_reduce(in.buffer, OC_SUM, result.buffer));
    uint64_t sum = 0;
    for (size_t i = 0; i < in.n; i++) sum += bits_at(in, i);
    set_bits(result, 0, sum);
    assert_as_host(result);
}

CoreTest(algo_cores, reduce) {
    for_all_inputs(check_reduce);
}

static void check_scan(sample in) {
    bool is_exclusive = oc_type_size(in.type) % 8 > 1;
    sample out = like(in);
    assert_done(is_exclusive ? oc_exclusive_scan(5, in.buffer, OC_SUM, out.buffer)
                             : oc_inclusive_scan(in.buffer, OC_SUM, out.buffer));
    uint64_t sum = is_exclusive ? 5 : 0;
    for (size_t i = 0; i < in.n; i++) {
        set_bits(out, i, is_exclusive ? sum : sum + bits_at(in, i));
        sum += bits_at(in, i);
    }
    assert_as_host(out);
}

CoreTest(algo_cores, scan) {
    for_all_inputs(check_scan);
}

static void check_copy_if(sample in) {
    sample out = like(in);
    size_t count = SIZE_MAX;
    assert_done(oc_copy_if(in.buffer, "(long)x % 3 != 0", out.buffer, &count));
    size_t kept = 0;
    for (size_t i = 0; i < in.n; i++)
        if ((int64_t)bits_at(in, i) % 3) set_bits(out, kept++, bits_at(in, i));
    cr_assert_eq(count, kept);
    assert_as_host(out);
}

CoreTest(algo_cores, copy_if) {
    for_all_inputs(check_copy_if);
}

static void spread_reals(sample in) {
    for (size_t i = 0; i < in.n && in.type >= OC_FLOAT; i++) {
        double scale = next_random() % 2 ? 1 : (double)(next_random() % 1000000) / 777;
        if (in.type == OC_FLOAT)
            ((float *)in.host)[i] *= (float)scale;
        else
            ((double *)in.host)[i] *= scale;
    }
    upload(in);
}

static void check_sort(sample keys) {
    bool descending = keys.type == OC_FLOAT || keys.type == OC_CHAR || keys.type == OC_ULONG;
    spread_reals(keys);
    assert_done(oc_sort(keys.buffer, &(oc_order){ .descending = descending }));
    permute(keys, sorting_order(keys, descending));
    assert_as_host(keys);
}

CoreTest(algo_cores, sort) {
    for_all_inputs(check_sort);
}

static void check_sort_by_key(sample keys) {
    /* The other widths differ only in the number of passes. */
    if (size_of_tests() != LARGE && keys.type != OC_UINT && keys.type != OC_DOUBLE && keys.type != OC_CHAR) return;
    bool descending = keys.type == OC_DOUBLE || keys.type == OC_SHORT;
    sample values = sample_of(keys.type == OC_CHAR ? OC_LONG : OC_UINT, keys.n, keys.offset, RANDOM);
    assert_done(oc_sort_by_key(keys.buffer, values.buffer, &(oc_order){ .descending = descending }));
    const uint32_t *order = sorting_order(keys, descending);
    permute(keys, order);
    permute(values, order);
    assert_as_host(keys);
    assert_as_host(values);
}

CoreTest(algo_cores, sort_by_key) {
    for_all_inputs(check_sort_by_key);
}

/* Maps x to x * s0 + s1. Composing them is associative, and does not commute. */
#define COMPOSE "(uint2)(a.x * b.x, a.y * b.x + b.y)"

CoreTest(algo_cores, operators_that_do_not_commute) {
    for (const size_t *n = awkward_sizes(); *n != SIZE_MAX; n++) {
        sample maps = uints(2 * *n, 0);
        uint32_t *map = maps.host;
        for (size_t i = 0; i < *n; i++) map[2 * i] |= 1;
        upload(maps);
        oc_view pairs = oc_strided(maps.buffer, OC_UINT2, 0, 0);
        uint32_t total[2] = { 9, 9 };
        oc_reduce(pairs, COMPOSE, oc_host(OC_UINT2, total, 1));
        assert_done(oc_inclusive_scan(pairs, COMPOSE, pairs));
        for (size_t i = 2; i < 2 * *n; i += 2) {
            map[i + 1] += map[i - 1] * map[i];
            map[i] *= map[i - 2];
        }
        assert_as_host(maps);
        cr_assert(*n ? memcmp(total, map + 2 * *n - 2, sizeof total) == 0 : !total[0] && !total[1], "%zu elements", *n);
        forget_samples();
    }
}
