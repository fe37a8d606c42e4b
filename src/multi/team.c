#include "identity.h"

#include <ocius/multi/team.h>

#include <CL/cl.h>

#include <stdlib.h>

struct oc_team {
    oc_env *envs[OC_MAX_TEAM];
    size_t size;
    cl_device_id parts[OC_MAX_TEAM]; /* The sub-devices. */
    size_t part_count;
};

static bool join(oc_team *team, oc_env_desc desc, cl_device_id device) {
    if (team->size == OC_MAX_TEAM) return false;
    desc.native_device = device;
    desc.device = NULL;
    desc.require = (oc_device_filter){ 0 };
    if (team->size)
        desc.gl_loader = NULL, desc.gl_user_loader = NULL, desc.interop = OC_INTEROP_AUTO, desc.forbid_copies = false;
    team->envs[team->size] = oc_env_create(&desc);
    if (!team->envs[team->size]) return false;
    team->size++;
    return true;
}

static bool splits(const oc_team_desc *desc, const oc_device_info *device) {
    return desc->cpu_parts > 1 && device->type == OC_DEVICE_CPU;
}

static bool join_in_parts(oc_team *team, const oc_team_desc *desc, const oc_device_info *cpu) {
    cl_device_partition_property counts[OC_MAX_TEAM + 3] = { CL_DEVICE_PARTITION_BY_COUNTS };
    cl_device_id *parts = team->parts + team->part_count;
    if (desc->cpu_parts > cpu->compute_units || desc->cpu_parts > OC_MAX_TEAM - team->size)
        return !oc_fail(NULL, OC_ERROR_INVALID,
                        "oc_team_create: .cpu_parts is %u, but %s has %u compute units, and a team up to %d members",
                        desc->cpu_parts, cpu->name, cpu->compute_units, OC_MAX_TEAM);
    for (unsigned i = 0; i < desc->cpu_parts; i++) counts[1 + i] = cpu->compute_units / desc->cpu_parts;
    cl_int code = clCreateSubDevices(cpu->native, counts, desc->cpu_parts, parts, NULL);
    if (code != CL_SUCCESS)
        return !oc_fail(NULL, OC_ERROR_UNSUPPORTED, "oc_team_create: the driver cannot split %s (%d)", cpu->name, code);
    team->part_count += desc->cpu_parts;
    for (unsigned i = 0; i < desc->cpu_parts; i++)
        if (!join(team, desc->env, parts[i])) return false;
    return true;
}

static bool join_others(oc_team *team, const oc_team_desc *desc, const oc_device_info *first) {
    oc_device_list *list = oc_device_list_create(&desc->env.require);
    const oc_device_info *opened[OC_MAX_TEAM] = { first };
    size_t count = 1;
    bool is_well = list != NULL;
    for (size_t i = 0; is_well && i < list->count && count < OC_MAX_TEAM; i++) {
        const oc_device_info *device = &list->devices[i];
        bool is_new = !device->passed_over;
        for (size_t j = 0; j < count && is_new; j++) is_new = !oc__is_same_hardware(device, opened[j]);
        if (!is_new) continue;
        if (splits(desc, device)) is_well = join_in_parts(team, desc, device);
        if (splits(desc, device) || join(team, desc->env, device->native)) opened[count++] = device;
    }
    oc_device_list_destroy(list);
    return is_well;
}

oc_team *oc_team_create(const oc_team_desc *desc) {
    static const oc_team_desc usual;
    if (!desc) desc = &usual;
    if (desc->env.native_context || desc->env.native_queue) {
        oc_fail(NULL, OC_ERROR_INVALID,
                "oc_team_create: each member makes its own context and queue, so .env can name neither");
        return NULL;
    }
    oc_env *first = oc_env_create(&desc->env);
    oc_team *team = first ? calloc(1, sizeof *team) : NULL;
    if (first && !team) oc_fail(first, OC_ERROR_MEMORY, "oc_team_create: the host is out of memory");
    const oc_device_info *device = oc_env_device(first);
    const bool stays = team && !splits(desc, device);
    if (stays) team->envs[team->size++] = first;
    const bool is_whole = team && (stays || join_in_parts(team, desc, device)) && join_others(team, desc, device);
    if (!stays) oc_env_destroy(first);
    if (is_whole) return team;
    oc_team_destroy(team);
    return NULL;
}

void oc_team_destroy(oc_team *team) {
    if (!team) return;
    while (team->size) oc_env_destroy(team->envs[--team->size]);
    while (team->part_count) clReleaseDevice(team->parts[--team->part_count]);
    free(team);
}

size_t oc_team_size(const oc_team *team) {
    return team ? team->size : 0;
}

oc_env *oc_team_env(const oc_team *team, size_t member) {
    return member < oc_team_size(team) ? team->envs[member] : NULL;
}
