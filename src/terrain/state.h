/* What the terrain's files share. A function that returns false has reported why. */
#ifndef OCIUS_TERRAIN_STATE_H
#define OCIUS_TERRAIN_STATE_H

#include "area.h"
#include "buffers.h"
#include "records.h"
#include "upload.h"

#include <ocius/terrain.h>

typedef enum oc__terrain_kernel_name {
    OC__GENERATE,
    OC__MEASURE_FLOW,
    OC__MOVE_MATERIAL,
    OC__SPREAD_SEDIMENT,
    OC__SETTLE_SEDIMENT,
    OC__WRITE_VERTICES,
    OC__WRITE_LIGHT,
    OC__WRITE_TEXELS,
    /* These take one sample at a time. */
    OC__SHAPE,
    OC__COPY_AREA,
    OC__CLEAR_AREA,
    OC__DAB,
    OC__BOUND_BLOCKS,
    OC__PROBE,
    OC__CAST,
    OC__TERRAIN_KERNELS
} oc__terrain_kernel_name;

/* The heights of an area as they were before an edit; or once that is undone, as they were after it. */
typedef struct oc__edit {
    oc_buffer *heights;
    oc__area area;
    oc__area touched;
    bool eroded;
} oc__edit;

enum {
    OC__MOST_EDITS = 256
};

typedef struct oc__history {
    oc__edit edits[OC__MOST_EDITS];
    size_t done; /* The rest can be redone. */
    size_t count;
    bool is_closed; /* The last edit cannot be continued. */
} oc__history;

struct oc_terrain {
    oc__caller caller; /* Named by each public call. */
    oc_future latest;
    oc_heightfield field;
    oc__area whole;
    bool is_on_cpu;
    oc_kernel *kernels[OC__TERRAIN_KERNELS];
    oc__uploads uploads;

    oc_buffer *noise; /* NULL until it has been generated. */
    oc_terrain_origin origin;
    unsigned generation;
    bool is_endless;
    oc_buffer *apron;
    unsigned apron_sides; /* A bit each for -x, +x, -z and +z, until that edge changes. */

    oc_terrain_water water;
    float sea_level; /* Of the last erosion. */
    oc__history history;

    oc__changes *readers; /* A list, which has the next three. */
    oc__changes stale_vertices;
    oc__changes stale_light;
    oc__changes stale_bounds;
    oc_terrain_vertices vertices;
    bool gl;
    float sun[3]; /* A unit vector. */
    bool has_sun;
    oc_buffer *bounds; /* The lowest and highest of each block. */
    oc_terrain_renderer *renderers;
};

/* Arguments that many kernels take. */
#define OC__SIZE(terrain) oc_value(OC_INT2, (terrain)->whole.end)
#define OC__CELL(terrain) oc_float2((terrain)->field.cell_x, (terrain)->field.cell_z)
#define OC__FIELD(terrain)                                                                                             \
    (terrain)->field.heights, (terrain)->apron, (terrain)->apron_sides, OC__SIZE(terrain), OC__CELL(terrain)
#define OC__WATER(terrain)                                                                                             \
    ((terrain)->water.depths ? (terrain)->water.depths : (terrain)->apron), (terrain)->water.depths != NULL

/* Start a public call, and end one that gives a future. */
bool oc__terrain_begin(oc_terrain *terrain, const char *call);
oc_future oc__terrain_end(const oc_terrain *terrain, bool succeeded);

static inline bool oc__terrain_enqueued(oc_terrain *terrain, oc_future command) {
    if (command.serial > 0) terrain->latest = command;
    return command.serial >= 0;
}

/* Builds it at the first call. NULL on failure, which a launch then reports. */
oc_kernel *oc__terrain_kernel(oc_terrain *terrain, oc__terrain_kernel_name name);
oc_kernel *oc__terrain_kernel_with_code(const oc_terrain *terrain, oc__terrain_kernel_name name, const char *code,
                                        const char *functions);
/* For OC_EACH_SAMPLE. */
oc_range oc__each_sample(const oc_terrain *terrain, const oc_kernel *kernel, oc__area area);

#define OC__RUN_OVER(terrain, name, area, ...)                                                                         \
    (oc__terrain_kernel(terrain, name) &&                                                                              \
     oc__terrain_enqueued(terrain, oc_launch((terrain)->kernels[name],                                                 \
                                             oc__each_sample(terrain, (terrain)->kernels[name], area), __VA_ARGS__)))

/* Of OC_FLOAT, from the pool. */
oc_buffer *oc__borrow_floats(const oc_terrain *terrain, size_t count);
void oc__heights_changed(oc_terrain *terrain, oc__area area);

bool oc__generate(oc_terrain *terrain, const oc_noise *noise, oc_terrain_origin origin);
void oc__water_free(oc_terrain *terrain);
extern const oc_erosion oc__usual_erosion;
/* Checks the settings; and unless there are no steps, provides the water and saves the heights. */
bool oc__erosion_begin(oc_terrain *terrain, const oc_erosion *erosion, size_t steps);
bool oc__erosion_steps(oc_terrain *terrain, const oc_erosion *erosion, size_t steps);

/* Call it before an edit changes the area. */
bool oc__history_save(oc_terrain *terrain, oc__area area, bool continues, bool erodes);
void oc__history_clear(oc__history *history);
/* Clears it if undoing could wipe out what the user has written there. */
void oc__history_yield(oc__history *history, oc__area area);
bool oc__copy_area(oc_terrain *terrain, oc_buffer *to, oc__area to_holds, oc_buffer *from, oc__area from_holds,
                   oc__area area);

/* The samples whose light depends on those of `area`. */
oc__area oc__area_lit_by(const oc_terrain *terrain, oc__area area);
/* As kernels/terrain/vertices.cl takes it. */
oc_arg oc__sun_walk(const oc_terrain *terrain);

/* The blocks that hold any of these samples. */
oc__area oc__blocks_of(const oc_terrain *terrain, oc__area area);
bool oc__bounds_refresh(oc_terrain *terrain);

void oc__renderers_orphan(oc_terrain *terrain);

#endif
