/* A slice gives the same result however it reaches the kernel: as a sub-buffer, through the wrapper, or as a copy. */
#include "support/check.h"
#include "support/layer.h"

TestSuite(slices, .init = open_default_env, .fini = close_env, .timeout = SECONDS_ALLOWED);

static const char plain[] = "kernel void k(global const uint *restrict in, global uint *out, uint add) {\n"
                            "    out[get_global_id(0)] = in[get_global_id(0)] + add;\n"
                            "}";
static const char with_barrier[] =
    "kernel void k(global const uint *in, global uint *out, uint add, local uint *own) {\n"
    "    own[get_local_id(0)] = in[get_global_id(0)];\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    out[get_global_id(0)] = own[get_local_id(0)] + add;\n"
    "}";
static const char with_array[] = "kernel void k(global const uint *in, global uint *out, uint add) {\n"
                                 "    local uint own[4];\n"
                                 "    own[3 - get_local_id(0)] = in[get_global_id(0)];\n"
                                 "    barrier(CLK_LOCAL_MEM_FENCE);\n"
                                 "    out[get_global_id(0)] = own[3 - get_local_id(0)] + add;\n"
                                 "}";

static const char with_hidden_array[] =
    "#define KERNEL(body) kernel void k(global const uint *in, global uint *out, uint add) { body }\n"
    "KERNEL(local uint own[4]; own[get_local_id(0)] = in[get_global_id(0)];\n"
    "       barrier(CLK_LOCAL_MEM_FENCE); out[get_global_id(0)] = own[get_local_id(0)] + add;)";

enum {
    COUNT = 4096,
    PART = 64
};

static void add_to(oc_kernel *kernel, bool takes_local, oc_buffer *in, oc_buffer *out) {
    const oc_arg args[] = { oc_arg_buffer(in), oc_arg_buffer(out), oc_arg_unsigned(100000), oc_local(16) };
    oc_launch_args(kernel, oc_grouped(oc_range1(PART), 4, 1, 1), args, takes_local ? 4 : 3);
}

static void assert_only_part_written(oc_buffer *whole, size_t to, size_t from) {
    const unsigned *values = contents_of(whole);
    for (size_t i = 0; i < COUNT; i++) {
        size_t expected = i >= to && i < to + PART ? 100000 + from + i - to : i;
        if (values[i] != expected) cr_assert_fail("from %zu to %zu: element %zu is %u", from, to, i, values[i]);
    }
}

Test(slices, any_offset_works_in_any_kernel) {
    const char *sources[] = { plain, with_barrier, with_array, with_hidden_array };
    const size_t offsets[][2] = { { 0, 1024 },    { 1024, 0 }, { 1, 2049 },
                                  { 1024, 2048 }, { 2048, 3 }, { COUNT - PART, 1 } };
    for (size_t k = 0; k < LENGTH(sources); k++) {
        oc_kernel *kernel = kernel_from(sources[k]);
        for (size_t i = 0; i < 2 * LENGTH(offsets); i++) {
            oc_buffer *out = counting_buffer(COUNT, 0);
            oc_buffer *in = i % 2 ? out : counting_buffer(COUNT, 0);
            const size_t *pair = offsets[i / 2];
            add_to(kernel, sources[k] == with_barrier, oc_buffer_slice(in, pair[0], PART),
                   oc_buffer_slice(out, pair[1], PART));
            assert_only_part_written(out, pair[1], pair[0]);
        }
    }
}

Test(slices, slices_of_slices_outlive_their_parents) {
    oc_buffer *whole = counting_buffer(COUNT, 0);
    oc_buffer *outer = oc_buffer_slice(whole, 1023, 1000);
    oc_buffer *aligned = oc_buffer_slice(outer, 1, PART);
    oc_buffer *odd = oc_buffer_slice(oc_buffer_slice(outer, 100, 200), 2, PART);
    oc_buffer_destroy(outer);
    add_to(kernel_from(plain), false, odd, aligned);
    assert_only_part_written(whole, 1024, 1125);
    oc_buffer_destroy(whole);
    cr_assert_eq(((unsigned *)contents_of(aligned))[1], 101126);
    assert_not_created(oc_buffer_slice(odd, 1, PART), OC_ERROR_RANGE, "do not fit in a buffer of 64");
}

Test(slices, empty_ones_can_be_passed) {
    oc_buffer *whole = counting_buffer(1 << 20, 0);
    oc_kernel *kernel = kernel_from("kernel void k(global uint *a, constant uint *b, global uint *out) { *out = 5; }");
    oc_buffer *out = oc_buffer_slice(whole, 0, 1);
    oc_launch(kernel, oc_range1(1), oc_buffer_slice(whole, 1 << 20, 0), oc_buffer_slice(whole, 3, 0), out);
    cr_assert_eq(*(unsigned *)contents_of(out), 5);
}

Test(slices, small_parts_of_a_large_buffer_fit_constant_memory) {
    oc_kernel *kernel = kernel_from("kernel void k(constant uint *in, global uint *out) { *out = in[1]; }");
    oc_buffer *large = counting_buffer(8 << 20, 0);
    oc_buffer *small = counting_buffer(16, 0);
    oc_buffer *out = buffer_of(OC_UINT, 1, NULL);
    oc_buffer *parts[] = { oc_buffer_slice(large, 0, 2), oc_buffer_slice(large, 1, 2), oc_buffer_slice(small, 2, 2) };
    for (size_t i = 0; i < LENGTH(parts); i++) {
        oc_launch(kernel, oc_range1(1), parts[i], out);
        cr_assert_eq(*(unsigned *)contents_of(out), i + 1);
    }
}

Test(slices, writable_overlap_works_or_is_refused) {
    static const char body[] = "kernel void k(global uint *a, global uint *b) {\n"
                               "    b[0] = 50; a[0] = a[1024] + 1;\n"
                               "}";
    oc_kernel *kernel = kernel_from(body);
    for (size_t first = 0; first < 2; first++) {
        oc_buffer *whole = counting_buffer(COUNT, 0);
        oc_launch(kernel, oc_range1(1), oc_buffer_slice(whole, first, 2000),
                  oc_buffer_slice(whole, first + 1024, 2000));
        cr_assert_eq(((unsigned *)contents_of(whole))[first], 51);
    }

    oc_kernel *staged = kernel_from(with_array);
    oc_buffer *whole = counting_buffer(COUNT, 0);
    add_to(staged, false, oc_buffer_slice(whole, 1024, 2000), oc_buffer_slice(whole, 2048, PART));
    assert_fails(oc_finish(env), OC_ERROR_SIGNATURE, "overlaps another");
    add_to(staged, false, oc_buffer_slice(whole, 5, PART), oc_buffer_slice(whole, 5, PART));
    assert_only_part_written(whole, 5, 5);
}

typedef struct pair {
    float x;
    int y;
} pair;

Test(slices, the_wrapper_passes_every_kind_of_parameter) {
    static const oc_field fields[] = { OC_FIELD(pair, x, OC_FLOAT), OC_FIELD(pair, y, OC_INT) };
    static const oc_layout layout = OC_LAYOUT(pair, fields);
    oc_kernel *kernel = kernel_from(
        "struct pair { float x; int y; };\n"
        "typedef unsigned int count;\n"
        "__attribute__((reqd_work_group_size(2, 1, 1)))\n"
        "kernel void step(global struct pair *pairs, struct pair more, count n, float3 v, global void *bytes,\n"
        "                 volatile global int *total, read_only image2d_t image, sampler_t how) {\n"
        "    pairs[get_global_id(0)].x += more.x + n + v.z + read_imagef(image, how, (int2)(0, 0)).x;\n"
        "    atomic_add(total, *(global uchar *)bytes + get_local_size(0));\n"
        "}");
    oc_buffer *pairs = oc_buffer_create(env, &(oc_buffer_desc){ .layout = &layout, .count = 3 });
    oc_buffer *totals = buffer_of(OC_INT, 2, NULL);
    oc_launch(kernel, oc_range1(2), oc_buffer_slice(pairs, 1, 2), oc_struct(&layout, &(pair){ 1, 0 }), 20,
              oc_float3(0, 0, 300), oc_buffer_slice(buffer_of(OC_UCHAR, 2, "\1\7"), 1, 1),
              oc_buffer_slice(totals, 1, 1),
              oc_image_create(env, &(oc_image_desc){ OC_R32F, 1, 1, .data = &(float){ 4000 } }), oc_sampler(0));
    const pair *result = contents_of(pairs);
    cr_assert(result[0].x == 0 && result[1].x == 4321 && result[2].x == 4321);
    cr_assert_arr_eq(contents_of(totals), ((int[]){ 0, 18 }), 8);
    cr_assert_eq(oc_env_memory(env).pooled, 0, "it fell back on copies");
}

static oc_kernel *raced_kernel;
static oc_buffer *raced;

static void *add_to_own_slice(void *index) {
    oc_buffer *own = oc_buffer_slice(raced, 1 + (size_t)PART * *(unsigned *)index, PART);
    for (int round = 0; round < 50; round++) add_to(raced_kernel, false, own, own);
    return NULL;
}

Test(slices, threads_race_to_build_the_wrapper) {
    raced_kernel = kernel_from("kernel void k(global uint *in, global uint *out, uint add) {\n"
                               "    out[get_global_id(0)] = in[get_global_id(0)] + add;\n"
                               "}");
    raced = counting_buffer(1 + 8 * PART, 0);
    run_threads(8, add_to_own_slice);
    const unsigned *values = contents_of(raced);
    for (unsigned i = 1; i <= 8 * PART; i++) cr_assert_eq(values[i], i + 5000000);
}

Test(slice_routes, each_slice_takes_the_cheapest_route, .fini = close_env, .timeout = SECONDS_ALLOWED) {
    use_layer();
    open_env((oc_env_desc){ .no_disk_cache = true });
    oc_kernel *kernel = kernel_from(plain);
    oc_buffer *in = counting_buffer(COUNT, 0);
    oc_buffer *out = counting_buffer(COUNT, 0);
    oc_buffer *aligned = oc_buffer_slice(out, 1024, PART);
    for (int i = 0; i < 3; i++) add_to(kernel, false, in, aligned);
    cr_assert(layer->calls("clCreateSubBuffer") == 1 && oc_env_cache_stats(env).builds == 1);
    for (size_t first = 1; first < 4; first++) add_to(kernel, false, oc_buffer_slice(in, first, PART), aligned);
    cr_assert(layer->calls("clEnqueueCopyBuffer") == 0 && oc_env_cache_stats(env).builds == 2);

    layer->fail((layer_failure){ .call = "clBuildProgram", .nth = 2, .code = CL_BUILD_PROGRAM_FAILURE });
    add_to(kernel_from(with_barrier), true, oc_buffer_slice(in, 7, PART), aligned);
    assert_only_part_written(out, 1024, 7);
    cr_assert_eq(layer->calls("clEnqueueCopyBuffer"), 1, "a const slice is not copied back");
    add_to(kernel_from(with_hidden_array), false, oc_buffer_slice(in, 7, PART), aligned);
    cr_assert_eq(layer->calls("clEnqueueCopyBuffer"), 2, "a kernel with a local array was called from another");
}
