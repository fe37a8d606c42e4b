/* The vertex buffers for the host's own shaders, and how far a change reaches into the light. */
#include "state.h"

#include <ocius/extend.h>

#include <math.h>

/* In cells, with a larger part of 1. */
static void step_to_sun(const oc_terrain *terrain, float step[2]) {
    const float way[] = { terrain->sun[0] / terrain->field.cell_x, terrain->sun[2] / terrain->field.cell_z };
    const float larger = fmaxf(fabsf(way[0]), fabsf(way[1]));
    step[0] = larger > 0 ? way[0] / larger : 1;
    step[1] = larger > 0 ? way[1] / larger : 0;
}

oc_arg oc__sun_walk(const oc_terrain *terrain) {
    float step[2];
    step_to_sun(terrain, step);
    return oc_float4(step[0], step[1], hypotf(step[0] * terrain->field.cell_x, step[1] * terrain->field.cell_z),
                     terrain->sun[1] / fmaxf(hypotf(terrain->sun[0], terrain->sun[2]), 1e-20F));
}

oc__area oc__area_lit_by(const oc_terrain *terrain, oc__area area) {
    float step[2];
    step_to_sun(terrain, step);
    oc__area shadow = oc__area_grown(area, 2);
    for (size_t axis = 0; axis < 2; axis++) {
        shadow.first[axis] -= (int32_t)(step[axis] * OC__SHADOW_REACH);
        shadow.end[axis] -= (int32_t)(step[axis] * OC__SHADOW_REACH);
    }
    return oc__area_within(oc__area_around(oc__area_grown(area, OC__SKY_REACH), shadow), terrain->whole);
}

static bool provide(oc_terrain *terrain, oc_buffer **buffer, oc_type type) {
    return oc__provide_buffer(
        terrain->caller.env, buffer,
        (oc_buffer_desc){ type, .count = oc__area_samples(terrain->whole), .gl = terrain->gl, .gl_only_reads = true });
}

/* So that a sharing path that copies moves no more. The kernel still counts from the whole buffer's start. */
static oc_buffer *rows_of(const oc_terrain *terrain, oc_buffer *buffer, oc__area area) {
    return oc_buffer_slice(buffer, (size_t)area.first[1] * terrain->field.columns,
                           oc__area_side(area, 1) * terrain->field.columns);
}

static bool write_vertices(oc_terrain *terrain, oc__area changed) {
    const oc__area area = oc__area_within(oc__area_grown(changed, 1), terrain->whole);
    oc_buffer *positions = rows_of(terrain, terrain->vertices.positions, area);
    oc_buffer *normals = rows_of(terrain, terrain->vertices.normals, area);
    bool written = OC__RUN_OVER(terrain, OC__WRITE_VERTICES, area, OC__FIELD(terrain), OC__AREA(area),
                                oc_enclosing(positions), oc_enclosing(normals));
    oc_buffer_destroy(positions);
    oc_buffer_destroy(normals);
    return written;
}

static bool write_light(oc_terrain *terrain, oc__area changed) {
    const oc__area area = oc__area_lit_by(terrain, changed);
    oc_buffer *light = rows_of(terrain, terrain->vertices.light, area);
    bool written = OC__RUN_OVER(terrain, OC__WRITE_LIGHT, area, terrain->field.heights, OC__SIZE(terrain),
                                OC__CELL(terrain), OC__AREA(area), oc__sun_walk(terrain), oc_enclosing(light));
    oc_buffer_destroy(light);
    return written;
}

static bool catch_up(oc_terrain *terrain, oc__changes *changes, bool (*write)(oc_terrain *, oc__area)) {
    while (changes->count && write(terrain, changes->areas[changes->count - 1])) changes->count--;
    return !changes->count;
}

oc_future oc_terrain_update(oc_terrain *terrain) {
    return oc__terrain_end(terrain, oc__terrain_begin(terrain, __func__) &&
                                        provide(terrain, &terrain->vertices.positions, OC_PACKED_FLOAT3) &&
                                        provide(terrain, &terrain->vertices.normals, OC_CHAR4) &&
                                        catch_up(terrain, &terrain->stale_vertices, write_vertices) &&
                                        (!terrain->has_sun || (provide(terrain, &terrain->vertices.light, OC_UCHAR2) &&
                                                               catch_up(terrain, &terrain->stale_light, write_light))));
}

oc_terrain_vertices oc_terrain_buffers(const oc_terrain *terrain) {
    return terrain ? terrain->vertices : (oc_terrain_vertices){ 0 };
}
