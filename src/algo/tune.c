/* Searching for better shapes: the bytes for each item first, then the work-group. */
#include "algo/tiling.h"

#include <ocius/algo.h>

#include <math.h>

typedef struct search {
    oc_env *env;
    const oc_tune_desc *desc;
    oc_buffer *noise;
    oc_buffer *keys;
    oc_buffer *values;
    oc_tuning best;
    double best_ms;
    oc_status status;
} search;

static oc_future run(const search *work, oc_core core) {
    switch (core) {
    case OC_CORE_MAP: return oc_transform(work->noise, "x + 1", work->keys);
    case OC_CORE_REDUCE: return oc_reduce(work->noise, OC_SUM, work->keys);
    case OC_CORE_SCAN: return oc_inclusive_scan(work->noise, OC_SUM, work->keys);
    case OC_CORE_COMPACT: return oc_copy_if(work->noise, "x & 1", work->keys, NULL);
    case OC_CORE_SORT: return oc_sort(work->keys, NULL);
    case OC_CORE_SORT_PAIRS: return oc_sort_by_key(work->keys, work->values, NULL);
    case OC_CORE_HISTOGRAM: return oc_histogram(work->noise, 0, 0x1p32, oc_first(work->values, 256));
    default: return oc_sort(oc_first(work->keys, oc_buffer_count(work->keys) / 8), &(oc_order){ .less.text = "a < b" });
    }
}

/* The least of several runs, since noise only adds. */
static double time_core(search *work, oc_core core) {
    const int64_t budget = 100000000;
    double least = HUGE_VAL;
    int64_t deadline = INT64_MAX;
    for (int runs = 0; !work->status && runs < 50 && (runs < 4 || oc__os_now() < deadline); runs++) {
        if (core >= OC_CORE_SORT && core <= OC_CORE_MERGE) work->status = oc_wait(oc_convert(work->noise, work->keys));
        int64_t start = oc__os_now();
        if (!work->status) work->status = oc_wait(run(work, core));
        least = fmin(least, (double)(oc__os_now() - start) / 1e6);
        if (runs == 0) deadline = oc__os_now() + budget;
    }
    return least;
}

static void try_shape(search *work, oc_core core, oc_shape shape) {
    const double clearly_faster = 0.98;
    oc_tuning tuning = work->best;
    tuning.shapes[core] = shape;
    if (!work->status) work->status = oc_tuning_set(work->env, &tuning);
    oc_tuning_trial trial = { core, shape, time_core(work, core), false };
    if (work->status) return;
    trial.is_best = trial.ms < clearly_faster * work->best_ms;
    if (trial.is_best) {
        work->best = tuning;
        work->best_ms = trial.ms;
    }
    if (work->desc->report) work->desc->report(&trial, work->desc->user);
}

static void tune_core(search *work, oc_core core) {
    static const unsigned quarters[] = { 4, 2, 3, 5, 6, 8 };
    oc_shape usual = work->best.shapes[core];
    bool on_cpu = work->best.style == OC_STYLE_CPU;
    work->best_ms = HUGE_VAL;
    for (size_t i = 0; i < OC__LENGTH(quarters); i++) {
        bool is_power = (quarters[i] & (quarters[i] - 1)) == 0;
        if (is_power || (!on_cpu && core != OC_CORE_MERGE))
            try_shape(work, core, (oc_shape){ usual.group, usual.bytes * quarters[i] / 4 });
    }
    unsigned bytes = work->best.shapes[core].bytes;
    if (!on_cpu) try_shape(work, core, (oc_shape){ usual.group / 2, bytes });
    if (on_cpu || usual.group == OC__LARGEST_GROUP) return;
    try_shape(work, core, (oc_shape){ usual.group * 2, bytes });
    try_shape(work, core, (oc_shape){ usual.group * 2, bytes / 2 });
}

static void search_all(search *work) {
    const oc_device_info *device = oc_env_device(work->env);
    size_t count = (size_t)1 << (device->type == OC_DEVICE_CPU ? 22 : 25);
    count = work->desc->count ? work->desc->count : oc__least(count, (size_t)(device->memory / 64));
    oc_buffer **buffers[] = { &work->noise, &work->keys, &work->values };
    for (size_t i = 0; i < OC__LENGTH(buffers) && !work->status; i++) {
        *buffers[i] = oc_buffer_create(work->env, &(oc_buffer_desc){ .type = OC_UINT, .count = count });
        if (!*buffers[i]) work->status = oc_last_status();
    }
    if (!work->status) work->status = oc_wait(oc_random_uniform(work->noise, 1, 0, UINT32_MAX));
    for (int core = 0; core < OC_CORE_COUNT; core++) tune_core(work, (oc_core)core);
    for (size_t i = 0; i < OC__LENGTH(buffers); i++) oc_buffer_destroy(*buffers[i]);
}

oc_status oc_tune(oc_env *env, const oc_tune_desc *desc) {
    static const oc_tune_desc defaults;
    if (!env) return oc_fail(env, OC_ERROR_NULL_HANDLE, "oc_tune: the environment");
    oc_tuning before = oc_tuning_get(env);
    search work = { env, desc ? desc : &defaults, .status = oc_tuning_set(env, &(oc_tuning){ .style = before.style }) };
    work.best = oc_tuning_get(env);
    search_all(&work);
    oc_tuning_set(env, work.status ? &before : &work.best);
    if (work.status || oc__tuning_store(env, &work.best)) return work.status;
    return oc_fail(env, OC_ERROR_FILE,
                   "oc_tune: the cache is off or cannot be written, so only this environment has the result");
}
