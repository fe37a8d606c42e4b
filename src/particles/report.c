/* Reports, which travel to pinned memory behind the update that made them. */
#include "system.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(oc_particle_event) == 48, "record_events writes three uint4");

typedef struct oc__arriving {
    oc__state state;
    float corners[2][4];
    oc_particle_event events[];
} oc__arriving;

static bool provide_memory(oc_particles *system) {
    oc__reports *reports = &system->reports;
    size_t event_bytes = system->max_events * sizeof(oc_particle_event);
    if (!reports->shown) reports->shown = malloc(2 * event_bytes + 1);
    if (!reports->shown) return oc__out_of_memory(&system->caller);
    if (!reports->arriving) reports->arriving = oc_pinned_alloc(system->caller.env, sizeof(oc__arriving) + event_bytes);
    return reports->arriving && oc__provide(system, &reports->corners, OC_FLOAT4, 2);
}

static bool fetch(oc_particles *system, oc_buffer *buffer, void *destination) {
    if (!oc__enqueued(system, oc_read_async(buffer, 0, oc_buffer_count(buffer), destination))) return false;
    system->reports.arrival = system->latest;
    return true;
}

static bool start(oc_particles *system) {
    oc__reports *reports = &system->reports;
    if (!provide_memory(system) || !oc__fit_windows(system)) return false;
    oc__arriving *into = reports->arriving;
    oc_buffer *state = system->states[0];
    if (oc__most_alive(system) &&
        !(oc__enqueued(system,
                       oc_bounds(oc__live_part(system, OC_VIEW(system->windows[OC__POSITIONS])), reports->corners)) &&
          fetch(system, reports->corners, into->corners)))
        return false;
    if (!fetch(system, state, &into->state) ||
        (system->max_events &&
         !(fetch(system, system->events, into->events) &&
           oc__enqueued(system, oc_fill(state, offsetof(oc__state, events) / sizeof(uint32_t), 1, NULL)))))
        return false;
    reports->time = (double)system->steps * (double)system->time_step;
    reports->is_on_its_way = true;
    reports->is_wanted = false;
    return true;
}

bool oc__report_if_wanted(oc_particles *system) {
    return !system->reports.is_wanted || system->reports.is_on_its_way || start(system);
}

/* Keeps the events that `report` has. */
static oc_status receive(oc__reports *reports, oc_particles_report *report) {
    reports->is_on_its_way = false;
    oc_status status = oc_wait(reports->arrival);
    if (status) return status;
    const oc__state *state = &reports->arriving->state;
    size_t earlier = report->event_count;
    memcpy(reports->shown + earlier, reports->arriving->events, state->events * sizeof(oc_particle_event));
    *report = (oc_particles_report){ reports->time,
                                     state->count,
                                     state->born,
                                     state->died,
                                     state->dropped,
                                     state->lost_events,
                                     .events = reports->shown,
                                     .event_count = earlier + state->events };
    if (!state->count) return OC_OK;
    memcpy(report->low, reports->arriving->corners[0], sizeof report->low);
    memcpy(report->high, reports->arriving->corners[1], sizeof report->high);
    return OC_OK;
}

bool oc_particles_poll(oc_particles *particles, oc_particles_report *report) {
    if (!oc__system_begin(particles, __func__) || !oc__is_present(&particles->caller, report, "the report"))
        return false;
    oc__reports *reports = &particles->reports;
    reports->is_wanted = true;
    if (!reports->is_on_its_way || !oc_ready(reports->arrival)) return false;
    oc_particles_report arrived = { 0 };
    if (receive(reports, &arrived) != OC_OK) return oc__system_end(particles, false), false;
    *report = arrived;
    return true;
}

oc_status oc_particles_read(oc_particles *particles, oc_particles_report *report) {
    if (!oc__system_begin(particles, __func__) || !oc__is_present(&particles->caller, report, "the report"))
        return oc_last_status();
    *report = (oc_particles_report){ 0 };
    oc_status status = particles->reports.is_on_its_way ? receive(&particles->reports, report) : OC_OK;
    if (!status) status = oc__status_of(oc__emit_pending(particles) && start(particles));
    return status ? status : receive(&particles->reports, report);
}

void oc__reports_discard(oc_particles *system) {
    /* The queue is in order, so the next report overwrites it safely. */
    system->reports.is_wanted |= system->reports.is_on_its_way;
    system->reports.is_on_its_way = false;
}

void oc__reports_free(oc_particles *system) {
    oc_pinned_free(system->caller.env, system->reports.arriving);
    oc_buffer_destroy(system->reports.corners);
    free(system->reports.shown);
}
