/* The budget, the pool, pinned memory, and running out. */
#include "support/check.h"
#include "support/layer.h"

TestSuite(memory, .fini = close_env, .timeout = SECONDS_ALLOWED);

#define MIB ((size_t)1 << 20)

static oc_buffer *bytes_of(size_t count, bool scratch) {
    return oc_buffer_create(env, &(oc_buffer_desc){ .type = OC_UCHAR, .count = count, .scratch = scratch });
}

static void assert_still_works(void) {
    cr_assert_eq(result_of(&(oc_kernel_desc){ .source = "kernel void k(global int *out) { *out = 5; }" }), 5);
}

Test(memory, the_budget_refuses_and_the_environment_carries_on) {
    open_env((oc_env_desc){ .memory_budget = 10 * MIB });
    oc_buffer *first = bytes_of(6 * MIB, false);
    oc_buffer *slice = oc_buffer_slice(first, 1, MIB);
    assert_not_created(bytes_of(5 * MIB, false), OC_ERROR_MEMORY, "the memory budget is 10485760");
    assert_fails(oc_buffer_resize(first, 7 * MIB), OC_ERROR_MEMORY, "budget");
    cr_assert_eq(oc_buffer_count(first), 6 * MIB);
    assert_still_works();

    oc_buffer_destroy(first);
    cr_assert_eq(oc_env_memory(env).used, 6 * MIB, "the slice keeps the memory");
    oc_buffer_destroy(slice);
    cr_assert(bytes_of(5 * MIB, false));
    oc_memory_usage now = oc_env_memory(env);
    cr_assert(now.used == 5 * MIB && now.peak == 6 * MIB + 4 && now.budget == 10 * MIB);
    oc_env_set_budget(env, MIB);
    assert_not_created(bytes_of(1, true), OC_ERROR_MEMORY, "budget");
    oc_env_set_budget(env, 0);
    cr_assert_eq(oc_env_memory(env).budget, oc_env_device(env)->memory);
}

Test(memory, scratch_buffers_reuse_their_memory) {
    use_layer();
    open_env((oc_env_desc){ .memory_budget = 10 * MIB });
    for (size_t round = 0; round < 100; round++) {
        oc_buffer *scratch = bytes_of(4 * MIB - round, true);
        oc_fill(scratch, 0, 1, &(unsigned char){ (unsigned char)round });
        unsigned char first = 0;
        assert_ok(oc_read_range(scratch, 0, 1, &first));
        cr_assert_eq(first, round);
        oc_buffer_destroy(scratch);
    }
    cr_assert_eq(layer->calls("clCreateBuffer"), 1);
    cr_assert(oc_env_memory(env).pooled == 4 * MIB && oc_env_memory(env).used == 0);
    cr_assert_eq(oc_env_trim(env), 4 * MIB);
    cr_assert_eq(layer->references(LAYER_MEM), 0);

    oc_buffer_destroy(bytes_of(4 * MIB, true));
    cr_assert(bytes_of(9 * MIB, false), "the pool gives way");
    cr_assert_eq(oc_env_memory(env).pooled, 0);
}

Test(memory, the_pool_does_not_hoard_sizes) {
    open_default_env();
    for (size_t bytes = 1000; bytes < 8 * MIB; bytes += bytes / 10) oc_buffer_destroy(bytes_of(bytes, true));
    oc_memory_usage now = oc_env_memory(env);
    cr_assert(now.peak <= 9 * MIB && now.pooled <= 2 * now.peak);
}

Test(memory, a_driver_out_of_memory_gets_the_pool_back_first) {
    use_layer();
    open_default_env();
    oc_buffer_destroy(bytes_of(MIB, true));
    layer->fail((layer_failure){ .call = "clCreateBuffer", .code = CL_MEM_OBJECT_ALLOCATION_FAILURE });
    cr_assert(bytes_of(2 * MIB, false));
    cr_assert_eq(oc_env_memory(env).pooled, 0);

    layer->fail((layer_failure){ .call = "clCreateBuffer", .from_then_on = true, .code = CL_OUT_OF_RESOURCES });
    assert_not_created(bytes_of(MIB, false), OC_ERROR_MEMORY, "ran out of memory");
    layer->stop_failing();
    cr_assert_eq(oc_env_memory(env).used, 2 * MIB);
    assert_still_works();
}

/* With no budget in the way, so that the driver itself runs out. */
Test(memory, a_full_gpu_is_survived) {
    if (!getenv("OCIUS_TEST_FILL_GPU"))
        cr_skip_test("OCIUS_TEST_FILL_GPU is not set; this takes all of a GPU's memory");
    open_env((oc_env_desc){ .require.type = OC_DEVICE_GPU, .memory_budget = UINT64_MAX });
    oc_buffer *last = NULL;
    size_t made = 0;
    for (oc_buffer *next = NULL; (next = bytes_of(oc_env_device(env)->memory / 8, made % 2)); made++) last = next;
    cr_assert(made >= 4 && made <= 8, "%zu eighths fit", made);
    assert_fails(oc_last_status(), OC_ERROR_MEMORY, "ran out of memory");
    assert_ok(oc_finish(env));
    assert_still_works();
    oc_buffer_destroy(last);
    cr_assert(bytes_of(oc_env_device(env)->memory / 10, false), "%s", oc_last_error());
    assert_ok(oc_finish(env));
    assert_still_works();
}

Test(memory, pinned_memory_is_counted_and_checked) {
    open_default_env();
    char *pinned = oc_pinned_alloc(env, 1000);
    cr_assert(pinned && oc_pinned_alloc(env, 24));
    memset(pinned, 1, 1000);
    cr_assert_eq(oc_env_memory(env).pinned, 1024);
    oc_pinned_free(env, pinned + 1);
    assert_contains(logged.last, "did not return");
    oc_pinned_free(env, pinned);
    cr_assert_eq(oc_env_memory(env).pinned, 24);
    assert_not_created(oc_pinned_alloc(env, SIZE_MAX), OC_ERROR_MEMORY, "past");
}

Test(memory, destroyed_buffers_go_though_some_gate_is_always_closed) {
    use_layer();
    open_default_env();
    hold older = hold_of(env);
    oc_future behind_older = oc_after(env, older.future);
    for (int frame = 0; frame < 20; frame++) {
        oc_buffer_destroy(bytes_of(MIB, false));
        hold newer = hold_of(env);
        oc_future behind_newer = oc_after(env, newer.future);
        release_hold(older, CL_COMPLETE);
        assert_ok(oc_wait(behind_older));
        cr_assert_leq(layer->references(LAYER_MEM), 1);
        older = newer;
        behind_older = behind_newer;
    }
    release_hold(older, CL_COMPLETE);
}
