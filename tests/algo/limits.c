/* Small devices, huge inputs, long lives, threads and tuning. */
#include "algo/support.h"
#include "support/layer.h"

TestSuite(algo_limits, .fini = close_algo_env, .timeout = SECONDS_ALLOWED);

static void check_every_core(size_t n) {
    sample keys = uints(n, 0);
    sample values = uints(n, 100);
    sample odd = uints(n, 0);
    uint32_t sum = 0;
    oc_sort_by_key(keys.buffer, values.buffer, NULL);
    oc_reduce(values.buffer, OC_SUM, &sum);
    oc_inclusive_scan(values.buffer, OC_SUM, values.buffer);
    assert_done(oc_copy_if(keys.buffer, "x & 1", odd.buffer, NULL));
    const uint32_t *order = sorting_order(keys, false);
    permute(keys, order);
    permute(values, order);
    for (size_t i = 0, kept = 0; i < n; i++) {
        if (i) set_bits(values, i, bits_at(values, i - 1) + bits_at(values, i));
        if (bits_at(keys, i) % 2) set_bits(odd, kept++, bits_at(keys, i));
    }
    cr_assert_eq(sum, n ? bits_at(values, n - 1) : 0);
    assert_as_host(keys);
    assert_as_host(values);
    assert_as_host(odd);
    forget_samples();
}

static void check_with_groups_of(size_t limit) {
    use_layer();
    misreport(LAYER_EVERY_DEVICE, CL_DEVICE_MAX_WORK_GROUP_SIZE, size_t, limit);
    open_styled_env(OC_STYLE_PORTABLE, false);
    cr_assert_eq(oc_env_device(env)->max_group, limit);
    for (const size_t *n = awkward_sizes(); *n < 5000; n++) check_every_core(*n);
}

Test(algo_limits, work_groups_of_1) {
    check_with_groups_of(1);
}

Test(algo_limits, work_groups_of_12) {
    check_with_groups_of(12);
}

Test(algo_limits, a_kernel_that_runs_fewer_items_than_its_device) {
    use_layer();
    open_styled_env(OC_STYLE_PORTABLE, false);
    misreport(LAYER_EVERY_DEVICE, CL_DEVICE_MAX_WORK_GROUP_SIZE, size_t, 40);
    check_every_core(5000);
}

Test(algo_limits, double_on_a_device_without_it) {
    use_layer();
    misreport(LAYER_EVERY_DEVICE, CL_DEVICE_DOUBLE_FP_CONFIG, cl_device_fp_config, 0);
    misreport_text(LAYER_EVERY_DEVICE, CL_DEVICE_EXTENSIONS, "");
    open_algo_env();
    oc_buffer *x = buffer_of(OC_FLOAT, 2, NULL);
    double scale = 2;
    assert_refused(oc_sort(buffer_of(OC_DOUBLE, 9, NULL), NULL), OC_ERROR_UNSUPPORTED, "no double precision");
    assert_refused(OC_PARALLEL(env, 2, (x, scale), { x[i] *= scale; }), OC_ERROR_UNSUPPORTED, "no double precision");
    assert_done(oc_fill_view(x, 0.5));
    assert_holds(x, float, 0.5F, 0.5F);
}

Test(algo_limits, more_elements_than_an_int_counts) {
    open_algo_env();
    const uint64_t n = OC_MAX_ELEMENTS;
    uint64_t sum = 0;
    size_t position = 0;
    oc_reduce(oc_counting(env, n), OC_SUM, &sum);
    assert_done(oc_find(oc_counting(env, n), 3999999998U, &position));
    cr_assert(sum == n / 2 * (n - 1) && position == n - 2);
    assert_refused(oc_reduce(oc_counting(env, n + 1), OC_SUM, &sum), OC_ERROR_RANGE, "the limit is 4000000000");
}

Test(algo_limits, every_core_past_two_billion_elements) {
    open_algo_env();
    const size_t n = 3000000001;
    if (size_of_tests() != LARGE || oc_env_device(env)->type != OC_DEVICE_GPU || oc_env_device(env)->memory < 8 * n)
        cr_skip_test("it needs OCIUS_TEST_SIZE=large and a GPU with 24 GB");
    oc_buffer *bytes = buffer_of(OC_UCHAR, n, NULL);
    oc_buffer *out = buffer_of(OC_UCHAR, n, NULL);
    size_t count = 0;
    size_t wrong[3] = { 1, 1, 1 };
    oc_generate(bytes, "i % 250");
    oc_exclusive_scan(0, oc_constant(env, 1, n), OC_SUM, out);
    oc_count_if(out, "x != (uchar)i", &wrong[0]);
    oc_copy_if(bytes, "x >= 10", out, &count);
    oc_count_if(oc_first(out, n / 250 * 240), "x != 10 + i % 240", &wrong[1]);
    oc_sort(bytes, NULL);
    oc_sort(out, &(oc_order){ .less.text = "a > b" });
    bool is_sorted = false;
    oc_is_sorted(out, &is_sorted, &(oc_order){ .descending = true });
    assert_done(oc_count_if(bytes, "x != (i ? (i - 1) / 12000000 : 0)", &wrong[2]));
    cr_assert(count == n / 250 * 240 && !wrong[0] && !wrong[1] && !wrong[2] && is_sorted);
}

static void sort_often(int times) {
    sample keys = uints(5000, 0);
    for (int i = 0; i < times; i++) oc_sort(keys.buffer, &(oc_order){ .first_bit = i % 2 ? 0 : 16, .bits = 16 });
    assert_done(oc_sort(keys.buffer, NULL));
    permute(keys, sorting_order(keys, false));
    assert_as_host(keys);
    forget_samples();
}

Test(algo_limits, ten_thousand_sorts_leave_nothing_behind) {
    use_layer();
    open_algo_env();
    sort_often(10);
    long before[LAYER_KINDS];
    for (int kind = 0; kind < LAYER_KINDS; kind++) before[kind] = layer->references((layer_kind)kind);
    long allocations = layer->calls("clCreateBuffer");
    sort_often(10000);
    for (int kind = 0; kind < LAYER_KINDS; kind++) cr_assert_eq(layer->references((layer_kind)kind), before[kind]);
    cr_assert_eq(layer->calls("clCreateBuffer"), allocations + 1, "only the keys are new");
    close_env();
    assert_all_released();
}

Test(algo_limits, sums_stay_right_when_the_stamps_wrap_round) {
    open_algo_env();
    size_t n = 40000;
    oc_buffer *result = buffer_of(OC_UINT, 1, NULL);
    oc_buffer *out = buffer_of(OC_UINT, n, NULL);
    oc_inclusive_scan(oc_constant(env, 3, n), OC_SUM, out);
    for (int i = 0; i < 0xFFFE; i++) oc_reduce(oc_counting(env, 1), OC_SUM, result);
    oc_inclusive_scan(oc_constant(env, 1, n), OC_SUM, out);
    cr_assert_eq(((uint32_t *)contents_of(out))[n - 1], n);
}

static void *sum_and_sort(void *index) {
    size_t n = 40000 + (size_t) * (int *)index;
    oc_buffer *numbers = buffer_of(OC_UINT, n, NULL);
    for (int round = 0; round < 20; round++) {
        uint64_t sum = 0;
        bool is_sorted = false;
        oc_exclusive_scan(0, oc_constant(env, 1, n), OC_SUM, oc_reversed(numbers));
        oc_sort(numbers, NULL);
        oc_is_sorted(numbers, &is_sorted, NULL);
        assert_done(oc_reduce(numbers, OC_SUM, &sum));
        cr_assert(is_sorted && sum == n * (n - 1) / 2);
    }
    return NULL;
}

Test(algo_limits, eight_threads_share_an_environment) {
    open_algo_env();
    run_threads(8, sum_and_sort);
}

Test(algo_limits, an_algorithm_does_not_wait_for_the_device) {
    open_algo_env();
    sample keys = uints(many(), 0);
    size_t count = 0;
    hold held = hold_of(env);
    for (int round = 0; round < 2; round++) {
        if (round) oc_after(env, held.future);
        oc_sort(keys.buffer, NULL);
        oc_future done = oc_count_if(keys.buffer, "i < 5", &count);
        if (round) cr_assert(!oc_ready(done) && count == 0);
        if (round) release_hold(held, CL_COMPLETE);
        assert_done(done);
        cr_assert_eq(count, 5);
        count = 0;
    }
}

static void note_trial(const oc_tuning_trial *trial, void *best) {
    cr_assert(trial->ms > 0);
    if (trial->is_best) ((oc_shape *)best)[trial->core] = trial->shape;
}

Test(algo_limits, tuning_is_stored_for_later_environments) {
    enter_scratch_folder();
    const oc_env_desc desc = { .cache_dir = "cache" };
    oc_shape best[OC_CORE_COUNT] = { { 0 } };
    open_env(desc);
    assert_ok(oc_tune(env, &(oc_tune_desc){ 20000, note_trial, best }));
    open_env(desc);
    cr_assert_arr_eq(oc_tuning_get(env).shapes, best, sizeof best);
    check_every_core(50001);
}
