/* The launches of kernels/terrain/erode.cl. The water takes 8 bytes a cell, and a call borrows 16 more. */
#include "state.h"

#include <float.h>
#include <math.h>

#define MOST_STEPS ((size_t)1 << 20)

/* What 1 stands for. Depths are in cells, so that the shapes do not depend on the units. */
#define RAIN 2e-5F
#define EVAPORATION 0.001F
#define CUT 0.0015F
#define DEPOSITION 0.3F
/* Streams alone would leave needles standing between them. */
#define SPLASH 0.004F

const oc_erosion oc__usual_erosion = { .rain = 1, .talus = 0.75F };

void oc__water_free(oc_terrain *terrain) {
    oc_buffer_destroy(terrain->water.depths);
    oc_buffer_destroy(terrain->water.sediment);
    terrain->water = (oc_terrain_water){ 0 };
}

static bool provide_water(oc_terrain *terrain) {
    const oc_buffer_desc grid = { OC_FLOAT, .count = oc__area_samples(terrain->whole) };
    if (oc__provide_buffer(terrain->caller.env, &terrain->water.depths, grid) &&
        oc__provide_buffer(terrain->caller.env, &terrain->water.sediment, grid))
        return true;
    oc__water_free(terrain);
    return false;
}

static float sea_level_of(const oc_erosion *erosion) {
    return erosion->has_sea ? erosion->sea_level : -FLT_MAX;
}

static float or_one(float value) {
    return value == 0 ? 1 : value;
}

static bool take_steps(oc_terrain *terrain, const oc_erosion *erosion, size_t steps, oc_buffer *const *flows) {
    const float runs[] = { terrain->field.cell_x, terrain->field.cell_z,
                           hypotf(terrain->field.cell_x, terrain->field.cell_z) };
    const float cell = sqrtf(runs[0] * runs[1]);
    const float holds = erosion->talus == 0 ? 1e20F : tanf(erosion->talus);
    const oc_arg nearness = oc_float3(1 / runs[0], 1 / runs[1], 1 / runs[2]);
    const oc_arg talus = oc_float4(holds * runs[0], holds * runs[1], holds * runs[2],
                                   fminf(SPLASH * or_one(erosion->strength) * sqrtf(erosion->rain), 1));
    const oc_arg rates = oc_float4(erosion->rain * RAIN * cell, 1 - or_one(erosion->evaporation) * EVAPORATION,
                                   or_one(erosion->strength) * CUT * sqrtf(cell / RAIN),
                                   or_one(erosion->deposition) * DEPOSITION * RAIN * cell);

#define GRIDS                                                                                                          \
    terrain->field.heights, terrain->water.depths, terrain->water.sediment, flows[0], flows[1], flows[2], flows[3],    \
        OC__SIZE(terrain), nearness
    for (size_t i = 0; i < steps; i++)
        if (!OC__RUN_OVER(terrain, OC__MEASURE_FLOW, terrain->whole, GRIDS) ||
            !OC__RUN_OVER(terrain, OC__MOVE_MATERIAL, terrain->whole, GRIDS, rates, talus, sea_level_of(erosion),
                          erosion->open_edges))
            return false;
    return true;
}

bool oc__erosion_begin(oc_terrain *terrain, const oc_erosion *erosion, size_t steps) {
    const oc__rule rules[] = { OC__RULE(erosion, rain, 0, 100),       OC__RULE(erosion, strength, 0, 100),
                               OC__RULE(erosion, deposition, 0, 100), OC__RULE(erosion, evaporation, 0, 100),
                               OC__RULE(erosion, talus, 0, 1.57F),    OC__ANY(erosion, sea_level) };
    if (steps > MOST_STEPS) return oc__decline(&terrain->caller, "a call can take 2^20 steps, not %zu", steps);
    if (erosion->talus > 1.57F)
        return oc__decline(&terrain->caller, ".talus is in radians, up to 1.57, so it cannot be %g",
                           (double)erosion->talus);
    if (!oc__follows(&terrain->caller, rules, OC__LENGTH(rules))) return false;
    if (!steps) return true;
    terrain->sea_level = sea_level_of(erosion);
    oc__heights_changed(terrain, terrain->whole);
    return provide_water(terrain) && oc__history_save(terrain, terrain->whole, erosion->continues, true);
}

bool oc__erosion_steps(oc_terrain *terrain, const oc_erosion *erosion, size_t steps) {
    oc_buffer *flows[4] = { 0 };
    bool eroded = true;
    for (size_t i = 0; i < OC__LENGTH(flows) && eroded; i++) {
        flows[i] = oc__borrow_floats(terrain, oc__area_samples(terrain->whole));
        eroded = flows[i] != NULL;
    }
    eroded = eroded && take_steps(terrain, erosion, steps, flows);
    for (size_t i = 0; i < OC__LENGTH(flows); i++) oc_buffer_destroy(flows[i]);
    return eroded;
}

oc_future oc_terrain_erode(oc_terrain *terrain, const oc_erosion *erosion, size_t steps) {
    if (!erosion) erosion = &oc__usual_erosion;
    return oc__terrain_end(terrain, oc__terrain_begin(terrain, __func__) &&
                                        oc__erosion_begin(terrain, erosion, steps) &&
                                        (!steps || oc__erosion_steps(terrain, erosion, steps)));
}

static bool dry(oc_terrain *terrain) {
    const size_t spreading_passes = 24;
    oc_buffer *grids[] = { terrain->water.sediment, terrain->water.depths };
    if (!oc__history_save(terrain, terrain->whole, true, true)) return false;
    terrain->history.is_closed = true;
    for (size_t i = 0; i < spreading_passes; i++)
        if (!OC__RUN_OVER(terrain, OC__SPREAD_SEDIMENT, terrain->whole, grids[i % 2], grids[1 - i % 2],
                          OC__SIZE(terrain)))
            return false;
    if (!OC__RUN_OVER(terrain, OC__SETTLE_SEDIMENT, terrain->whole, terrain->field.heights, grids[0], OC__SIZE(terrain),
                      terrain->sea_level))
        return false;
    oc__water_free(terrain);
    oc__heights_changed(terrain, terrain->whole);
    return true;
}

oc_future oc_terrain_dry(oc_terrain *terrain) {
    return oc__terrain_end(terrain, oc__terrain_begin(terrain, __func__) && (!terrain->water.depths || dry(terrain)));
}

oc_terrain_water oc_terrain_water_of(const oc_terrain *terrain) {
    return terrain ? terrain->water : (oc_terrain_water){ 0 };
}
