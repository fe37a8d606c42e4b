/* Erosion in strips of rows, one for each member of a team. Each also erodes a halo, whose outer rows go wrong. */
#include "state.h"

#include <ocius/multi.h>

#include <stdlib.h>

enum {
    /* A step reads two rows each way. */
    STEPS_A_ROUND = 16,
    HALO = 2 * STEPS_A_ROUND,
    GRIDS = 3
};

/* A terrain on the split's buffers, which has no use but erosion. */
static void lay_strip(oc_terrain *strip, const oc_terrain *whole, oc_split *const *grids, size_t member) {
    const oc_split_part part = oc_split_part_of(grids[0], member);
    const size_t rows = oc_buffer_count(part.held) / whole->field.columns;
    *strip =
        (oc_terrain){ { part.env, whole->caller.name, "" },
                      { part.env, 0 },
                      { part.held, whole->field.columns, rows, whole->field.cell_x, whole->field.cell_z },
                      .whole.end = { whole->whole.end[0], (int32_t)rows },
                      .is_on_cpu = oc_tuning_get(part.env).style == OC_STYLE_CPU,
                      .water = { oc_split_part_of(grids[1], member).held, oc_split_part_of(grids[2], member).held } };
}

static bool erode_strips(oc_terrain *terrain, oc_split *const *grids, size_t members, const oc_erosion *erosion,
                         size_t steps) {
    oc_terrain *strips = calloc(members, sizeof *strips);
    if (!strips) return oc__out_of_memory(&terrain->caller);
    bool is_going = true;
    for (size_t i = 0; i < members; i++) lay_strip(&strips[i], terrain, grids, i);
    for (size_t done = 0; done < steps && is_going; done += STEPS_A_ROUND) {
        for (size_t i = 0; i < GRIDS && done && is_going; i++) is_going = oc_split_exchange(grids[i]).serial >= 0;
        for (size_t i = 0; i < members && is_going; i++)
            is_going =
                !strips[i].field.rows ||
                oc__erosion_steps(&strips[i], erosion, steps - done < STEPS_A_ROUND ? steps - done : STEPS_A_ROUND);
    }
    for (size_t i = 0; i < members; i++) {
        /* Nothing goes back unless every strip is right. */
        is_going = !oc_wait(strips[i].latest) && is_going;
        for (size_t kernel = 0; kernel < OC__TERRAIN_KERNELS; kernel++) oc_kernel_destroy(strips[i].kernels[kernel]);
    }
    free(strips);
    return is_going;
}

static bool erode_across(oc_terrain *terrain, const oc_team *team, const double *shares, const oc_erosion *erosion,
                         size_t steps) {
    if (!oc__erosion_begin(terrain, erosion, steps)) return false;
    if (!steps) return true;
    oc_buffer *wholes[GRIDS] = { terrain->field.heights, terrain->water.depths, terrain->water.sediment };
    oc_split *grids[GRIDS] = { 0 };
    bool is_going = true;
    for (size_t i = 0; i < GRIDS && is_going; i++) {
        grids[i] = oc_split_create(
            team, &(oc_split_desc){ OC_FLOAT, oc_buffer_count(wholes[i]), shares, terrain->field.columns, HALO });
        is_going = grids[i] && oc_split_distribute(grids[i], wholes[i]).serial >= 0;
    }
    is_going = is_going && erode_strips(terrain, grids, oc_team_size(team), erosion, steps);
    for (size_t i = 0; i < GRIDS; i++) {
        is_going = is_going && oc__terrain_enqueued(terrain, oc_split_collect(grids[i], wholes[i]));
        oc_split_destroy(grids[i]);
    }
    return is_going;
}

oc_future oc_terrain_erode_across(oc_terrain *terrain, const oc_team *team, const double *shares,
                                  const oc_erosion *erosion, size_t steps) {
    return oc__terrain_end(terrain,
                           oc__terrain_begin(terrain, __func__) &&
                               erode_across(terrain, team, shares, erosion ? erosion : &oc__usual_erosion, steps));
}
