/* What the files of the simulation share. A function that returns false has reported why. */
#ifndef OCIUS_PARTICLES_PRIVATE_SYSTEM_H
#define OCIUS_PARTICLES_PRIVATE_SYSTEM_H

#include "attribute.h"
#include "buffers.h"
#include "census.h"
#include "kernels.h"
#include "records.h"
#include "upload.h"

#include <ocius/algo.h>
#include <ocius/particles.h>

typedef enum oc__stream_name {
    OC__POSITIONS,
    OC__VELOCITIES,
    OC__COLOURS,
    OC__SIZES,
    OC__TAGS,
    OC__ORDER,
    OC__ORIGINS,
    OC__STREAMS
} oc__stream_name;

typedef struct oc__geometry {
    oc__stream positions;
    oc__stream colours;
    oc__stream indices;
    oc_buffer *areas; /* Running totals over a mesh's triangles. */
} oc__geometry;

struct oc_emitter {
    oc_particles *system;
    uint32_t index;
    oc_emitter_desc desc; /* With its defaults filled in. Its position is where the emitter is heading. */
    oc__batch batch;      /* Its position is where the emitter is at the system's time. */
    float home[3];        /* The position of the last desc. */
    oc__geometry geometry;
    uint32_t next_point;
    double births_owed;
    uint64_t longest_life; /* In steps, of all that it has been set to. */
    float largest_size;    /* The same, before the curve. */
    float curve_peak;
    bool was_child;
    bool is_destroyed;
    uint64_t free_from; /* The step by which its particles are gone; for a child, known once it is destroyed. */
};

typedef struct oc__batch_list {
    oc__batch *items;
    size_t count;
    size_t room;
    uint64_t births;
} oc__batch_list;

typedef struct oc__reports {
    bool is_wanted;
    bool is_on_its_way;
    oc_future arrival;
    double time;
    struct oc__arriving *arriving; /* Pinned. */
    oc_particle_event *shown;      /* Room for two reports' events. */
    oc_buffer *corners;
} oc__reports;

struct oc_particles {
    oc__caller caller; /* Named by each public call. */
    oc__kernels kernels;
    size_t capacity;
    bool gl;
    uint64_t seed;
    float time_step;
    bool has_code;
    size_t max_events;

    uint64_t steps;
    double lag;
    bool is_paused;
    oc__census census;
    oc_future latest;

    oc_buffer *streams[OC__STREAMS];
    /* The part of each that may be in use, so that a sharing path that copies moves no more. */
    oc_buffer *windows[OC__STREAMS];
    oc_buffer *draws;
    oc_buffer *states[2]; /* The current one first. */
    oc_buffer *nothing;   /* Stands in for what a launch does not use. */
    oc_buffer *dead_bits;
    oc_buffer *hit_bits;
    oc_buffer *broods;
    oc_buffer *totals;
    oc_buffer *hits;
    oc_buffer *events;

    oc__world world;
    oc_buffer *device_world;
    bool world_is_stale;
    oc_buffer *heights;
    oc_buffer *data;
    bool is_solid;
    oc_contacts contacts;

    oc_emitter **emitters;
    oc__kind *kinds;
    size_t emitter_count;
    size_t emitter_room;
    oc_buffer *device_kinds;
    size_t stale_kinds[2]; /* A range. */
    unsigned features;     /* That the emitters need, or have needed since the last reset. */

    oc__batch_list pending;
    oc_buffer *device_batches;
    oc__uploads uploads;
    oc__reports reports;
};

/* The arguments for OC_STREAMS and OC_STATES. */
#define OC__STREAMS_OF(system)                                                                                         \
    (system)->windows[OC__POSITIONS], (system)->windows[OC__VELOCITIES], (system)->windows[OC__COLOURS],               \
        (system)->windows[OC__SIZES], (system)->windows[OC__TAGS], (system)->windows[OC__ORIGINS]
#define OC__STATES_OF(system) oc_unchecked((system)->states[0]), oc_unchecked((system)->states[1]), (system)->draws

/* Starts a public call. */
bool oc__system_begin(oc_particles *system, const char *call);
/* Ends one that gives a future. */
oc_future oc__system_end(const oc_particles *system, bool succeeded);

static inline bool oc__enqueued(oc_particles *system, oc_future command) {
    system->latest = command;
    return command.serial >= 0;
}

/* For a launch with OC__STATES_OF. */
bool oc__changed_state(oc_particles *system, oc_future launch);
/* One of the state's counts, as it is when an algorithm runs. */
oc_view oc__count_at(const oc_particles *system, size_t offset);
/* As much of the view as there are live particles. */
oc_view oc__live_part(const oc_particles *system, oc_view view);

size_t oc__most_alive(const oc_particles *system);
bool oc__fit_windows(oc_particles *system);
/* Makes the buffer if it is NULL. */
bool oc__provide(oc_particles *system, oc_buffer **buffer, oc_type type, size_t count);
/* The same for OC_UCHAR, and for one that is too small, which loses its contents. */
bool oc__provide_bytes(oc_particles *system, oc_buffer **buffer, size_t bytes);
oc_buffer *oc__stream_create(const oc_particles *system, oc_type type);

bool oc__physics_set(oc_particles *system, const oc_physics *physics);

/* batch.c: checks a desc and fills its defaults in, and what follows from one that has been through that. */
bool oc__emitter_desc_complete(const oc__caller *caller, oc_emitter_desc *desc, float time_step);
oc__batch oc__batch_of(const oc_emitter_desc *desc, uint32_t index);
uint64_t oc__steps_in_life(float life, float time_step);

/* kinds.c. Packing returns the features that the kind needs. */
bool oc__curves_check(const oc__caller *caller, const oc_emitter_desc *desc);
unsigned oc__kind_pack(oc_emitter *emitter);
bool oc__kinds_send(oc_particles *system);

bool oc__emitter_begin(oc_emitter *emitter, const char *call);
/* Notes that it has new particles, whose life is up to this many steps. */
void oc__emitter_bore(oc_emitter *emitter, uint64_t life);
void oc__emitters_reset(oc_particles *system);
void oc__emitters_free(oc_particles *system);

/* births.c. Emitters cover `share` of the way that they have left. */
bool oc__emit_pending(oc_particles *system);
bool oc__emit_by_rate(oc_particles *system, double share);
void oc__emitters_skip(oc_particles *system, double share);

bool oc__push_apart(oc_particles *system);
bool oc__system_sort(oc_particles *system, const float *view);

/* Starts the report that a poll has asked for, if any. */
bool oc__report_if_wanted(oc_particles *system);
void oc__reports_discard(oc_particles *system);
void oc__reports_free(oc_particles *system);

#endif
