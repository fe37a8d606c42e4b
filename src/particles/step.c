/* The clock, and the launches of one step. */
#include "system.h"

#include <float.h>
#include <math.h>

#define LONGEST_UPDATE 0.25
#define MOST_PREWARM_STEPS 0x1p17
/* Of a step. Frames of just one step each must not drift into 0 and 2, as 1.0 / 60 and 1.0F / 60 would. */
#define SLACK 1e-3

static unsigned features_of(const oc_particles *system) {
    unsigned features = system->features | (system->is_solid ? OC__SOLID : 0U);
    if (system->has_code) features |= OC__KINDS | OC__CURVES;
    if (system->max_events) features |= OC__HITS;
    return features;
}

static oc_arg or_nothing(const oc_particles *system, oc_buffer *buffer) {
    return oc_unchecked(buffer ? buffer : system->nothing);
}

static bool advance(oc_particles *system) {
    if (system->world_is_stale &&
        !oc__upload(&system->uploads, &system->caller, system->device_world, 0, &system->world, sizeof system->world))
        return false;
    system->world_is_stale = false;
    unsigned features = features_of(system);
    if (features & OC__HITS && !oc__provide(system, &system->hits, OC_FLOAT4, system->capacity)) return false;
    size_t tiles = oc__parts_of(oc__most_alive(system), system->kernels.tile);
    return oc__enqueued(system,
                        oc_launch(oc__kernel(&system->kernels, OC__ADVANCE), oc_range1(tiles * system->kernels.group),
                                  OC__STREAMS_OF(system), oc_unchecked(system->states[0]),
                                  oc_unchecked(system->device_world), oc_unchecked(system->device_kinds),
                                  or_nothing(system, system->heights), or_nothing(system, system->data),
                                  system->dead_bits, system->hit_bits, system->broods, or_nothing(system, system->hits),
                                  features, system->time_step, (double)system->steps * (double)system->time_step));
}

/* Sets the running totals over the words of marks. They stop at the largest uint. */
static bool add_up(oc_particles *system, oc_view words, const char *count_in_word, const char *addition) {
    oc_view marked = oc_first(oc_first(words, oc__parts_of(oc__most_alive(system), 32)),
                              oc__count_at(system, offsetof(oc__state, words)));
    return oc__enqueued(system,
                        oc_inclusive_scan(oc_transformed(marked, OC_UINT, count_in_word), addition, system->totals));
}

static bool record_events(oc_particles *system) {
    return add_up(system, oc_zip(system->dead_bits, system->hit_bits), "popcount(x.s0) + popcount(x.s1)", OC_SUM) &&
           oc__changed_state(system,
                             oc_launch(oc__kernel(&system->kernels, OC__RECORD_EVENTS),
                                       oc__shared_out(&system->kernels, system->max_events, 1), OC__STREAMS_OF(system),
                                       OC__STATES_OF(system), system->dead_bits, system->hit_bits, system->totals,
                                       system->hits, system->events, system->max_events));
}

static bool bear_children(oc_particles *system) {
    return add_up(system, OC_VIEW(system->broods), "x", "add_sat(a, b)") &&
           oc__changed_state(system, oc_launch(oc__kernel(&system->kernels, OC__BEAR_CHILDREN),
                                               oc__shared_out(&system->kernels, system->capacity, 4),
                                               OC__STREAMS_OF(system), OC__STATES_OF(system), system->dead_bits,
                                               system->hit_bits, system->totals, or_nothing(system, system->hits),
                                               oc_unchecked(system->device_kinds), system->capacity, system->seed));
}

static bool settle(oc_particles *system) {
    return add_up(system, OC_VIEW(system->dead_bits), "popcount(x)", OC_SUM) &&
           oc__changed_state(system, oc_launch(oc__kernel(&system->kernels, OC__SETTLE),
                                               oc__shared_out(&system->kernels, oc__most_alive(system), 16),
                                               OC__STREAMS_OF(system), OC__STATES_OF(system), system->dead_bits,
                                               system->totals));
}

static bool step(oc_particles *system, double share_of_the_way) {
    if (system->contacts.enabled && oc__most_alive(system) && !oc__push_apart(system)) return false;
    if (!oc__emit_by_rate(system, share_of_the_way)) return false;
    if (oc__most_alive(system) &&
        !(oc__fit_windows(system) && advance(system) && (!system->max_events || record_events(system)) &&
          (!(system->features & OC__CHILDREN) || bear_children(system)) && settle(system)))
        return false;
    oc__census_expire(&system->census, ++system->steps);
    return true;
}

static bool let_pass(oc_particles *system, double seconds) {
    const double time_step = (double)system->time_step;
    if (!oc__kinds_send(system) || !oc__emit_pending(system)) return false;
    double left = system->lag + seconds;
    const size_t steps = (size_t)(left / time_step + SLACK + left / time_step * (double)FLT_EPSILON);
    for (size_t i = 0; i < steps; i++) {
        if (!step(system, left < time_step * (1 + SLACK) ? 1 : time_step / left)) return false;
        left -= time_step;
    }
    system->lag = steps && left < time_step * SLACK ? 0 : left;
    return oc__report_if_wanted(system);
}

static bool is_time(const oc_particles *system, double seconds) {
    return seconds >= 0 || oc__decline(&system->caller, "the time must be 0 or more, not %g", seconds);
}

oc_future oc_particles_update(oc_particles *particles, double seconds) {
    if (!oc__system_begin(particles, __func__) || !is_time(particles, seconds)) return oc__system_end(particles, false);
    double counted = particles->is_paused ? 0 : fmin(seconds, fmax(LONGEST_UPDATE, (double)particles->time_step));
    /* Emitters jump the part of their way whose time does not count, or they would seem too fast. */
    if (particles->is_paused || counted < seconds)
        oc__emitters_skip(particles, counted > 0 ? 1 - counted / seconds : 1);
    return oc__system_end(particles, let_pass(particles, counted));
}

oc_future oc_particles_prewarm(oc_particles *particles, double seconds) {
    if (!oc__system_begin(particles, __func__) || !is_time(particles, seconds)) return oc__system_end(particles, false);
    double longest = MOST_PREWARM_STEPS * (double)particles->time_step;
    if (seconds > longest)
        return oc__system_end(
            particles,
            oc__decline(&particles->caller, "%g seconds are more than 2^17 steps, which are %g", seconds, longest));
    return oc__system_end(particles, let_pass(particles, seconds));
}

void oc_particles_pause(oc_particles *particles, bool paused) {
    if (oc__system_begin(particles, __func__)) particles->is_paused = paused;
}
