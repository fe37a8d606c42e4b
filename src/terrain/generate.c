/* Filling a terrain from noise: all of it, or the tiles that come in as it slides. */
#include "lattices.h"

#include <math.h>
#include <stdlib.h>

#define FARTHEST ((int64_t)1 << 53)

static bool fill(oc_terrain *terrain, oc__area area) {
    if (!oc__area_samples(area)) return true;
    oc__area runs = area;
    runs.first[0] -= (int32_t)((uint64_t)(terrain->origin.column + area.first[0]) % OC__RUN);
    const oc_arg origin = oc_value(OC_LONG2, &terrain->origin);
    return OC__RUN_OVER(terrain, OC__GENERATE, runs, terrain->field.heights, terrain->apron, OC__SIZE(terrain),
                        OC__AREA(runs), area.first[0], origin, oc_unchecked(terrain->noise)) &&
           (!terrain->kernels[OC__SHAPE] ||
            OC__RUN_OVER(terrain, OC__SHAPE, area, terrain->field.heights, terrain->apron, OC__SIZE(terrain),
                         OC__AREA(area), origin, OC__CELL(terrain), oc_unchecked(terrain->noise)));
}

static bool set_noise(oc_terrain *terrain, const oc_noise *noise) {
    oc__noise packed;
    if (!oc__noise_pack(&terrain->caller, *noise, &terrain->field, &packed) ||
        !oc__terrain_kernel(terrain, OC__GENERATE))
        return false;
    oc_kernel *shape =
        noise->code ? oc__terrain_kernel_with_code(terrain, OC__SHAPE, noise->code, noise->functions) : NULL;
    if (noise->code && !shape) return false;
    oc_kernel_destroy(terrain->kernels[OC__SHAPE]);
    terrain->kernels[OC__SHAPE] = shape;
    return oc__provide_buffer(terrain->caller.env, &terrain->noise,
                              (oc_buffer_desc){ OC_UCHAR, .count = sizeof packed }) &&
           oc__upload(&terrain->uploads, &terrain->caller, terrain->noise, 0, &packed, sizeof packed);
}

static bool is_in_the_world(const oc_terrain *terrain, oc_terrain_origin origin) {
    return (origin.column >= -FARTHEST && origin.column <= FARTHEST && origin.row >= -FARTHEST &&
            origin.row <= FARTHEST) ||
           oc__decline(&terrain->caller, "the origin must be within 2^53 samples of 0");
}

static bool has_noise(const oc_terrain *terrain) {
    return terrain->noise ||
           oc__decline(&terrain->caller, "the terrain was made from heights, and has been given no noise");
}

bool oc__generate(oc_terrain *terrain, const oc_noise *noise, oc_terrain_origin origin) {
    if (!is_in_the_world(terrain, origin) || !(noise ? set_noise(terrain, noise) : has_noise(terrain))) return false;
    terrain->origin = origin;
    terrain->generation++;
    oc__history_clear(&terrain->history);
    oc__water_free(terrain);
    oc__heights_changed(terrain, terrain->whole);
    terrain->apron_sides = 15;
    terrain->is_endless = false;
    return fill(terrain, oc__area_grown(terrain->whole, 1));
}

oc_future oc_terrain_generate(oc_terrain *terrain, const oc_noise *noise, oc_terrain_origin origin) {
    return oc__terrain_end(terrain, oc__terrain_begin(terrain, __func__) && oc__generate(terrain, noise, origin));
}

/* What wraps from one row into the next lands in the tiles that are new. */
static bool slide(oc_terrain *terrain, const int64_t by[2]) {
    oc__area kept = terrain->whole;
    for (size_t axis = 0; axis < 2; axis++) {
        int32_t side = terrain->whole.end[axis];
        int32_t lost = llabs(by[axis]) < side ? (int32_t)llabs(by[axis]) : side;
        *(by[axis] > 0 ? &kept.end[axis] : &kept.first[axis]) = by[axis] > 0 ? side - lost : lost;
    }
    const int32_t *size = terrain->whole.end;
    const oc__area fresh[] = { { { 0, by[1] > 0 ? kept.end[1] : 0 }, { size[0], by[1] > 0 ? size[1] : kept.first[1] } },
                               { { by[0] > 0 ? kept.end[0] : 0, kept.first[1] },
                                 { by[0] > 0 ? size[0] : kept.first[0], kept.end[1] } } };
    oc_buffer *grids[] = { terrain->field.heights, terrain->water.depths, terrain->water.sediment };
    for (size_t i = 0; i < OC__LENGTH(grids) && grids[i]; i++) {
        int64_t offset = oc__area_samples(kept) ? by[1] * size[0] + by[0] : 0;
        size_t distance = (size_t)llabs(offset);
        if (offset &&
            !oc__terrain_enqueued(terrain, oc_copy(grids[i], offset < 0 ? distance : 0, grids[i],
                                                   offset < 0 ? 0 : distance, oc_buffer_count(grids[i]) - distance)))
            return false;
        for (size_t part = 0; part < 2; part++)
            if (!(i ? OC__RUN_OVER(terrain, OC__CLEAR_AREA, fresh[part], grids[i], OC__SIZE(terrain),
                                   OC__AREA(fresh[part]))
                    : fill(terrain, fresh[part])))
                return false;
    }
    return true;
}

static bool follow(oc_terrain *terrain, float position[3]) {
    const double cells[] = { (double)terrain->field.cell_x, (double)terrain->field.cell_z };
    int64_t by[2];
    if (!has_noise(terrain) || !oc__is_present(&terrain->caller, position, "the position") ||
        !oc__follows(&terrain->caller, &(oc__rule){ "position", position, 3, -OC__LARGE, OC__LARGE }, 1))
        return false;
    terrain->is_endless = true;
    for (size_t axis = 0; axis < 2; axis++) {
        /* A power of two, so that coarse levels of detail keep their vertices. */
        int32_t tile = 1;
        while (32 * tile <= terrain->whole.end[axis]) tile *= 2;
        by[axis] =
            (int64_t)(((double)position[2 * axis] / cells[axis] - (terrain->whole.end[axis] - 1) / 2.0) / tile) * tile;
    }
    if (!by[0] && !by[1]) return true;
    const oc_terrain_origin origin = { terrain->origin.column + by[0], terrain->origin.row + by[1] };
    if (!is_in_the_world(terrain, origin)) return false;
    terrain->origin = origin;
    for (size_t axis = 0; axis < 2; axis++)
        position[2 * axis] = (float)((double)position[2 * axis] - (double)by[axis] * cells[axis]);
    oc__history_clear(&terrain->history);
    oc__heights_changed(terrain, terrain->whole);
    return slide(terrain, by);
}

oc_future oc_terrain_follow(oc_terrain *terrain, float position[3]) {
    return oc__terrain_end(terrain, oc__terrain_begin(terrain, __func__) && follow(terrain, position));
}
