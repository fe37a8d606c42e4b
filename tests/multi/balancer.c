/* The members' work here is a sleep, so that their speeds are known. */
#include "multi/support.h"

#include <math.h>

TeamSuite(balancer);

typedef struct workload {
    double ms_for_all[OC_MAX_TEAM]; /* 0 for a member that has no memory for it. */
    size_t counts[OC_MAX_TEAM];
    long naps[OC_MAX_TEAM];
    size_t next;
} workload;

enum {
    RANGE = 10000
};

static oc_future nap(oc_env *owner, void *milliseconds) {
    sleep_ms(*(long *)milliseconds);
    return (oc_future){ owner, 0 };
}

static oc_future work(oc_env *owner, size_t member, size_t first, size_t count, void *user) {
    workload *load = user;
    cr_assert(first == load->next && count > 0 && owner == oc_team_env(team, member));
    load->next += count;
    load->counts[member] = count;
    load->naps[member] = lround(load->ms_for_all[member] * (double)count / RANGE);
    if (load->ms_for_all[member] > 0) return oc_then((oc_future){ owner, 0 }, nap, &load->naps[member]);
    oc_env_set_budget(owner, 1);
    cr_assert_null(oc_buffer_create(owner, &(oc_buffer_desc){ OC_UINT, .count = count }));
    return oc_future_failed(owner);
}

static oc_status run(oc_balancer *balancer, workload *load, int times) {
    oc_status status = OC_OK;
    for (int i = 0; i < times && !status; i++) {
        load->next = 0;
        memset(load->counts, 0, sizeof load->counts);
        status = oc_balancer_run(balancer, RANGE, work, load);
        cr_assert_eq(load->next, RANGE);
    }
    return status;
}

Test(balancer, follows_the_speeds_as_they_change_and_drops_a_device_that_is_too_slow) {
    oc_balancer *balancer = oc_balancer_create(team);
    workload load = { .ms_for_all = { 80, 320 } };
    for (size_t i = 2; i < OC_MAX_TEAM; i++) load.ms_for_all[i] = 4000;
    assert_ok(run(balancer, &load, 6));
    cr_assert(load.counts[0] > 2 * load.counts[1] && load.counts[1] > 0 && load.counts[2] == 0, "%zu, %zu and %zu",
              load.counts[0], load.counts[1], load.counts[2]);
    load.ms_for_all[0] = 320, load.ms_for_all[1] = 80;
    assert_ok(run(balancer, &load, 10));
    cr_assert_gt(oc_balancer_shares(balancer)[1], 0.6);
    oc_balancer_destroy(balancer);
}

Test(balancer, a_member_that_fails_is_named_and_the_others_carry_on) {
    oc_balancer *balancer = oc_balancer_create(team);
    workload load = { .ms_for_all = { 10 } };
    for (size_t i = 2; i < OC_MAX_TEAM; i++) load.ms_for_all[i] = 10;
    assert_fails(run(balancer, &load, 1), OC_ERROR_MEMORY, oc_env_device(oc_team_env(team, 1))->name);
    assert_ok(run(balancer, &load, 3));
    cr_assert(load.counts[1] == 0 && oc_balancer_shares(balancer)[1] == 0);
    oc_balancer_destroy(balancer);
}
