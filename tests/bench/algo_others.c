/* The algorithms that are built on the cores, each beside the time that it takes to move its inputs and outputs once.
 */
#include "algo.h"

typedef struct vertex {
    float position[3];
    float rest[5];
} vertex;

static struct {
    size_t n;
    oc_buffer *noise, *sorted, *runs, *indices, *x, *y, *bytes, *vertices;
    oc_buffer *out, *twice, *counts, *starts, *result;
    oc_flat_set *set;
} in;

static oc_future saxpy(void) {
    oc_buffer *x = in.x;
    oc_buffer *y = in.y;
    float a = 1e-6F;
    return OC_PARALLEL(algo_env(), in.n, (x, y, a), { y[i] = a * x[i] + y[i]; });
}

static oc_future refill_set(void) {
    oc_flat_set_destroy(in.set);
    in.set = oc_flat_set_create(algo_env(), &(oc_flat_set_desc){ OC_UINT, .capacity = in.n });
    return oc_flat_set_insert(in.set, in.noise);
}

#define POSITIONS oc_strided(in.vertices, OC_PACKED_FLOAT3, sizeof(vertex), 0)
#define FLOATS(buffer) oc_strided(buffer, OC_FLOAT, 0, 0)

/* The name, the bytes for each of n, and the call. `in.out` starts as a copy of the noise. */
/* clang-format off */
#define CASES(each) \
    each(parallel, 12, saxpy()) \
    each(fused, 8, oc_transform_reduce(oc_zip(in.x, in.y), "fabs(x.s0 - x.s1)", OC_SUM, FLOATS(in.result))) \
    each(dot, 8, oc_dot(in.x, in.y, FLOATS(in.result))) \
    each(in_order, 4, oc_reduce(in.noise, "b ? b : a", in.result)) \
    each(sum_bytes, 1, oc_reduce(in.bytes, OC_SUM, in.result)) \
    each(min, 4, oc_min(in.x, FLOATS(in.result))) \
    each(min_position, 4, oc_min_position(in.x, in.result, NULL)) \
    each(bounds, 8, oc_bounds(POSITIONS, oc_strided(in.result, OC_FLOAT3, 0, 0))) \
    each(find_if, 4, oc_find_if(in.x, "x > 100", in.result)) \
    each(equal, 8, oc_equal(in.noise, in.out, in.result)) \
    each(histogram, 4, oc_histogram(in.x, -4, 4, in.counts)) \
    each(whole_bins, 4, oc_histogram(in.noise, 0, 0x1p32, in.counts)) \
    each(fill, 4, oc_fill_view(in.out, 7)) \
    each(reverse, 8, oc_reverse(in.noise, in.out)) \
    each(gather, 12, oc_gather(in.noise, in.indices, in.out)) \
    each(difference, 8, oc_adjacent_difference(in.noise, "a - b", in.out)) \
    each(uniform, 4, oc_random_uniform(FLOATS(in.out), 1, 0, 1)) \
    each(normal, 4, oc_random_normal(FLOATS(in.out), 1, 0, 1)) \
    each(shuffle, 8, oc_shuffle(in.noise, 1, in.out)) \
    each(scan_by_key, 12, oc_inclusive_scan_by_key(in.runs, in.noise, OC_SUM, in.out)) \
    each(by_key, 9, oc_reduce_by_key(in.runs, in.noise, OC_SUM, in.twice, in.out, in.result)) \
    each(partition, 8, oc_partition(in.noise, "x & 1", in.out, in.result)) \
    each(unique, 4.5, oc_unique(in.runs, in.out, in.result)) \
    each(argsort, 8, oc_argsort(in.noise, in.out, NULL)) \
    each(comparison, 8, oc_sort(in.out, &(oc_order){ .less.text = "a < b" })) \
    each(segmented, 8, oc_segmented_sort(in.out, NULL, in.starts, NULL)) \
    each(nth_element, 8, oc_nth_element(in.out, in.n / 2, NULL)) \
    each(merge, 16, oc_merge(in.sorted, in.runs, in.twice, NULL)) \
    each(lower_bound, 12, oc_lower_bound(in.sorted, in.noise, in.out, NULL)) \
    each(set_union, 16, oc_set_union(in.sorted, in.runs, in.twice, in.result, NULL)) \
    each(set_insert, 8, refill_set())
/* clang-format on */

#define DEFINE(name, bytes, call)                                                                                      \
    static void run_##name(void *state) {                                                                              \
        (void)state;                                                                                                   \
        must(call);                                                                                                    \
    }
CASES(DEFINE)

static void restore(void *state) {
    (void)state;
    must(oc_convert(in.noise, in.out));
}

static void make_inputs(size_t n) {
    oc_buffer **uints[] = { &in.noise, &in.sorted, &in.runs, &in.indices, &in.out };
    for (size_t i = 0; i < LENGTH(uints); i++) *uints[i] = algo_buffer(OC_UINT, n, NULL);
    in.n = n;
    in.x = algo_buffer(OC_FLOAT, n, NULL);
    in.y = algo_buffer(OC_FLOAT, n, NULL);
    in.bytes = algo_buffer(OC_UCHAR, n, NULL);
    in.vertices = algo_buffer(OC_FLOAT8, n / 4, NULL);
    in.twice = algo_buffer(OC_UINT, 2 * n, NULL);
    in.counts = algo_buffer(OC_UINT, 256, NULL);
    in.starts = algo_buffer(OC_UINT, n / 1000, NULL);
    in.result = algo_buffer(OC_UINT, 8, NULL);
    oc_random_uniform(in.noise, 1, 0, UINT32_MAX);
    oc_random_normal(in.x, 2, 0, 1);
    oc_random_normal(in.y, 3, 0, 1);
    oc_random_normal(FLOATS(in.vertices), 4, 0, 1);
    oc_convert(in.noise, in.bytes);
    oc_convert(in.noise, in.sorted);
    oc_sort(in.sorted, NULL);
    oc_generate(in.runs, "i / 8 * 64");
    oc_shuffle(oc_counting(algo_env(), n), 5, in.indices);
    must(oc_iota(in.starts, 0, 1000));
}

void bench_others(size_t n) {
#define ROW(name, bytes, call) { #name, bytes, run_##name },
    static const struct {
        const char *name;
        double bytes;
        void (*run)(void *state);
    } cases[] = { CASES(ROW) };
    make_inputs(n ? n : (size_t)1 << (algo_on_gpu() ? 26 : 22));
    for (size_t i = 0; i < LENGTH(cases); i++) {
        contestant side = { cases[i].run, .prepare = restore };
        time_in_turns(&side, 1);
        double floor_ms = floor_for(cases[i].bytes * (double)in.n);
        report_add(&(row){ "others", cases[i].name, oc_env_device(algo_env())->name, in.n, side.ms, "floor", floor_ms,
                           .floor_ms = floor_ms });
    }
}
