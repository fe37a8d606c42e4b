#include "multi/support.h"

#include <ocius/terrain.h>

#include <math.h>

TeamSuite(erosion_across);

enum {
    COLUMNS = 70,
    ROWS = 190
};

Test(erosion_across, gives_what_one_device_does) {
    static float heights[2][ROWS * COLUMNS];
    const double sharings[][OC_MAX_TEAM] = { { 1, 1, 1 }, { 20, 1, 20 }, { 0, 1 } };
    const bool are_alike =
        strcmp(oc_env_device(oc_team_env(team, 0))->name, oc_env_device(oc_team_env(team, 1))->name) == 0;
    for (size_t i = 0; i < LENGTH(sharings); i++) {
        const oc_erosion erosion = { 2, .talus = 0.5F, .open_edges = i == 1 };
        for (int is_split = 0; is_split < 2; is_split++) {
            oc_terrain *terrain =
                oc_terrain_create(oc_team_env(team, 0), &(oc_terrain_desc){ COLUMNS, ROWS, .noise.amplitude = 150 });
            for (int call = 0; call < 2; call++)
                assert_ok(oc_wait(is_split ? oc_terrain_erode_across(terrain, team, sharings[i], &erosion, 50)
                                           : oc_terrain_erode(terrain, &erosion, 50)));
            oc_terrain_dry(terrain);
            assert_ok(oc_read(oc_terrain_heightfield(terrain).heights, heights[is_split]));
            oc_terrain_destroy(terrain);
        }
        double apart = 0;
        for (size_t j = 0; j < LENGTH(heights[0]); j++) apart += fabsf(heights[0][j] - heights[1][j]);
        cr_assert_leq(apart / (ROWS * COLUMNS), are_alike ? 0 : 0.02, "sharing %zu: %g in all", i, apart);
    }
}
