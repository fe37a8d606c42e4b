#include "multi/support.h"

oc_team *team;

void open_team(void) {
    const bool is_machines = getenv("OCIUS_TEST_TEAM") != NULL;
    if (!is_machines) setenv("POCL_DEVICES", "pthread pthread pthread", 1);
    team = oc_team_create(
        &(oc_team_desc){ .env = { .require.vendor = is_machines ? NULL : "portable", .log = log_quietly } });
    if (oc_team_size(team) < 2) skip_unless_required("team", team ? "there is only one device" : oc_last_error());
}

void close_team(void) {
    oc_team_destroy(team);
    team = NULL;
}

oc_buffer *buffer_on(size_t member, size_t count, const uint32_t *data) {
    oc_buffer *buffer =
        oc_buffer_create(oc_team_env(team, member), &(oc_buffer_desc){ OC_UINT, .count = count, .data = data });
    cr_assert(buffer, "%s", oc_last_error());
    return buffer;
}
