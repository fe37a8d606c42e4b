#include "support/check.h"
#include "support/layer.h"

TestSuite(errors, .init = open_default_env, .fini = close_env, .timeout = SECONDS_ALLOWED);

static const char store[] = "kernel void store(global int *out, int value) { *out = value; }";

Test(errors, an_unchecked_launch_fails_the_next_read_once) {
    oc_kernel *kernel = kernel_from(store);
    oc_buffer *out = buffer_of(OC_INT, 1, NULL);
    oc_launch(kernel, oc_range1(1), out, 0.5);
    oc_launch(kernel, oc_range1(1), out);
    oc_launch(kernel, oc_range1(1), out, 7);
    int result = -1;
    assert_fails(oc_read(out, &result), OC_ERROR_SIGNATURE, "0.5 does not fit");
    cr_assert_eq(result, -1);
    cr_assert_eq(logged.errors, 2);
    cr_assert_eq(*(const int *)contents_of(out), 7);
}

Test(errors, a_failed_future_fails_every_time) {
    oc_future refused = oc_launch(kernel_from(store), oc_range1(1));
    assert_fails(oc_wait(refused), OC_ERROR_SIGNATURE, "global int *out, int value");
    assert_fails(oc_wait(refused), OC_ERROR_SIGNATURE, "never ran");
    assert_ok(oc_finish(env));
}

Test(errors, a_null_kernel_keeps_its_cause_and_fails_the_read) {
    oc_buffer *out = buffer_of(OC_INT, 1, NULL);
    oc_kernel *missing = oc_kernel_create(env, &(oc_kernel_desc){ .path = "no such file.cl" });
    oc_buffer_create(env, NULL);
    assert_ok(oc_finish(env));
    oc_launch(missing, oc_range1(1), out, 1);
    assert_fails(oc_read(out, &(int){ 0 }), OC_ERROR_NULL_HANDLE, "cannot read no such file.cl");
    oc_launch(missing, oc_range1(1));
    assert_fails(oc_finish(env), OC_ERROR_NULL_HANDLE, "cannot read no such file.cl");
    assert_ok(oc_finish(env));
}

static oc_status collected;

static void *collect_on_a_thread(void *index) {
    (void)index;
    collected = oc_finish(env);
    return NULL;
}

Test(errors, another_thread_cannot_take_a_failure_from_its_owner) {
    oc_buffer *out = buffer_of(OC_INT, 1, NULL);
    oc_launch(kernel_from(store), oc_range1(1), out);
    run_threads(1, collect_on_a_thread);
    cr_assert_eq(collected, OC_ERROR_SIGNATURE);
    assert_fails(oc_read(out, &(int){ 0 }), OC_ERROR_SIGNATURE, "takes 2 arguments");
    assert_ok(oc_finish(env));
}

Test(errors, a_null_environment_keeps_its_cause_down_the_chain) {
    oc_env *none = try_env((oc_env_desc){ .device = "abacus" });
    oc_buffer *buffer = oc_buffer_create(none, &(oc_buffer_desc){ .type = OC_INT, .count = 1 });
    oc_kernel *kernel = oc_kernel_create(none, &(oc_kernel_desc){ .source = store });
    assert_fails(oc_wait(oc_launch(kernel, oc_range1(1), buffer, 1)), OC_ERROR_NULL_HANDLE, "abacus");
    assert_fails(oc_read(buffer, &(int){ 0 }), OC_ERROR_NULL_HANDLE, "abacus");
    assert_fails(oc_gl_handoff(none), OC_ERROR_NULL_HANDLE, "abacus");
    cr_assert(oc_gl_name(buffer) == 0 && oc_buffer_count(buffer) == 0 && oc_kernel_max_group(kernel) == 0);
    cr_assert_str_empty(oc_env_device(none)->name);
    oc_buffer_destroy(buffer);
    oc_kernel_destroy(kernel);

    oc_launch(kernel, oc_range1(1), buffer, 1);
    open_default_env();
    assert_ok(oc_finish(env));
}

Test(errors, a_foreign_buffer_fails_both_environments) {
    oc_env *other = oc_env_create(NULL);
    oc_buffer *foreign = oc_buffer_create(other, &(oc_buffer_desc){ .type = OC_INT, .count = 1 });
    oc_launch(kernel_from(store), oc_range1(1), foreign, 1);
    assert_fails(oc_read(foreign, &(int){ 0 }), OC_ERROR_SIGNATURE, "another environment");
    assert_fails(oc_finish(env), OC_ERROR_SIGNATURE, "another environment");
    oc_env_destroy(other);
}

static void *fail_on_a_thread(void *index) {
    (void)index;
    oc_buffer_create(env, NULL);
    return NULL;
}

Test(errors, the_last_error_is_the_threads_own) {
    run_threads(1, fail_on_a_thread);
    cr_assert_eq(logged.errors, 1);
    cr_assert_str_empty(oc_last_error());
}

static void assert_lost(oc_kernel *kernel, oc_buffer *out) {
    assert_fails(oc_read(out, &(int){ 0 }), OC_ERROR_LOST, "make a new one");
    if (layer) layer->fault_commands(CL_SUCCESS);
    assert_fails(oc_wait(oc_launch(kernel, oc_range1(1), out, 0)), OC_ERROR_LOST, "is lost");
    assert_fails(oc_finish(env), OC_ERROR_LOST, "is lost");
    assert_not_created(oc_buffer_create(env, &(oc_buffer_desc){ .type = OC_INT }), OC_ERROR_LOST, "is lost");
}

TestSuite(faults, .init = use_layer, .fini = close_env, .timeout = SECONDS_ALLOWED);

Test(faults, a_simulated_fault_loses_the_environment) {
    open_default_env();
    oc_kernel *kernel = kernel_from(store);
    oc_buffer *out = buffer_of(OC_INT, 1, NULL);
    oc_launch(kernel, oc_range1(1), out, 1);
    layer->fault_commands(CL_OUT_OF_RESOURCES);
    assert_lost(kernel, out);
}

Test(errors, a_real_fault_loses_the_environment) {
    if (!getenv("OCIUS_TEST_FAULT") || oc_env_device(env)->type != OC_DEVICE_GPU)
        cr_skip_test("it needs a GPU and OCIUS_TEST_FAULT=1, since a stray write can disturb the GPU's other users");
    oc_kernel *kernel = kernel_from("kernel void k(global int *out, long index) { out[index] = 1; }");
    oc_buffer *out = buffer_of(OC_INT, 1, NULL);
    oc_launch(kernel, oc_range1(1), out, 1LL << 40);
    assert_lost(kernel, out);
}
