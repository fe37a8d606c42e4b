/* Ranges that no good work-group size divides. */
#include "support/check.h"
#include "support/layer.h"

TestSuite(awkward, .fini = close_env, .timeout = SECONDS_ALLOWED);

static const char mark[] = "kernel void k(global uint *seen, uint width, uint height) {\n"
                           "    /* get_local_id, in a comment */\n"
                           "    seen[(get_global_id(2) * height + get_global_id(1)) * width + get_global_id(0)]++;\n"
                           "}";

static void check_each_item_runs_once(oc_kernel *kernel, oc_range range) {
    size_t items = range.size[0] * range.size[1] * range.size[2];
    oc_buffer *seen = buffer_of(OC_UINT, 3 * items, NULL);
    oc_launch(kernel, range, seen, range.size[0], range.size[1]);
    const unsigned *counts = contents_of(seen);
    for (size_t i = 0; i < 3 * items; i++)
        if (counts[i] != (i < items)) cr_assert_fail("item %zu of %zu ran %u times", i, items, counts[i]);
    oc_buffer_destroy(seen);
}

static void check_ranges(void) {
    open_env((oc_env_desc){ .no_disk_cache = true });
    oc_kernel *kernel = kernel_from(mark);
    check_each_item_runs_once(kernel, oc_range1(100000));
    check_each_item_runs_once(kernel, oc_range2(1920, 27));
    cr_assert_eq(oc_env_cache_stats(env).builds, 1, "good ranges need no wrapper");
    const oc_range ranges[] = { oc_range1(10007),    oc_range1(65537),   oc_range2(1021, 13),
                                oc_range2(1, 10007), oc_range2(3, 4099), oc_range3(17, 19, 23) };
    for (size_t i = 0; i < LENGTH(ranges); i++) check_each_item_runs_once(kernel, ranges[i]);
    cr_assert_eq(oc_env_cache_stats(env).builds, 2);
}

Test(awkward, every_item_runs_once_and_no_other) {
    check_ranges();
}

Test(awkward, also_under_a_small_work_group_limit) {
    use_layer();
    misreport(LAYER_EVERY_DEVICE, CL_DEVICE_MAX_WORK_GROUP_SIZE, size_t, 12);
    misreport(LAYER_EVERY_DEVICE, CL_DEVICE_TYPE, cl_device_type, CL_DEVICE_TYPE_GPU);
    check_ranges();
}

Test(awkward, a_program_that_could_tell_runs_as_it_is) {
    open_env((oc_env_desc){ .no_disk_cache = true });
    static const char *const cases[][2] = {
        { "#define SIZE get_global_size(0)", "" },
        { "#define SIZE (get_num_groups(0) * get_local_size(0))", "" },
        { "#define JOIN(a, b) a##b\n#define SIZE JOIN(get_gl, obal_size)(0)", "" },
        { "#define SIZE get_global_\\\nsize(0)", "" },
        { "", "-DSIZE=get_global_size(0)" },
    };
    oc_buffer *out = buffer_of(OC_UINT, 1, NULL);
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char source[256];
        snprintf(source, sizeof source, "%s\nkernel void k(global uint *out) { if (!get_global_id(0)) *out = SIZE; }",
                 cases[i][0]);
        oc_launch(oc_kernel_create(env, &(oc_kernel_desc){ .source = source, .options = cases[i][1] }),
                  oc_range1(10007), out);
        cr_assert_eq(*(unsigned *)contents_of(out), 10007, "%s", source);
        cr_assert_eq(oc_env_cache_stats(env).builds, i + 1);
    }
}
