#include "multi/support.h"
#include "support/layer.h"

#include <CL/cl_ext.h>

TestSuite(team, .fini = close_team, .timeout = SECONDS_ALLOWED);

Test(team, takes_two_cards_of_one_name_but_one_card_once) {
    use_two_pocl_devices();
    for (unsigned char second = 1; second <= 2; second++) {
        for (int device = 0; device < 2; device++) {
            misreport(device, CL_DEVICE_TYPE, cl_device_type, CL_DEVICE_TYPE_GPU);
            misreport_text(device, CL_DEVICE_EXTENSIONS, "cl_khr_device_uuid");
            layer->answer(device, CL_DEVICE_UUID_KHR, (unsigned char[16]){ device ? second : 1 }, 16);
        }
        team = oc_team_create(NULL);
        cr_assert_eq(oc_team_size(team), second);
        close_team();
    }
    assert_all_released();
}

Test(team, follows_the_filter_and_leaves_out_a_device_that_does_not_open) {
    use_two_pocl_devices();
    misreport_text(0, CL_DEVICE_NAME, "other");
    team = oc_team_create(&(oc_team_desc){ .env.require.name = "pthread" });
    cr_assert(oc_team_size(team) == 1 && oc_env_device(oc_team_env(team, 0))->index == 1 && !oc_team_env(team, 1));
    close_team();
    layer->fail((layer_failure){ "clCreateContext", .nth = 2 });
    team = oc_team_create(&(oc_team_desc){ .env.log = log_quietly });
    cr_assert(oc_team_size(team) == 1 && logged.errors == 1);
    assert_not_created(oc_team_create(&(oc_team_desc){ .env.require.name = "absent" }), OC_ERROR_NO_DEVICE, "absent");
}

Test(team, splits_a_cpu) {
    oc_team_desc desc = { .env.require.type = OC_DEVICE_CPU };
    team = oc_team_create(&desc);
    const unsigned cores = oc_env_device(oc_team_env(team, 0))->compute_units;
    if (cores < 2) cr_skip_test("there is no CPU device with two cores");
    close_team();
    desc.cpu_parts = 2;
    team = oc_team_create(&desc);
    cr_assert_eq(oc_team_size(team), 2, "%s", oc_last_error());
    for (size_t i = 0; i < 2; i++) {
        uint32_t sum = 0;
        cr_assert_eq(oc_env_device(oc_team_env(team, i))->compute_units, cores / 2);
        assert_ok(oc_wait(oc_reduce(oc_counting(oc_team_env(team, i), 100), OC_SUM, &sum)));
        cr_assert_eq(sum, 4950);
    }
    desc.cpu_parts = cores + 1;
    assert_not_created(oc_team_create(&desc), OC_ERROR_INVALID, ".cpu_parts");
}
