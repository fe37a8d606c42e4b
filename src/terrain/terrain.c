/* A terrain's life, and telling its readers what has changed. */
#include "state.h"

#include <ocius/algo/tuning.h>

#include <math.h>
#include <stdlib.h>

bool oc__terrain_begin(oc_terrain *terrain, const char *call) {
    if (!terrain) return oc__is_present(&(oc__caller){ .name = call }, terrain, "the terrain");
    terrain->caller = (oc__caller){ terrain->caller.env, call, "" };
    return true;
}

oc_future oc__terrain_end(const oc_terrain *terrain, bool succeeded) {
    return succeeded ? terrain->latest : oc_future_failed(terrain ? terrain->caller.env : NULL);
}

oc_buffer *oc__borrow_floats(const oc_terrain *terrain, size_t count) {
    return oc_buffer_create(terrain->caller.env,
                            &(oc_buffer_desc){ .type = OC_FLOAT, .count = count, .scratch = true });
}

static void tell_readers(const oc_terrain *terrain, oc__area area) {
    for (oc__changes *reader = terrain->readers; reader; reader = reader->next) oc__changes_add(reader, area);
}

void oc__heights_changed(oc_terrain *terrain, oc__area area) {
    area = oc__area_within(area, terrain->whole);
    if (!oc__area_samples(area)) return;
    tell_readers(terrain, area);
    for (unsigned side = 0; side < 4; side++) {
        oc__area edge = terrain->whole;
        edge.first[side / 2] = side % 2 ? edge.end[side / 2] - 1 : 0;
        edge.end[side / 2] = edge.first[side / 2] + 1;
        if (!(terrain->apron_sides >> side & 1) || !oc__area_samples(oc__area_within(area, edge))) continue;
        terrain->apron_sides ^= 1U << side;
        tell_readers(terrain, edge);
    }
}

static int32_t at_most(size_t value, size_t limit) {
    return (int32_t)(value < limit ? value : limit);
}

void oc_terrain_changed(oc_terrain *terrain, size_t column, size_t row, size_t columns, size_t rows) {
    const size_t limit = OC_MAX_TERRAIN_SIDE;
    const int32_t first[] = { at_most(column, limit), at_most(row, limit) };
    const oc__area area = { { first[0], first[1] },
                            { first[0] + at_most(columns, limit), first[1] + at_most(rows, limit) } };
    if (!oc__terrain_begin(terrain, __func__)) return;
    oc__history_yield(&terrain->history, area);
    oc__heights_changed(terrain, area);
}

static bool set_sun(oc_terrain *terrain, const float sun[3]) {
    if (!oc__follows(&terrain->caller, &(oc__rule){ "sun", sun, 3, -OC__LARGE, OC__LARGE }, 1)) return false;
    const float *given = oc__is_zero(sun, 3) ? (const float[]){ -0.6F, 0.55F, -0.45F } : sun;
    const double length = hypot(hypot((double)given[0], (double)given[1]), (double)given[2]);
    bool moved = false;
    for (size_t i = 0; i < 3; i++) {
        const float part = (float)((double)given[i] / length);
        moved |= part != terrain->sun[i];
        terrain->sun[i] = part;
    }
    terrain->has_sun |= given == sun;
    for (oc__changes *reader = terrain->readers; reader && moved; reader = reader->next)
        if (reader != &terrain->stale_vertices && reader != &terrain->stale_bounds)
            oc__changes_add(reader, terrain->whole);
    return true;
}

oc_status oc_terrain_set_sun(oc_terrain *terrain, float x, float y, float z) {
    return oc__status_of(oc__terrain_begin(terrain, __func__) && set_sun(terrain, (const float[]){ x, y, z }));
}

static bool complete(const oc__caller *caller, oc_terrain_desc *desc) {
    if (!desc->columns && !desc->heights) desc->columns = 513;
    if (!desc->rows) desc->rows = desc->columns;
    if (desc->cell_x == 0) desc->cell_x = 1;
    if (desc->cell_z == 0) desc->cell_z = desc->cell_x;
    const oc__rule rules[] = { OC__RULE(desc, cell_x, 1e-6F, 1e6F), OC__RULE(desc, cell_z, 1e-6F, 1e6F) };
    if (!oc__is_present(caller, caller->env, "the environment") || !oc__follows(caller, rules, OC__LENGTH(rules)))
        return false;
    if (desc->columns < 2 || desc->columns > OC_MAX_TERRAIN_SIDE || desc->rows < 2 || desc->rows > OC_MAX_TERRAIN_SIDE)
        return oc__decline(caller, ".columns and .rows must be from 2 to %d, not %zu and %zu", OC_MAX_TERRAIN_SIDE,
                           desc->columns, desc->rows);
    for (size_t i = 0; desc->heights && i < desc->columns * desc->rows; i++)
        if (!(fabsf(desc->heights[i]) <= OC__LARGE))
            return oc__decline(caller, "the height in row %zu, column %zu is %g, but must be within 1e9 of 0",
                               i / desc->columns, i % desc->columns, (double)desc->heights[i]);
    return true;
}

oc_terrain *oc_terrain_create(oc_env *env, const oc_terrain_desc *desc) {
    const oc__caller caller = { env, __func__, "" };
    oc_terrain_desc full = desc ? *desc : (oc_terrain_desc){ 0 };
    if (!complete(&caller, &full)) return NULL;
    oc_terrain *terrain = malloc(sizeof *terrain);
    if (!terrain) return oc__out_of_memory(&caller), NULL;
    *terrain = (oc_terrain){ caller,
                             { env, 0 },
                             { NULL, full.columns, full.rows, full.cell_x, full.cell_z },
                             .whole.end = { (int32_t)full.columns, (int32_t)full.rows },
                             .is_on_cpu = oc_tuning_get(env).style == OC_STYLE_CPU,
                             .origin = full.origin,
                             .gl = full.gl,
                             .readers = &terrain->stale_vertices,
                             .stale_vertices.next = &terrain->stale_light,
                             .stale_light.next = &terrain->stale_bounds };
    oc__heights_changed(terrain, terrain->whole);
    terrain->field.heights =
        oc_buffer_create(env, &(oc_buffer_desc){ OC_FLOAT, .count = full.columns * full.rows, .data = full.heights });
    if (terrain->field.heights)
        terrain->apron = oc_buffer_create(env, &(oc_buffer_desc){ OC_FLOAT, .count = 2 * (full.columns + full.rows) });
    if (terrain->apron && set_sun(terrain, full.sun) &&
        (full.heights || oc__generate(terrain, &full.noise, full.origin)))
        return terrain;
    oc_terrain_destroy(terrain);
    return NULL;
}

void oc_terrain_destroy(oc_terrain *terrain) {
    if (!terrain) return;
    oc__renderers_orphan(terrain);
    oc__uploads_free(&terrain->uploads);
    oc__history_clear(&terrain->history);
    oc__water_free(terrain);
    for (size_t i = 0; i < OC__TERRAIN_KERNELS; i++) oc_kernel_destroy(terrain->kernels[i]);
    oc_buffer *buffers[] = {
        terrain->field.heights,    terrain->noise,         terrain->apron, terrain->bounds, terrain->vertices.positions,
        terrain->vertices.normals, terrain->vertices.light
    };
    for (size_t i = 0; i < OC__LENGTH(buffers); i++) oc_buffer_destroy(buffers[i]);
    free(terrain);
}

oc_heightfield oc_terrain_heightfield(const oc_terrain *terrain) {
    return terrain ? terrain->field : (oc_heightfield){ NULL, 2, 2, 1, 1 };
}

oc_terrain_origin oc_terrain_where(const oc_terrain *terrain) {
    return terrain ? terrain->origin : (oc_terrain_origin){ 0 };
}
