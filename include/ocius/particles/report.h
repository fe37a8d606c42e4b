/* What the host can learn of a system: counts, bounds and events. */
#ifndef OCIUS_PARTICLES_REPORT_H
#define OCIUS_PARTICLES_REPORT_H

#include <ocius/particles/system.h>

OC_BEGIN_C

enum {
    OC_PARTICLE_DIED = 1,
    OC_PARTICLE_COLLIDED = 2 /**< At most once a step, and not for resting or sliding. */
};

typedef struct oc_particle_event {
    float position[3];
    uint32_t kind;
    float velocity[3]; /**< At the end of the step, or at death. */
    float impact;      /**< Of a collision: the speed into the surface. */
    uint32_t id;
    uint32_t emitter;
    uint32_t collider; /**< Of a collision: its place in oc_physics.colliders. */
    float age;
} oc_particle_event;

typedef struct oc_particles_report {
    double time; /**< The system's, when this held. */
    size_t live;
    uint64_t born; /**< These four count from the start, or from a reset. */
    uint64_t died;
    uint64_t dropped;
    uint64_t lost_events; /**< For which `max_events` had no room. */
    float low[3];         /**< The corners of the box round the live particles' centres; zeros if there are none. */
    float high[3];
    /** Since the last report, step by step. They last until the next call of either function. */
    const oc_particle_event *events;
    size_t event_count;
} oc_particles_report;

/**
 * Never waits. Asks the next update for a report; fills `report` and returns true if an earlier one has arrived. Call
 * it once a frame, and each event comes once, a frame or two late.
 */
OC_API bool oc_particles_poll(oc_particles *particles, oc_particles_report *report);

/** Blocks for a report of this moment. It takes the buffers from GL, as an update does. */
OC_API oc_status oc_particles_read(oc_particles *particles, oc_particles_report *report);

OC_END_C

#endif
