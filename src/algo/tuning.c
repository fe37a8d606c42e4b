/* Which style and shapes an environment uses. */
#include "algo/tiling.h"

#include <string.h>

static const char record_name[] = "algo tuning 1";

/* clang-format off */
static const oc_shape defaults[OC_CORE_COUNT][OC_STYLE_PTX] = {
    /*                       CPU            portable     sub-groups   PTX */
    [OC_CORE_MAP]        = { { 1, 131072 }, { 256, 16 }, { 256, 16 }, { 256, 16 } },
    [OC_CORE_REDUCE]     = { { 1, 1024 },   { 128, 64 }, { 256, 64 }, { 256, 64 } },
    [OC_CORE_SCAN]       = { { 1, 131072 }, { 128, 64 }, { 256, 64 }, { 256, 144 } },
    [OC_CORE_COMPACT]    = { { 1, 131072 }, { 128, 64 }, { 256, 64 }, { 128, 192 } },
    [OC_CORE_SORT]       = { { 1, 128 },    { 128, 64 }, { 128, 64 }, { 256, 144 } },
    [OC_CORE_SORT_PAIRS] = { { 1, 256 },    { 128, 64 }, { 128, 64 }, { 256, 144 } },
    [OC_CORE_MERGE]      = { { 1, 8192 },   { 128, 32 }, { 256, 32 }, { 256, 64 } },
    [OC_CORE_HISTOGRAM]  = { { 1, 65536 },  { 256, 32 }, { 256, 32 }, { 512, 64 } },
};
/* clang-format on */

const char *oc_core_name(oc_core core) {
    static const char *const names[] = {
        "map", "reduce", "scan", "compact", "sort", "sort_pairs", "merge", "histogram"
    };
    return (unsigned)core < OC_CORE_COUNT ? names[core] : "unknown";
}

static bool supports(const oc_device_info *device, oc_kernel_style style) {
    bool shuffles = oc_device_has(device, "cl_intel_subgroups") || oc_device_has(device, "cl_khr_subgroup_shuffle");
    switch (style) {
    case OC_STYLE_CPU:
    case OC_STYLE_PORTABLE: return true;
    case OC_STYLE_SUB_GROUPS:
        /* PoCL's shuffles are barriers for the whole work-group. */
        return shuffles && strcmp(device->platform, "Portable Computing Language") != 0 &&
               oc_device_has(device, "cl_intel_required_subgroup_size") && device->max_group >= OC__SUB_GROUP;
    case OC_STYLE_PTX: return strcmp(device->platform, "NVIDIA CUDA") == 0 && device->max_group >= 32;
    default: return false;
    }
}

/* Fills the zeros in, and returns what is wrong with the rest, or NULL. */
static const char *complete(const oc_device_info *device, oc_tuning *tuning) {
    if (!tuning->style) {
        tuning->style = device->type == OC_DEVICE_CPU ? OC_STYLE_CPU : OC_STYLE_PTX;
        while (!supports(device, tuning->style)) tuning->style--;
    }
    if (!supports(device, tuning->style)) return "the device cannot run that style";
    if (tuning->style == OC_STYLE_CPU && device->type != OC_DEVICE_CPU)
        return "the CPU style waits for other work-groups, so it needs a CPU";
    for (size_t core = 0; core < OC_CORE_COUNT; core++) {
        oc_shape *shape = &tuning->shapes[core];
        if (!shape->group) shape->group = defaults[core][tuning->style - 1].group;
        if (!shape->bytes) shape->bytes = defaults[core][tuning->style - 1].bytes;
        if (shape->group & (shape->group - 1) || shape->group > (tuning->style == OC_STYLE_CPU ? 1 : OC__LARGEST_GROUP))
            return "a work-group's size must be a power of two up to 1024, and 1 in the CPU style";
    }
    if (tuning->shapes[OC_CORE_REDUCE].bytes > 4096) return "a reduction can take at most 4096 bytes at a time";
    return NULL;
}

void oc__tuning_start(oc__algo *algo, oc_env *env) {
    if (oc_cache_load(env, record_name, &algo->tuning, sizeof algo->tuning) &&
        !complete(oc_env_device(env), &algo->tuning))
        return;
    algo->tuning = (oc_tuning){ 0 };
    complete(oc_env_device(env), &algo->tuning);
}

bool oc__tuning_store(oc_env *env, const oc_tuning *tuning) {
    return oc_cache_store(env, record_name, tuning, sizeof *tuning);
}

oc_tuning oc_tuning_get(oc_env *env) {
    oc__algo *algo = env ? oc__algo_of(env) : NULL;
    if (!algo) return (oc_tuning){ 0 };
    oc__mutex_lock(&algo->lock);
    oc_tuning tuning = algo->tuning;
    oc__mutex_unlock(&algo->lock);
    return tuning;
}

oc_status oc_tuning_set(oc_env *env, const oc_tuning *tuning) {
    if (!env) return oc_fail(env, OC_ERROR_NULL_HANDLE, "oc_tuning_set: the environment");
    oc__algo *algo = oc__algo_of(env);
    if (!algo) return oc_fail(env, OC_ERROR_MEMORY, "oc_tuning_set: the host is out of memory");
    oc_tuning wanted = tuning ? *tuning : (oc_tuning){ 0 };
    const char *problem = complete(oc_env_device(env), &wanted);
    if (problem) return oc_fail(env, OC_ERROR_INVALID, "oc_tuning_set: %s", problem);
    oc__mutex_lock(&algo->lock);
    if (wanted.style != algo->tuning.style) {
        /* Its words have their stamps elsewhere. */
        oc_buffer_destroy(algo->board);
        algo->board = NULL;
    }
    algo->tuning = wanted;
    oc__mutex_unlock(&algo->lock);
    return OC_OK;
}
