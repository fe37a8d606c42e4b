/* Two independent tasks, each on a device of its own if there are two, and one wait for both. */
#include <ocius/multi.h>

#include <stdio.h>

int main(void) {
    oc_team *team = oc_team_create(NULL);
    if (!team) return 1;
    oc_env *one = oc_team_env(team, 0);
    oc_env *other = oc_team_env(team, oc_team_size(team) > 1);

    uint32_t inside = 0;
    uint64_t squares = 0;
    const oc_future tasks[] = {
        oc_count_if(oc_counting(one, 4000000), "length(oc_uniform4(1, x).xy) < 1", &inside),
        oc_transform_reduce(oc_counting(other, 1000001), "(ulong)x * x", OC_SUM, &squares),
    };
    const oc_status status = oc_wait(oc_all(tasks, 2));
    if (!status)
        printf("pi is about %.2f, and the first million squares add up to %llu\n", inside / 1e6,
               (unsigned long long)squares);
    oc_team_destroy(team);
    return status != OC_OK;
}
