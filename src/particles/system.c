/* A system's life, and its buffers. */
#include "system.h"

#include <stdlib.h>

#define MOST_EVENTS ((size_t)1 << 20)

bool oc__system_begin(oc_particles *system, const char *call) {
    if (!system) return oc__is_present(&(oc__caller){ .name = call }, system, "the particle system");
    system->caller = (oc__caller){ system->caller.env, call, "" };
    system->latest = (oc_future){ system->caller.env, system->latest.serial > 0 ? system->latest.serial : 0 };
    return true;
}

oc_future oc__system_end(const oc_particles *system, bool succeeded) {
    return succeeded ? system->latest : oc_future_failed(system ? system->caller.env : NULL);
}

bool oc__changed_state(oc_particles *system, oc_future launch) {
    if (!oc__enqueued(system, launch)) return false;
    oc_buffer *before = system->states[0];
    system->states[0] = system->states[1];
    system->states[1] = before;
    return true;
}

oc_view oc__count_at(const oc_particles *system, size_t offset) {
    return oc_strided(system->states[0], OC_UINT, sizeof(oc__state), offset);
}

oc_view oc__live_part(const oc_particles *system, oc_view view) {
    return oc_first(oc_first(view, oc__most_alive(system)), oc__count_at(system, offsetof(oc__state, count)));
}

size_t oc__most_alive(const oc_particles *system) {
    /* Only the device knows how many children there are. */
    bool is_unknown = system->features & OC__CHILDREN;
    return is_unknown || system->census.total > system->capacity ? system->capacity : (size_t)system->census.total;
}

bool oc__fit_windows(oc_particles *system) {
    /* In coarse steps, so that they seldom change. */
    size_t most = oc__most_alive(system);
    size_t grain = 1024;
    while (grain <= most / 16) grain *= 2;
    size_t length = (most / grain + 1) * grain;
    if (length > system->capacity) length = system->capacity;
    for (size_t i = 0; i < OC__STREAMS; i++) {
        if (!system->streams[i] || oc_buffer_count(system->windows[i]) == length) continue;
        oc_buffer_destroy(system->windows[i]);
        system->windows[i] = oc_buffer_slice(system->streams[i], 0, length);
        if (!system->windows[i]) return false;
    }
    return true;
}

bool oc__provide(oc_particles *system, oc_buffer **buffer, oc_type type, size_t count) {
    return oc__provide_buffer(system->caller.env, buffer, (oc_buffer_desc){ type, .count = count });
}

bool oc__provide_bytes(oc_particles *system, oc_buffer **buffer, size_t bytes) {
    if (oc_buffer_bytes(*buffer) < bytes) {
        oc_buffer_destroy(*buffer);
        *buffer = NULL;
    }
    return oc__provide(system, buffer, OC_UCHAR, bytes);
}

oc_buffer *oc__stream_create(const oc_particles *system, oc_type type) {
    return oc_buffer_create(
        system->caller.env,
        &(oc_buffer_desc){ .type = type, .count = system->capacity, .gl = system->gl, .gl_only_reads = true });
}

static bool create_buffers(oc_particles *system) {
    static const oc_type vertex_types[] = { OC_FLOAT4, OC_FLOAT4, OC_UCHAR4, OC_FLOAT, OC_UINT2 };
    static const oc_particle_draws none = { { 0, 1 }, { 4 }, { 0, 1 } };
    for (size_t i = 0; i < OC__LENGTH(vertex_types); i++) {
        system->streams[i] = oc__stream_create(system, vertex_types[i]);
        if (!system->streams[i]) return false;
    }
    system->draws = oc_buffer_create(system->caller.env, &(oc_buffer_desc){ .type = OC_UINT,
                                                                            .count = sizeof none / sizeof(uint32_t),
                                                                            .data = &none,
                                                                            .gl = system->gl,
                                                                            .gl_only_reads = true });
    size_t words = oc__parts_of(system->capacity, 32);
    return system->draws && oc__provide(system, &system->streams[OC__ORIGINS], OC_UINT2, system->capacity) &&
           oc__provide(system, &system->states[0], OC_UINT, sizeof(oc__state) / sizeof(uint32_t)) &&
           oc__provide(system, &system->states[1], OC_UINT, sizeof(oc__state) / sizeof(uint32_t)) &&
           oc__provide(system, &system->nothing, OC_FLOAT, 4) &&
           oc__provide(system, &system->dead_bits, OC_UINT, words) &&
           oc__provide(system, &system->hit_bits, OC_UINT, words) &&
           oc__provide(system, &system->broods, OC_UINT, words) &&
           oc__provide(system, &system->totals, OC_UINT, words) &&
           oc__provide(system, &system->events, OC_UINT4, 3 * system->max_events) &&
           oc__provide_bytes(system, &system->device_world, sizeof(oc__world)) && oc__fit_windows(system);
}

static bool check(const oc__caller *caller, const oc_particles_desc *desc) {
    if (!oc__is_present(caller, caller->env, "the environment")) return false;
    if (!desc || desc->capacity < 1 || desc->capacity > OC_MAX_PARTICLES)
        return oc__decline(caller, ".capacity must be from 1 to 2^28, not %zu", desc ? desc->capacity : 0);
    if (desc->max_events > MOST_EVENTS) return oc__decline(caller, ".max_events must be at most 2^20");
    return desc->time_step == 0 || oc__follows(caller, &(oc__rule)OC__RULE(desc, time_step, 1e-4F, 1), 1);
}

oc_particles *oc_particles_create(oc_env *env, const oc_particles_desc *desc) {
    const oc__caller caller = { env, __func__, "" };
    if (!check(&caller, desc)) return NULL;
    oc_particles *system = malloc(sizeof *system);
    if (!system) {
        oc__out_of_memory(&caller);
        return NULL;
    }
    const float usual_step = desc->physics.contacts.enabled ? 1.0F / 240 : 1.0F / 60;
    *system = (oc_particles){ caller,
                              oc__kernels_for(env),
                              desc->capacity,
                              desc->gl,
                              desc->seed,
                              .time_step = desc->time_step == 0 ? usual_step : desc->time_step,
                              .has_code = desc->code != NULL,
                              .max_events = desc->max_events };
    oc__kernels *kernels = &system->kernels;
    if (oc__physics_set(system, &desc->physics) &&
        oc__kernel_with_code(kernels, OC__ADVANCE, desc->code, desc->functions) && oc__kernel(kernels, OC__EMIT) &&
        oc__kernel(kernels, OC__SETTLE) && create_buffers(system))
        return system;
    oc_particles_destroy(system);
    return NULL;
}

void oc_particles_destroy(oc_particles *particles) {
    if (!particles) return;
    oc__reports_free(particles);
    oc__uploads_free(&particles->uploads);
    oc__emitters_free(particles);
    oc__kernels_free(&particles->kernels);
    for (size_t i = 0; i < OC__STREAMS; i++) {
        oc_buffer_destroy(particles->windows[i]);
        oc_buffer_destroy(particles->streams[i]);
    }
    oc_buffer *others[] = { particles->draws,     particles->states[0],    particles->states[1],     particles->nothing,
                            particles->dead_bits, particles->hit_bits,     particles->broods,        particles->totals,
                            particles->hits,      particles->events,       particles->device_world,  particles->heights,
                            particles->data,      particles->device_kinds, particles->device_batches };
    for (size_t i = 0; i < OC__LENGTH(others); i++) oc_buffer_destroy(others[i]);
    free(particles->pending.items);
    free(particles);
}

static bool clear(oc_particles *system, oc_buffer *buffer, size_t first, size_t count) {
    return oc__enqueued(system, oc_fill(buffer, first, count, NULL));
}

oc_future oc_particles_reset(oc_particles *particles) {
    static const size_t counts_in_draws[] = { offsetof(oc_particle_draws, points[0]),
                                              offsetof(oc_particle_draws, instances[1]),
                                              offsetof(oc_particle_draws, triangles[0]) };
    bool cleared = oc__system_begin(particles, __func__) &&
                   clear(particles, particles->streams[OC__COLOURS], 0, oc__most_alive(particles)) &&
                   clear(particles, particles->streams[OC__SIZES], 0, oc__most_alive(particles));
    for (size_t i = 0; i < OC__LENGTH(counts_in_draws) && cleared; i++)
        cleared = clear(particles, particles->draws, counts_in_draws[i] / sizeof(uint32_t), 1);
    if (!cleared || !clear(particles, particles->states[0], 0, oc_buffer_count(particles->states[0])))
        return oc__system_end(particles, false);
    particles->steps = 0;
    particles->lag = 0;
    particles->census = (oc__census){ 0 };
    particles->pending.count = particles->pending.births = 0;
    oc__emitters_reset(particles);
    oc__reports_discard(particles);
    return oc__system_end(particles, true);
}

oc_particle_vertices oc_particles_vertices(const oc_particles *particles) {
    if (!particles) return (oc_particle_vertices){ 0 };
    oc_buffer *const *streams = particles->streams;
    return (oc_particle_vertices){ streams[OC__POSITIONS], streams[OC__VELOCITIES],   streams[OC__COLOURS],
                                   streams[OC__SIZES],     streams[OC__TAGS],         particles->draws,
                                   streams[OC__ORDER],     oc__most_alive(particles), (float)particles->lag };
}
