/* The launches of kernels/particles/contacts.cl. The grid is scratch, which takes 52 to 60 bytes a particle. */
#include "system.h"

#include <math.h>

/* In steps' worth of gravity. */
#define STILL_SPEED 3

typedef struct grid {
    float cell;
    unsigned bits;
    oc_buffer *keys; /* Then, how many contacts each ball has. */
    oc_buffer *slots;
    oc_buffer *starts;
    oc_buffer *balls;
    oc_buffer *motions;
} grid;

static float largest_particle(const oc_particles *system) {
    float largest = 1 / OC__LARGE;
    for (size_t i = 0; i < system->emitter_count; i++) {
        const oc_emitter *emitter = system->emitters[i];
        if (!emitter->is_destroyed || emitter->free_from > system->steps)
            largest = fmaxf(largest, emitter->largest_size * emitter->curve_peak);
    }
    return largest;
}

static bool borrow(const oc_particles *system, oc_buffer **buffer, oc_type type, size_t count) {
    return oc__provide_buffer(system->caller.env, buffer, (oc_buffer_desc){ type, .count = count, .scratch = true });
}

static bool push_apart(oc_particles *system, const grid *cells) {
    oc__kernels *kernels = &system->kernels;
    oc_buffer *const *streams = system->windows;
    const oc_range range = oc__shared_out(kernels, oc__most_alive(system), 1);
    const oc_arg state = oc_unchecked(system->states[0]);
    const unsigned mask = (1U << cells->bits) - 1;
    const oc_view keys = oc__live_part(system, OC_VIEW(cells->keys));
    const oc__vec gravity = system->world.gravity;
    const float still = STILL_SPEED * system->time_step * hypotf(hypotf(gravity.x, gravity.y), gravity.z);
    return oc__enqueued(system, oc_launch(oc__kernel(kernels, OC__LOCATE), range, state, streams[OC__POSITIONS],
                                          cells->cell, mask, cells->keys, cells->slots)) &&
           oc__enqueued(system, oc_count_bins(keys, cells->starts)) &&
           oc__enqueued(system, oc_exclusive_scan(0U, cells->starts, OC_SUM, cells->starts)) &&
           oc__enqueued(system, oc_sort_by_key(keys, oc__live_part(system, OC_VIEW(cells->slots)),
                                               &(oc_order){ .bits = cells->bits })) &&
           oc__enqueued(system, oc_launch(oc__kernel(kernels, OC__GATHER_BALLS), range, state, streams[OC__POSITIONS],
                                          streams[OC__VELOCITIES], streams[OC__SIZES], cells->slots, cells->cell,
                                          cells->balls, cells->motions)) &&
           oc__enqueued(system, oc_launch(oc__kernel(kernels, OC__COUNT_CONTACTS), range, state, cells->balls,
                                          cells->starts, cells->cell, mask, cells->keys)) &&
           oc__enqueued(
               system,
               oc_launch(oc__kernel(kernels, OC__PUSH_APART), range, state, cells->balls, cells->starts, cells->cell,
                         mask, cells->motions, cells->keys, cells->slots, streams[OC__VELOCITIES],
                         oc_float4(system->contacts.bounce, system->contacts.friction, system->time_step, still),
                         oc_float3(gravity.x, gravity.y, gravity.z)));
}

bool oc__push_apart(oc_particles *system) {
    size_t most = oc__most_alive(system);
    grid cells = { .cell = largest_particle(system), .bits = 10 };
    while ((size_t)1 << cells.bits < most) cells.bits++;
    bool pushed = oc__fit_windows(system) && borrow(system, &cells.keys, OC_UINT, most) &&
                  borrow(system, &cells.slots, OC_UINT, most) &&
                  borrow(system, &cells.starts, OC_UINT, ((size_t)1 << cells.bits) + 1) &&
                  borrow(system, &cells.balls, OC_FLOAT4, most) && borrow(system, &cells.motions, OC_FLOAT4, most) &&
                  push_apart(system, &cells);
    oc_buffer *borrowed[] = { cells.keys, cells.slots, cells.starts, cells.balls, cells.motions };
    for (size_t i = 0; i < OC__LENGTH(borrowed); i++) oc_buffer_destroy(borrowed[i]);
    return pushed;
}
