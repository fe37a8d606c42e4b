#include "support/check.h"
#include "support/layer.h"

#include <CL/cl.h>

#include <unistd.h>

TestSuite(lifetime, .fini = close_env, .timeout = SECONDS_ALLOWED);

static const char answer[] = "kernel void k(global int *out) { *out = 42; }";

Test(lifetime, a_process_may_exit_at_any_point) {
    enter_scratch_folder();
    setenv("OCIUS_CACHE_DIR", ".", 1);
    char here[1024];
    setenv("POCL_CACHE_DIR", getcwd(here, sizeof here), 1);
    setenv("POCL_KERNEL_CACHE", "0", 1);
    for (int i = 0; i < 5; i++) cr_assert_eq(wait_for_child(start_child("exit-while-running")), 0);
    cr_assert_eq(wait_for_child(start_child("exit-without-cleanup")), 0);
    cr_assert_eq(wait_for_child(start_child("clean-up")), 0);
}

Test(lifetime, compute_alone_loads_no_graphics_library) {
    cr_assert_eq(wait_for_child(start_child("no-graphics")), 0);
}

Test(lifetime, commands_outlive_their_kernel_and_buffers) {
    open_default_env();
    oc_kernel *kernel = kernel_from("kernel void k(global const int *in, global int *out) { *out = *in; }");
    oc_buffer *in = buffer_of(OC_INT, 1, &(int){ 9 });
    oc_buffer *out = buffer_of(OC_INT, 1, NULL);
    oc_launch(kernel, oc_range1(1), in, out);
    oc_kernel_destroy(kernel);
    oc_buffer_destroy(in);
    cr_assert_eq(*(const int *)contents_of(out), 9);
}

Test(lifetime, the_environment_frees_what_it_owns) {
    open_default_env();
    oc_buffer *buffer = buffer_of(OC_INT, 1, NULL);
    oc_launch(kernel_from(answer), oc_range1(1), buffer);
    cl_mem memory = oc_native_buffer(buffer);
    clRetainMemObject(memory);
    close_env();
    cl_uint references = 0;
    clGetMemObjectInfo(memory, CL_MEM_REFERENCE_COUNT, sizeof references, &references, NULL);
    cr_assert_eq(references, 1);
    clReleaseMemObject(memory);
}

Test(lifetime, making_and_destroying_objects_does_not_grow) {
    open_default_env();
    for (int i = 0; i < 200; i++) result_of(&(oc_kernel_desc){ .source = answer });
    usage before = measure_usage();
    for (int i = 0; i < 2000; i++) result_of(&(oc_kernel_desc){ .source = answer });
    assert_usage_flat(before);
}

static oc_future nothing(oc_env *owner, void *user) {
    (void)user;
    return (oc_future){ owner, 0 };
}

Test(lifetime, ten_thousand_rounds_keep_the_count_of_live_objects_flat) {
    use_layer();
    open_default_env();
    oc_kernel *kernel = kernel_from("kernel void k(global const int *in, global int *out) { *out += *in; }");
    oc_buffer *total = buffer_of(OC_INT, 1, NULL);
    long live[LAYER_KINDS];
    for (int round = 0; round < 10000; round++) {
        oc_buffer *scratch = oc_buffer_create(env, &(oc_buffer_desc){ OC_INT, .count = 2048, .scratch = true });
        oc_buffer *slice = oc_buffer_slice(scratch, round % 2 ? 1024 : 3, 1);
        oc_fill(slice, 0, 1, &(int){ 1 });
        oc_future last = oc_then(oc_launch(kernel, oc_range1(1), slice, total), nothing, NULL);
        oc_buffer_destroy(scratch);
        oc_buffer_destroy(slice);
        if (round % 1000 != 999) continue;
        assert_ok(oc_wait(last));
        for (layer_kind kind = 0; kind < LAYER_KINDS; kind++) {
            if (round == 999) live[kind] = layer->references(kind);
            cr_assert_eq(layer->references(kind), live[kind], "%s", layer_kind_name(kind));
        }
    }
    cr_assert_eq(*(int *)contents_of(total), 10000);
    close_env();
    assert_all_released();
}
