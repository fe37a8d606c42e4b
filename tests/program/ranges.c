#include "support/check.h"

TestSuite(ranges, .init = open_default_env, .fini = close_env, .timeout = SECONDS_ALLOWED);

Test(ranges, the_kernel_sees_exactly_the_range) {
    oc_kernel *kernel = kernel_from("kernel void k(global uint *visits, global uint4 *shape) {\n"
                                    "    size_t i = get_global_id(0) + get_global_size(0) * (get_global_id(1) + "
                                    "get_global_size(1) * get_global_id(2));\n"
                                    "    atomic_inc(&visits[i]);\n"
                                    "    if (i == 0) *shape = (uint4)(get_global_size(0), get_global_size(1), "
                                    "get_global_size(2), get_work_dim());\n"
                                    "}");
    const oc_range ranges[] = { oc_range1(1),       oc_range1(1023),        oc_range1(1025),
                                oc_range1(100003),  oc_range2(37, 101),     oc_range2(1, 100003),
                                oc_range3(3, 5, 7), oc_range3(1, 2, 70001), oc_grouped(oc_range2(12, 6), 4, 3, 1) };
    oc_buffer *shape = buffer_of(OC_UINT4, 1, NULL);
    for (size_t r = 0; r < LENGTH(ranges); r++) {
        const size_t *size = ranges[r].size;
        size_t items = size[0] * size[1] * size[2];
        oc_buffer *visits = buffer_of(OC_UINT, items + 1024, NULL);
        oc_launch(kernel, ranges[r], visits, shape);
        const unsigned *seen = contents_of(visits);
        for (size_t i = 0; i < items + 1024; i++)
            if (seen[i] != (i < items)) cr_assert_fail("range %zu: item %zu ran %u times", r, i, seen[i]);
        cr_assert_arr_eq(contents_of(shape), ((unsigned[]){ size[0], size[1], size[2], ranges[r].dimensions }), 16);
    }
}

Test(ranges, an_empty_range_runs_nothing) {
    oc_kernel *kernel = kernel_from("kernel void k(global int *out) { *out = 1; }");
    oc_buffer *out = buffer_of(OC_INT, 1, NULL);
    assert_ok(oc_wait(oc_launch(kernel, oc_range1(0), out)));
    assert_ok(oc_wait(oc_launch(kernel, oc_range3(4, 0, 4), out)));
    cr_assert_eq(*(const int *)contents_of(out), 0);
}

static const char group_sums[] =
    "kernel void k(global uint *sums, local uint *scratch) {\n"
    "    scratch[get_local_id(0)] = get_global_id(0);\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    if (get_local_id(0) == 0)\n"
    "        for (size_t i = 0; i < get_local_size(0); i++) sums[get_group_id(0)] += scratch[i];\n"
    "}";

Test(ranges, work_groups_share_local_memory) {
    oc_buffer *sums = buffer_of(OC_UINT, 3, NULL);
    oc_launch(kernel_from(group_sums), oc_grouped(oc_range1(36), 12, 1, 1), sums, oc_local(12 * sizeof(unsigned)));
    cr_assert_arr_eq(contents_of(sums), ((unsigned[]){ 66, 210, 354 }), 12);
}

Test(ranges, what_cannot_run_is_refused) {
    oc_kernel *kernel = kernel_from(group_sums);
    oc_buffer *sums = buffer_of(OC_UINT, 1, NULL);
    size_t too_many = oc_kernel_max_group(kernel) + 1;
    const struct {
        oc_range range;
        size_t local;
        const char *message;
    } cases[] = {
        { oc_grouped(oc_range1(100), 64, 1, 1), 256, "launch 128 items" },
        { oc_grouped(oc_range1(too_many), too_many, 1, 1), 256, "cannot run" },
        { oc_grouped(oc_range2(8, 8), 8, 0, 1), 256, "cannot run" },
        { oc_range1(1), oc_env_device(env)->local_memory + 1, "local memory" },
        { oc_range1(1), SIZE_MAX, "local memory" },
        { oc_range1((size_t)-5), 4, "negative" },
        { oc_range3(1 << 30, 1 << 30, 1 << 30), 4, "limit" },
        { { 0 }, 4, "dimensions" },
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_fails(oc_wait(oc_launch(kernel, cases[i].range, sums, oc_local(cases[i].local))), OC_ERROR_RANGE,
                     cases[i].message);
}

Test(ranges, a_required_group_size_is_the_default) {
    oc_kernel *kernel = kernel_from("kernel __attribute__((reqd_work_group_size(4, 1, 1)))\n"
                                    "void k(global uint *out) { *out = get_local_size(0); }");
    oc_buffer *out = buffer_of(OC_UINT, 1, NULL);
    oc_launch(kernel, oc_range1(64), out);
    cr_assert_eq(*(const unsigned *)contents_of(out), 4);
    assert_fails(oc_wait(oc_launch(kernel, oc_grouped(oc_range1(64), 8, 1, 1), out)), OC_ERROR_RANGE,
                 "requires work-groups of 4");
}
