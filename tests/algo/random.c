#include "algo/support.h"

#include <Random123/philox.h>

#include <math.h>

static uint32_t word_of(uint64_t seed, size_t i) {
    philox4x32_ctr_t counter = { { (uint32_t)(i / 4), 0, 0, 0 } };
    return philox4x32(counter, ((philox4x32_key_t){ { (uint32_t)seed, (uint32_t)(seed >> 32) } })).v[i % 4];
}

static const uint64_t seed = 0x123456789ABCDEFU;

PortableTest(algo_random, uniform_numbers_are_philox_on_the_host) {
    sample words = uints(many(), 0);
    sample reals = sample_of(OC_FLOAT, many(), 1, RANDOM);
    oc_random_uniform(words.buffer, seed, 0, UINT32_MAX);
    assert_done(oc_random_uniform(reals.buffer, seed, 0, 1));
    for (size_t i = 0; i < words.n; i++) {
        set_bits(words, i, word_of(seed, i));
        ((float *)reals.host)[i] = (float)(word_of(seed, i) >> 8) * 0x1p-24F;
    }
    assert_as_host(words);
    assert_as_host(reals);
}

AlgoTest(algo_random, bounds_hold_in_every_lane) {
    oc_buffer *dice = buffer_of(OC_CHAR2, many(), NULL);
    oc_buffer *points = buffer_of(OC_PACKED_FLOAT3, many(), NULL);
    oc_random_uniform(dice, 1, -2, 3);
    assert_done(oc_random_uniform(points, 1, 0x1p23, 0x1p23 + 2));
    double counts[6] = { 0 };
    const int8_t *faces = contents_of(dice);
    for (size_t i = 0; i < 2 * many(); i++) {
        if (faces[i] < -2 || faces[i] > 3) cr_assert_fail("%d", faces[i]);
        counts[faces[i] + 2]++;
    }
    for (size_t i = 0; i < LENGTH(counts); i++)
        cr_assert_float_eq(counts[i], (double)many() / 3, 4 * sqrt((double)many() / 3));
    const float *coordinates = contents_of(points);
    for (size_t i = 0; i < 3 * many(); i++)
        if (coordinates[i] != 0x1p23F && coordinates[i] != 0x1p23F + 1) cr_assert_fail("%.9g", coordinates[i]);
}

static uint64_t hash_of(const void *bytes, size_t length) {
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U + 1;
    return hash;
}

static double box_muller(double u, double turn, size_t i) {
    return sqrt(-2 * log(u)) * (i % 2 ? sin : cos)(2 * M_PI * turn);
}

/* The hashes pin the bits, which every device must give; the formulas show that they are the right ones. */
AlgoTest(algo_random, normal_floats) {
    size_t n = size_of_tests() == SMALL ? 600 : 60000;
    oc_buffer *out = buffer_of(OC_FLOAT, n, NULL);
    assert_done(oc_random_normal(out, seed, 0, 1));
    const float *normal = contents_of(out);
    for (size_t i = 0; i < n; i++) {
        double u = (float)(word_of(seed, i & ~1U) | 1) * 0x1p-32;
        double expected = box_muller(u, (word_of(seed, i | 1) >> 8) * 0x1p-24, i);
        if (!(fabs(normal[i] - expected) < 2e-6)) cr_assert_fail("%.9g, not %.9g, at %zu", normal[i], expected, i);
    }
    cr_assert_eq(hash_of(normal, n * sizeof *normal), n == 600 ? 0x1550553cc383613dU : 0x202f17d611ba239cU, "%#lx",
                 hash_of(normal, n * sizeof *normal));
}

AlgoTest(algo_random, normal_doubles) {
    if (!oc_env_device(env)->fp64) cr_skip_test("the device has no doubles");
    size_t n = size_of_tests() == SMALL ? 600 : 60000;
    sample uniform = sample_of(OC_DOUBLE, n, 0, RANDOM);
    oc_buffer *out = buffer_of(OC_DOUBLE, n, NULL);
    oc_random_uniform(uniform.buffer, seed, 0, 1);
    assert_done(oc_random_normal(out, seed, 10, 2));
    assert_ok(oc_read(uniform.buffer, uniform.host));
    const double *u = uniform.host;
    const double *normal = contents_of(out);
    for (size_t i = 0; i < n; i++) {
        double expected = 10 + 2 * box_muller(1 - u[i & ~1U], u[i | 1], i);
        if (!(fabs(normal[i] - expected) < 2e-14) || (uint32_t)(u[i] * 0x1p32) != word_of(seed, i))
            cr_assert_fail("%.17g, not %.17g, at %zu", normal[i], expected, i);
    }
    cr_assert_eq(hash_of(normal, n * sizeof *normal), n == 600 ? 0x68eb4ed8b4ea233bU : 0x96b9a12b01ac9586U, "%#lx",
                 hash_of(normal, n * sizeof *normal));
}

AlgoTest(algo_random, kernels_and_expressions_draw_the_same_numbers) {
    static const char source[] = "#include \"ocius/random.h\"\n"
                                 "kernel void k(global float4 *out, ulong seed) {\n"
                                 "    out[get_global_id(0)] = oc_normal4(seed, get_global_id(0));\n"
                                 "}";
    oc_kernel *kernel =
        oc_kernel_create(env, &(oc_kernel_desc){ .source = source, .headers = oc_random_header(), .header_count = 1 });
    oc_buffer *outs[3];
    for (size_t i = 0; i < LENGTH(outs); i++) outs[i] = buffer_of(OC_FLOAT4, 64, NULL);
    oc_launch(kernel, oc_range1(64), outs[0], seed);
    oc_generate(outs[1], OC_EXPR("oc_normal4(seed, i)", seed));
    assert_done(oc_random_normal(outs[2], seed, 0, 1));
    float first[256];
    assert_ok(oc_read(outs[0], first));
    cr_assert(first[0] != 0);
    cr_assert_arr_eq(contents_of(outs[1]), first, sizeof first);
    cr_assert_arr_eq(contents_of(outs[2]), first, sizeof first);
}

AlgoTest(algo_random, a_shuffle_is_a_permutation) {
    for (const size_t *n = awkward_sizes(); *n != SIZE_MAX; n++) {
        sample out = uints(*n, 0);
        oc_iota(out.buffer, 0, 1);
        assert_done(oc_shuffle(out.buffer, *n, out.buffer));
        assert_ok(oc_read(out.buffer, out.host));
        size_t unmoved = 0;
        for (size_t i = 0; i < *n; i++) unmoved += bits_at(out, i) == i;
        cr_assert(unmoved < 8);
        permute(out, sorting_order(out, false));
        for (size_t i = 0; i < *n; i++)
            if (bits_at(out, i) != i) cr_assert_fail("%zu is missing among %zu", i, *n);
        forget_samples();
    }
}

AlgoTest(algo_random, every_order_of_four_is_as_likely) {
    if (size_of_tests() == SMALL) cr_skip_test("it needs thousands of launches");
    enum {
        SHUFFLES = 4800
    };
    oc_buffer *out = buffer_of(OC_UINT, (size_t)4 * SHUFFLES, NULL);
    for (size_t i = 0; i < SHUFFLES; i++) oc_shuffle(oc_counting(env, 4), i, oc_strided(out, OC_UINT, 0, 16 * i));
    double counts[256] = { 0 };
    const uint32_t *orders = contents_of(out);
    for (const uint32_t *order = orders; order < orders + (size_t)4 * SHUFFLES; order += 4)
        counts[order[0] + 4 * order[1] + 16 * order[2] + 64 * order[3]]++;
    double chi_squared = 0;
    int seen = 0;
    for (size_t i = 0; i < LENGTH(counts); i++)
        if (counts[i]) seen++, chi_squared += pow(counts[i] - SHUFFLES / 24.0, 2) / (SHUFFLES / 24.0);
    cr_assert_eq(seen, 24);
    cr_assert_lt(chi_squared, 50, "%g with 23 degrees of freedom", chi_squared);
}
