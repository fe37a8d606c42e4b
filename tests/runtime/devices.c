#include "support/check.h"
#include "support/layer.h"

TestSuite(devices, .init = use_two_pocl_devices, .fini = close_env, .timeout = SECONDS_ALLOWED);

static unsigned chosen_for(const char *request) {
    open_env((oc_env_desc){ .device = request });
    return oc_env_device(env)->index;
}

Test(devices, a_gpu_wins_wherever_it_is_listed) {
    cr_assert_eq(chosen_for(NULL), 0);
    misreport(1, CL_DEVICE_TYPE, cl_device_type, CL_DEVICE_TYPE_GPU);
    cr_assert_eq(chosen_for(NULL), 1);
    cr_assert_eq(oc_env_device(env)->type, OC_DEVICE_GPU);
}

Test(devices, requests_name_an_index_a_type_or_a_name) {
    misreport(1, CL_DEVICE_TYPE, cl_device_type, CL_DEVICE_TYPE_GPU);
    cr_assert_eq(chosen_for("0"), 0);
    cr_assert_eq(chosen_for("CPU"), 0);
    cr_assert_eq(chosen_for("gpu"), 1);
    cr_assert_eq(chosen_for("PoCL"), 1);
    assert_not_created(try_env((oc_env_desc){ .device = "2" }), OC_ERROR_NO_DEVICE, "\n  1: ");
}

Test(devices, the_variable_changes_only_the_default) {
    setenv("OCIUS_DEVICE", "1", 1);
    cr_assert_eq(chosen_for(NULL), 1);
    cr_assert_eq(chosen_for("0"), 0);
    setenv("OCIUS_DEVICE", "abacus", 1);
    assert_not_created(try_env((oc_env_desc){ 0 }), OC_ERROR_NO_DEVICE, "OCIUS_DEVICE=\"abacus\"");
    cr_assert_eq(logged.errors, 1);
}

Test(devices, unusable_ones_are_passed_over_and_explained) {
    misreport(0, CL_DEVICE_TYPE, cl_device_type, CL_DEVICE_TYPE_GPU);
    misreport_text(0, CL_DEVICE_VERSION, "OpenCL 1.1 old");
    cr_assert_eq(chosen_for(NULL), 1);
    misreport_text(1, CL_DEVICE_VERSION, "OpenCL 1.0 older");
    assert_not_created(try_env((oc_env_desc){ 0 }), OC_ERROR_NO_DEVICE, "older than OpenCL 1.2");
    assert_contains(oc_last_error(), "Install");
}

Test(devices, no_driver_says_what_to_install) {
    enter_scratch_folder();
    cr_assert_eq(wait_for_child(start_child("no-device")), 0);
}

static unsigned chosen_with(oc_device_filter filter) {
    open_env((oc_env_desc){ .require = filter });
    return oc_env_device(env)->index;
}

static bool has_index(const oc_device_info *device, void *index) {
    return device->index == *(unsigned *)index;
}

/* Device 0 would win, but for the requirement. */
static void make_first_a_small_old_gpu(void) {
    misreport(0, CL_DEVICE_TYPE, cl_device_type, CL_DEVICE_TYPE_GPU);
    misreport(0, CL_DEVICE_GLOBAL_MEM_SIZE, cl_ulong, 1 << 20);
    misreport(0, CL_DEVICE_IMAGE_SUPPORT, cl_bool, CL_FALSE);
    misreport_text(0, CL_DEVICE_VERSION, "OpenCL 1.2 old");
    misreport_text(0, CL_DEVICE_EXTENSIONS, "cl_khr_icd cl_khr_fp64_lookalike");
    misreport_text(0, CL_DEVICE_NAME, "Abacus 1");
    misreport_text(1, CL_DEVICE_VERSION, "OpenCL 2.1 new");
    misreport_text(1, CL_DEVICE_NAME, "Slide Rule");
    misreport_text(1, CL_DEVICE_VENDOR, "Acme");
}

Test(devices, each_requirement_narrows_the_choice) {
    make_first_a_small_old_gpu();
    cr_assert_eq(chosen_with((oc_device_filter){ 0 }), 0);
    const oc_device_filter filters[] = { { .type = OC_DEVICE_CPU },
                                         { .name = "slide" },
                                         { .vendor = "ACME" },
                                         { .min_opencl_version = 200 },
                                         { .extensions = " cl_khr_fp64, cl_khr_byte_addressable_store" },
                                         { .fp64 = true },
                                         { .images = true },
                                         { .min_memory = 2 << 20 },
                                         { .accept = has_index, .user = &(unsigned){ 1 } } };
    for (size_t i = 0; i < LENGTH(filters); i++) cr_assert_eq(chosen_with(filters[i]), 1, "filter %zu", i);

    setenv("OCIUS_DEVICE", "0", 1);
    cr_assert_eq(chosen_with((oc_device_filter){ .name = "slide" }), 1);
    assert_not_created(try_env((oc_env_desc){ .require.fp64 = true }), OC_ERROR_NO_DEVICE, "OCIUS_DEVICE=\"0\"");
}

Test(devices, an_unmet_request_says_why_for_each_and_makes_no_context) {
    make_first_a_small_old_gpu();
    assert_not_created(try_env((oc_env_desc){ .require = { .type = OC_DEVICE_GPU, .min_opencl_version = 200 } }),
                       OC_ERROR_NO_DEVICE, "Abacus 1 (gpu, Portable Computing Language): it has OpenCL 1.2, not 2.0");
    assert_contains(oc_last_error(), "Slide Rule (cpu, Portable Computing Language): its type is not gpu");
    cr_assert_eq(layer->calls("clCreateContext"), 0);
    assert_not_created(try_env((oc_env_desc){ .require.min_opencl_version = 2 }), OC_ERROR_INVALID, "120 for 1.2");
}

Test(devices, the_list_describes_them_and_leads_to_an_environment) {
    make_first_a_small_old_gpu();
    oc_device_list *list = oc_device_list_create(&(oc_device_filter){ .fp64 = true });
    cr_assert_eq(list->count, 2);
    cr_assert_eq(layer->calls("clCreateContext"), 0);
    cr_assert_str_eq(list->devices[0].passed_over, "it has no double precision");
    cr_assert_eq(list->best, &list->devices[1]);
    cr_assert(!list->best->passed_over && list->best->opencl_version == 210 &&
              oc_device_has(list->best, "cl_khr_fp64"));
    struct _cl_device_id *second = list->best->native;
    oc_device_list_destroy(list);
    setenv("OCIUS_DEVICE", "0", 1);
    open_env((oc_env_desc){ .native_device = second });
    cr_assert_str_eq(oc_env_device(env)->name, "Slide Rule");
}

Test(devices, a_broken_driver_does_not_hide_a_working_one) {
    layer->fail_query(0, LAYER_EVERY_QUERY, CL_OUT_OF_RESOURCES);
    cr_assert_eq(chosen_for(NULL), 1);
    oc_device_list *list = oc_device_list_create(NULL);
    assert_contains(list->devices[0].passed_over, "does not answer queries (CL_OUT_OF_RESOURCES)");
    oc_device_list_destroy(list);

    layer->fail((layer_failure){ .call = "clGetDeviceIDs", .from_then_on = true });
    list = oc_device_list_create(NULL);
    cr_assert(list->count == 0 && !list->best);
    assert_contains(list->platform_notes, "CL_OUT_OF_HOST_MEMORY");
    oc_device_list_destroy(list);
}
