#include "algo/support.h"

#include <math.h>

static size_t builds(void) {
    return oc_env_cache_stats(env).builds;
}

PortableTest(algo_map, a_parallel_block_compiles_once) {
    size_t first_builds = 0;
    for (const size_t *n = awkward_sizes(); *n != SIZE_MAX; n++) {
        sample xs = sample_of(OC_FLOAT, *n, *n % 5, RANDOM);
        sample ys = sample_of(OC_FLOAT, *n, *n % 3, RANDOM);
        oc_buffer *x = xs.buffer;
        oc_buffer *y = ys.buffer;
        float a = (float)(*n % 100);
        assert_done(OC_PARALLEL(env, *n, (x, y, a), { y[i] = a * x[i] + y[i]; }));
        for (size_t i = 0; i < *n; i++) ((float *)ys.host)[i] += a * ((float *)xs.host)[i];
        assert_as_host(ys);
        if (!first_builds) first_builds = builds();
        cr_assert_eq(builds(), first_builds);
        forget_samples();
    }
}

AlgoTest(algo_map, a_block_takes_the_types_of_its_variables) {
    oc_buffer *out = buffer_of(OC_LONG, 7, NULL);
    oc_buffer *points = BUFFER(OC_PACKED_FLOAT3, float, 1, 2, 3, 4, 5, 6);
    oc_buffer *same = out;
    int8_t tiny = -3;
    uint16_t small = 65535;
    uint64_t large = UINT64_C(1) << 40;
    bool flag = true;
    oc_arg wind = oc_float3(1, 2, 3);
    assert_done(OC_PARALLEL(env, 2, (out, same, points, tiny, small, large, flag, wind), {
        if (i) return;
        long sizes = sizeof tiny, other = sizeof small;
        out[0] = tiny, out[1] = small, out[2] = large, out[3] = flag;
        out[4] = sizes * 10 + other;
        out[5] = dot(vload3(1, points), wind);
        out[6] = same[0];
    }));
    assert_holds(out, int64_t, -3, 65535, INT64_C(1) << 40, 1, 12, 32, -3);
}

AlgoTest(algo_map, for_each_changes_elements_and_has_effects) {
    sample in = uints(many(), 1000);
    oc_buffer *visits = buffer_of(OC_UINT, 1, NULL);
    assert_done(oc_for_each(in.buffer, OC_EXPR("x += i; atomic_inc(visits); if (x >= i) return; x = 0;", visits)));
    assert_done(oc_for_each(oc_counting(env, 5), OC_EXPR("atomic_add(visits, x)", visits)));
    for (size_t i = 0; i < in.n; i++) ((uint32_t *)in.host)[i] += (uint32_t)i;
    assert_as_host(in);
    assert_holds(visits, uint32_t, (uint32_t)many() + 10);
}

AlgoTest(algo_map, fill_iota_and_generate) {
    sample out = sample_of(OC_SHORT, many(), 1, RANDOM);
    assert_done(oc_fill_view(out.buffer, -7));
    for (size_t i = 0; i < out.n; i++) set_bits(out, i, (uint64_t)-7);
    assert_as_host(out);
    assert_done(oc_iota(oc_first(out.buffer, 500), 100, -3));
    for (size_t i = 0; i < 500; i++) set_bits(out, i, 100 - 3 * i);
    assert_as_host(out);
    int step = 7;
    assert_done(oc_generate(out.buffer, OC_EXPR("i * step % 1000", step)));
    for (size_t i = 0; i < out.n; i++) set_bits(out, i, i * 7 % 1000);
    assert_as_host(out);

    oc_buffer *vectors = buffer_of(OC_FLOAT2, 3, NULL);
    assert_done(oc_iota(vectors, oc_float2(1, 10), 0.5));
    assert_holds(vectors, float, 1, 10, 1.5F, 10.5F, 2, 11);
}

AlgoTest(algo_map, conversion_saturates_reals_and_wraps_integers) {
    oc_buffer *bytes = buffer_of(OC_UCHAR, 6, NULL);
    assert_done(oc_convert(BUFFER(OC_FLOAT, float, 1.9F, -5, 300, NAN, INFINITY, 255), bytes));
    assert_holds(bytes, uint8_t, 1, 0, 255, 0, 255, 255);
    assert_done(oc_convert(oc_strided(BUFFER(OC_INT, int, 257, -1, 2, 3, 4, 5), OC_INT2, 0, 0),
                           oc_strided(bytes, OC_UCHAR2, 0, 0)));
    assert_holds(bytes, uint8_t, 1, 255, 2, 3, 4, 5);
}

PortableTest(algo_map, gather_and_scatter_ignore_indices_out_of_range) {
    sample in = uints(many(), 0);
    sample places = sample_of(OC_INT, in.n, 1, RANDOM);
    const uint32_t *order = sorting_order(in, false);
    for (size_t i = 0; i < in.n; i++) set_bits(places, i, i % 50 == 0 ? (uint64_t)-1 : i % 50 == 1 ? in.n : order[i]);
    upload(places);
    sample gathered = uints(in.n, 0);
    sample scattered = uints(in.n, 0);
    sample chosen = uints(in.n, 0);
    oc_gather(in.buffer, places.buffer, gathered.buffer);
    oc_scatter(in.buffer, places.buffer, scattered.buffer);
    assert_done(oc_scatter_if(in.buffer, places.buffer, "x % 2", chosen.buffer));
    for (size_t i = 0; i < in.n; i++) {
        uint64_t place = bits_at(places, i);
        set_bits(gathered, i, place < in.n ? bits_at(in, place) : 0);
        if (place < in.n) set_bits(scattered, place, bits_at(in, i));
        if (place < in.n && bits_at(in, i) % 2) set_bits(chosen, place, bits_at(in, i));
    }
    assert_as_host(gathered);
    assert_as_host(scattered);
    assert_as_host(chosen);
}

AlgoTest(algo_map, replace) {
    sample in = uints(many(), 10);
    oc_replace(in.buffer, 3, 30);
    assert_done(oc_replace_if(in.buffer, "x < 2", 99));
    for (size_t i = 0; i < in.n; i++)
        set_bits(in, i, bits_at(in, i) == 3 ? 30 : bits_at(in, i) < 2 ? 99 : bits_at(in, i));
    assert_as_host(in);
}

AlgoTest(algo_map, reverse_rotate_and_differences_work_in_place) {
    for (const size_t *n = awkward_sizes(); *n != SIZE_MAX; n++) {
        sample in = uints(*n, 0);
        size_t shift = next_random() % (2 * *n + 1);
        oc_reverse(in.buffer, in.buffer);
        oc_rotate(in.buffer, shift, in.buffer);
        assert_done(oc_adjacent_difference(in.buffer, "a - b", in.buffer));
        uint32_t *order = zeroed(*n, sizeof *order);
        for (size_t i = 0; i < *n; i++) order[i] = (uint32_t)(*n - 1 - (i + shift) % *n);
        permute(in, order);
        for (size_t i = *n; i-- > 1;) set_bits(in, i, bits_at(in, i) - bits_at(in, i - 1));
        assert_as_host(in);
        forget_samples();
    }
}
