/* Bursts and rates. Their batches are gathered, so that any number of emitters costs one launch. */
#include "system.h"
#include "vectors.h"

#include <float.h>
#include <stdlib.h>

#define MOST_IN_A_LAUNCH ((uint64_t)1 << 31)

enum {
    MOST_PENDING = 16384
};

static bool launch(oc_particles *system, const oc__geometry *geometry) {
    oc__batch_list *pending = &system->pending;
    size_t count = pending->count;
    size_t births = (size_t)pending->births;
    pending->count = pending->births = 0;
    if (!count) return true;
    return oc__kinds_send(system) && oc__fit_windows(system) &&
           oc__provide_bytes(system, &system->device_batches, pending->room * sizeof(oc__batch)) &&
           oc__upload(&system->uploads, &system->caller, system->device_batches, 0, pending->items,
                      count * sizeof(oc__batch)) &&
           oc__changed_state(system, oc_launch(oc__kernel(&system->kernels, OC__EMIT),
                                               oc__shared_out(&system->kernels, births, 1), OC__STREAMS_OF(system),
                                               OC__STATES_OF(system), oc_unchecked(system->device_kinds),
                                               system->capacity, system->seed, oc_unchecked(system->device_batches),
                                               count, births, OC__STREAM_ARGS(geometry->positions, system->nothing),
                                               OC__STREAM_ARGS(geometry->indices, system->nothing),
                                               OC__STREAM_ARGS(geometry->colours, system->nothing),
                                               geometry->areas ? geometry->areas : system->nothing,
                                               oc_buffer_count(geometry->areas)));
}

bool oc__emit_pending(oc_particles *system) {
    return launch(system, &(oc__geometry){ 0 });
}

static bool add(oc_emitter *emitter, oc__batch batch, uint64_t births) {
    oc_particles *system = emitter->system;
    oc__batch_list *pending = &system->pending;
    uint64_t points = emitter->geometry.positions.layout.count;
    if (!births) return true;
    /* A launch takes one emitter's buffers. */
    if ((points || pending->count == MOST_PENDING || pending->births + births > MOST_IN_A_LAUNCH) &&
        !oc__emit_pending(system))
        return false;
    if (pending->count == pending->room) {
        size_t room = pending->room ? 2 * pending->room : 4;
        oc__batch *items = realloc(pending->items, room * sizeof *items);
        if (!items) return oc__out_of_memory(&system->caller);
        pending->items = items;
        pending->room = room;
    }
    batch.first = (unsigned)pending->births;
    batch.first_point = points ? (unsigned)(emitter->next_point % points) : 0;
    pending->items[pending->count++] = batch;
    pending->births += births;
    uint64_t life = oc__steps_in_life(batch.times.y, system->time_step);
    oc__census_add(&system->census, system->steps, life, births);
    oc__emitter_bore(emitter, life);
    if (!points) return true;
    emitter->next_point = (uint32_t)((batch.first_point + births) % points);
    return launch(system, &emitter->geometry);
}

oc_status oc_emitter_burst(oc_emitter *emitter, size_t count) {
    if (!oc__emitter_begin(emitter, __func__)) return oc_last_status();
    if (count > MOST_IN_A_LAUNCH)
        return oc__status_of(oc__decline(&emitter->system->caller, "a burst can have 2^31 particles, not %zu", count));
    oc__batch batch = emitter->batch;
    batch.position = oc__vec_of(emitter->desc.position, 0);
    return oc__status_of(add(emitter, batch, count));
}

/* Returns the way that it went. */
static oc__vec travel(oc_emitter *emitter, double share) {
    const float *goal = emitter->desc.position;
    const oc__vec from = emitter->batch.position;
    const float part = (float)share;
    const oc__vec way = { (goal[0] - from.x) * part, (goal[1] - from.y) * part, (goal[2] - from.z) * part, 0 };
    emitter->batch.position =
        share < 1 ? (oc__vec){ from.x + way.x, from.y + way.y, from.z + way.z, 0 } : oc__vec_of(goal, 0);
    return way;
}

void oc__emitters_skip(oc_particles *system, double share) {
    for (size_t i = 0; i < system->emitter_count; i++) travel(system->emitters[i], share);
}

static bool emit_on_the_way(oc_emitter *emitter, double share) {
    const double time_step = (double)emitter->system->time_step;
    const float pace = (float)(1 / time_step);
    oc__batch batch = emitter->batch;
    const oc__vec way = travel(emitter, share);
    batch.velocity = (oc__vec){ way.x * pace, way.y * pace, way.z * pace, emitter->desc.inherit_velocity };
    emitter->batch.velocity = batch.velocity;

    /* Each is born at its own moment, or they would come in shells. The margin is for a step that was rounded down. */
    double rate = (double)emitter->desc.rate * (1 + (double)FLT_EPSILON / 2);
    double owed = emitter->births_owed;
    double due = floor(owed + rate * time_step);
    emitter->births_owed += rate * time_step - due;
    if (due == 0) return true;
    batch.times.z = (float)((1 - owed) / rate);
    batch.times.w = (float)fmin(1 / rate, time_step);
    return add(emitter, batch, (uint64_t)due);
}

bool oc__emit_by_rate(oc_particles *system, double share) {
    for (size_t i = 0; i < system->emitter_count; i++)
        if (!system->emitters[i]->is_destroyed && !emit_on_the_way(system->emitters[i], share)) return false;
    return oc__emit_pending(system);
}
