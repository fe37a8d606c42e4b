/* The launches of kernels/terrain/query.cl. */
#include "state.h"

#include <math.h>

_Static_assert(sizeof(oc_ray) == 32 && sizeof(oc_terrain_hit) == 32, "each is a float8");

#define GROUND(terrain) (terrain)->field.heights, OC__WATER(terrain), OC__SIZE(terrain)

oc__area oc__blocks_of(const oc_terrain *terrain, oc__area area) {
    /* A sample on the line between two blocks is in both. */
    for (size_t axis = 0; axis < 2; axis++) {
        area.first[axis] = (area.first[axis] - 1) / OC__BLOCK;
        area.end[axis] = (area.end[axis] - 1 - (area.end[axis] == terrain->whole.end[axis])) / OC__BLOCK + 1;
    }
    return area;
}

bool oc__bounds_refresh(oc_terrain *terrain) {
    const oc__area all = oc__blocks_of(terrain, terrain->whole);
    if (!oc__provide_buffer(terrain->caller.env, &terrain->bounds,
                            (oc_buffer_desc){ OC_FLOAT2, .count = oc__area_samples(all) }))
        return false;
    for (oc__changes *stale = &terrain->stale_bounds; stale->count; stale->count--) {
        const oc__area blocks = oc__blocks_of(terrain, stale->areas[stale->count - 1]);
        if (!OC__RUN_OVER(terrain, OC__BOUND_BLOCKS, blocks, GROUND(terrain), OC__AREA(blocks), all.end[0],
                          terrain->bounds))
            return false;
    }
    return true;
}

static bool ask(oc_terrain *terrain, oc_type type, oc_buffer *questions, oc_buffer *hits) {
    const oc__caller *caller = &terrain->caller;
    const char *name = type == OC_FLOAT2 ? "the buffer of places" : "the buffer of rays";
    if (!oc__is_present(caller, questions, name) || !oc__is_present(caller, hits, "the buffer of hits")) return false;
    size_t count = oc_buffer_count(questions);
    if (oc_buffer_type(questions) != type)
        return oc__decline(caller, "%s must be of OC_FLOAT%d", name, type == OC_FLOAT2 ? 2 : 8);
    if (oc_buffer_type(hits) != OC_FLOAT8 || oc_buffer_count(hits) < count)
        return oc__decline(caller, "the buffer of hits must have %zu of OC_FLOAT8", count);
    if (type == OC_FLOAT2)
        return oc__terrain_enqueued(terrain, oc_launch(oc__terrain_kernel(terrain, OC__PROBE), oc_range1(count),
                                                       GROUND(terrain), OC__CELL(terrain), questions, hits));
    return oc__bounds_refresh(terrain) &&
           oc__terrain_enqueued(terrain,
                                oc_launch(oc__terrain_kernel(terrain, OC__CAST), oc_range1(count), GROUND(terrain),
                                          OC__CELL(terrain), questions, hits, terrain->bounds));
}

oc_future oc_terrain_probe_buffer(oc_terrain *terrain, oc_buffer *places, oc_buffer *hits) {
    return oc__terrain_end(terrain, oc__terrain_begin(terrain, __func__) && ask(terrain, OC_FLOAT2, places, hits));
}

oc_future oc_terrain_cast_buffer(oc_terrain *terrain, oc_buffer *rays, oc_buffer *hits) {
    return oc__terrain_end(terrain, oc__terrain_begin(terrain, __func__) && ask(terrain, OC_FLOAT8, rays, hits));
}

static oc_status ask_from_host(oc_terrain *terrain, oc_type type, const void *questions, size_t count,
                               oc_terrain_hit *hits, const char *call) {
    if (!oc__terrain_begin(terrain, call)) return oc_last_status();
    if (!count) return OC_OK;
    if (!questions || !hits) return oc__status_of(oc__decline(&terrain->caller, "one of the arrays is NULL"));
    oc_env *env = terrain->caller.env;
    oc_buffer *asked =
        oc_buffer_create(env, &(oc_buffer_desc){ type, .count = count, .data = questions, .scratch = true });
    oc_buffer *answers =
        asked ? oc_buffer_create(env, &(oc_buffer_desc){ OC_FLOAT8, .count = count, .scratch = true }) : NULL;
    oc_status status = answers && ask(terrain, type, asked, answers) ? oc_read(answers, hits) : oc_last_status();
    oc_buffer_destroy(asked);
    oc_buffer_destroy(answers);
    return status;
}

oc_status oc_terrain_probe(oc_terrain *terrain, const float *places, size_t count, oc_terrain_hit *hits) {
    return ask_from_host(terrain, OC_FLOAT2, places, count, hits, __func__);
}

oc_status oc_terrain_cast(oc_terrain *terrain, const oc_ray *rays, size_t count, oc_terrain_hit *hits) {
    return ask_from_host(terrain, OC_FLOAT8, rays, count, hits, __func__);
}

float oc_terrain_height(oc_terrain *terrain, float x, float z) {
    oc_terrain_hit hit = { .distance = -1 };
    ask_from_host(terrain, OC_FLOAT2, (const float[]){ x, z }, 1, &hit, __func__);
    return hit.distance < 0 ? NAN : hit.position[1];
}
