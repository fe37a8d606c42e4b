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
