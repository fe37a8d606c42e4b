#include "runtime/profile.h"

#include "runtime/queue.h"
#include "runtime/trace.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct row {
    oc__link link;
    oc_profile_row shown;
    char name[];
} row;

typedef struct note {
    row *counted_in; /* NULL for a command that is not timed. */
    int64_t enqueued;
    size_t bytes;
} note;

typedef struct oc__profile {
    oc__mutex lock; /* For the rows, since spans come from threads without the environment's. */
    oc__link rows;
    bool traces;
    int64_t clock_offset; /* From the device's clock to the host's. */
    bool has_offset;
    note notes[OC__RING_SIZE];
} oc__profile;

static const char *const kind_names[] = {
    [OC_PROFILE_KERNEL] = "kernel", [OC_PROFILE_TRANSFER] = "transfer", [OC_PROFILE_HANDOFF] = "handoff"
};

static bool queue_keeps_time(cl_command_queue queue) {
    cl_command_queue_properties properties = 0;
    clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    return properties & CL_QUEUE_PROFILING_ENABLE;
}

oc_status oc__profile_start(oc_env *env, const oc_env_desc *desc) {
    static const char untimed[] = "the .native_queue was made without CL_QUEUE_PROFILING_ENABLE";
    const char *path = oc__os_variable("OCIUS_TRACE");
    if (!desc->profile && !path) return OC_OK;
    if (env->queue && !queue_keeps_time(env->queue)) {
        if (desc->profile) return oc__error(OC_ERROR_INVALID, ".profile is set, but %s", untimed);
        oc__warn(&env->log, "OCIUS_TRACE leaves this environment out: %s", untimed);
        return OC_OK;
    }
    oc__profile *profile = env->profile = calloc(1, sizeof *profile);
    if (!profile) return oc__error_memory();
    oc__mutex_init(&profile->lock);
    oc__list_init(&profile->rows);
    profile->traces = path && oc__trace_join(env, path);
    return OC_OK;
}

void oc__profile_free(oc_env *env) {
    if (!env->profile) return;
    if (env->profile->traces) oc__trace_flush(env);
    OC__EACH(row, each, &env->profile->rows) free(each);
    oc__mutex_destroy(&env->profile->lock);
    free(env->profile);
}

/* NULL if there is no memory, which leaves the command uncounted. */
static row *row_for(oc__profile *profile, oc_profile_kind kind, const char *name) {
    oc__mutex_lock(&profile->lock);
    row *found = NULL;
    OC__EACH(row, each, &profile->rows) {
        if (each->shown.kind == kind && strcmp(each->name, name) == 0) found = each;
    }
    if (!found) {
        size_t size = strlen(name) + 1;
        found = malloc(sizeof *found + size);
        if (found) found->shown = (oc_profile_row){ .kind = kind, .name = memcpy(found->name, name, size) };
        if (found) oc__list_append(&profile->rows, &found->link);
    }
    oc__mutex_unlock(&profile->lock);
    return found;
}

static void count(oc_env *env, row *counted, oc__trace_track track, int64_t start, int64_t duration, size_t bytes) {
    oc_profile_row *shown = &counted->shown;
    double ms = (double)duration * 1e-6;
    oc__mutex_lock(&env->profile->lock);
    if (!shown->count++ || ms < shown->least_ms) shown->least_ms = ms;
    if (ms > shown->most_ms) shown->most_ms = ms;
    shown->total_ms += ms;
    shown->bytes += bytes;
    oc__trace_event event = { track, kind_names[shown->kind], counted->name, start, duration, bytes };
    oc__mutex_unlock(&env->profile->lock);
    if (env->profile->traces) oc__trace_add(env, &event);
}

void oc__profile_command(oc_env *env, oc_profile_kind kind, const char *name, size_t bytes) {
    env->profile->notes[env->submitted % OC__RING_SIZE] =
        (note){ .enqueued = oc__os_now(), .counted_in = row_for(env->profile, kind, name), .bytes = bytes };
}

static bool time_of(cl_event event, cl_profiling_info moment, int64_t *time) {
    return clGetEventProfilingInfo(event, moment, sizeof(cl_ulong), time, NULL) == CL_SUCCESS;
}

void oc__profile_retire(oc_env *env, int64_t first, int64_t count_retired) {
    oc__profile *profile = env->profile;
    for (int64_t serial = first; serial < first + count_retired; serial++) {
        note *noted = &profile->notes[serial % OC__RING_SIZE];
        cl_event event = *oc__event_of(env, serial);
        int64_t queued = 0;
        int64_t start = 0;
        int64_t end = 0;
        if (noted->counted_in && time_of(event, CL_PROFILING_COMMAND_QUEUED, &queued) &&
            time_of(event, CL_PROFILING_COMMAND_START, &start) && time_of(event, CL_PROFILING_COMMAND_END, &end)) {
            /* One offset for all, so that commands keep their order and never overlap. */
            if (!profile->has_offset) profile->clock_offset = noted->enqueued - queued;
            profile->has_offset = true;
            count(env, noted->counted_in, OC__DEVICE_TRACK, start + profile->clock_offset,
                  end > start ? end - start : 0, noted->bytes);
        }
        noted->counted_in = NULL;
    }
    if (profile->traces) oc__trace_flush(env);
}

void oc__profile_collect(oc_env *env) {
    if (!env->profile || oc__poll(env, env->submitted)) return;
    while (env->retired < env->submitted && oc__poll(env, env->retired + 1)) continue;
}

void oc__profile_span(oc_env *env, oc_profile_kind kind, const char *name, int64_t start, size_t bytes) {
    row *counted = env->profile ? row_for(env->profile, kind, name) : NULL;
    if (counted)
        count(env, counted, kind == OC_PROFILE_HANDOFF ? OC__GL_TRACK : OC__COPIER_TRACK, start, oc__os_now() - start,
              bytes);
}

size_t oc_profile_rows(oc_env *env, oc_profile_row *rows, size_t capacity) {
    if (!env || !env->profile) return 0;
    if (!rows) capacity = 0;
    oc__mutex_lock(&env->lock);
    oc__profile_collect(env);
    oc__mutex_unlock(&env->lock);
    size_t total = 0;
    oc__mutex_lock(&env->profile->lock);
    OC__EACH(row, each, &env->profile->rows) {
        if (!each->shown.count) continue;
        size_t at = total < capacity ? total : capacity;
        for (; at && rows[at - 1].total_ms < each->shown.total_ms; at--)
            if (at < capacity) rows[at] = rows[at - 1];
        if (at < capacity) rows[at] = each->shown;
        total++;
    }
    oc__mutex_unlock(&env->profile->lock);
    return total;
}

void oc_profile_print(oc_env *env, FILE *out) {
    if (!out) return;
    if (!env || !env->profile) {
        fprintf(out, "Profiling is off. Create the environment with .profile, or set OCIUS_TRACE.\n");
        return;
    }
    const size_t spare = 16; /* More may finish between the two calls. */
    size_t capacity = oc_profile_rows(env, NULL, 0) + spare;
    oc_profile_row *rows = calloc(capacity, sizeof *rows);
    size_t total = rows ? oc_profile_rows(env, rows, capacity) : 0;
    fprintf(out, "%-8s  %-24s %8s %11s %10s %10s %10s %10s\n", "kind", "name", "count", "total ms", "mean ms",
            "least ms", "most ms", "MB");
    for (size_t i = 0; i < total && i < capacity; i++) {
        const oc_profile_row *shown = &rows[i];
        fprintf(out, "%-8s  %-24s %8" PRIu64 " %11.3f %10.4f %10.4f %10.4f", kind_names[shown->kind], shown->name,
                shown->count, shown->total_ms, shown->total_ms / (double)shown->count, shown->least_ms, shown->most_ms);
        if (shown->bytes) fprintf(out, " %10.3f", (double)shown->bytes * 1e-6);
        fprintf(out, "\n");
    }
    free(rows);
}

void oc_profile_reset(oc_env *env) {
    if (!env || !env->profile) return;
    oc_profile_rows(env, NULL, 0);
    oc__mutex_lock(&env->profile->lock);
    OC__EACH(row, each, &env->profile->rows) {
        each->shown = (oc_profile_row){ .kind = each->shown.kind, .name = each->name };
    }
    oc__mutex_unlock(&env->profile->lock);
}
