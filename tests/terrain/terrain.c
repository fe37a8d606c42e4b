#include "support/check.h"

#include <ocius/terrain.h>

#include <math.h>

TestSuite(terrain, .init = open_default_env, .fini = close_env, .timeout = SECONDS_ALLOWED);

static oc_terrain *create(oc_terrain_desc desc) {
    oc_terrain *terrain = oc_terrain_create(env, &desc);
    cr_assert(terrain, "%s", oc_last_error());
    assert_ok(oc_wait(oc_terrain_update(terrain)));
    return terrain;
}

Test(terrain, a_plane_has_its_positions_and_one_normal) {
    float heights[5][67];
    for (int z = 0; z < 5; z++)
        for (int x = 0; x < 67; x++) heights[z][x] = (float)(4 * x - 6 * z);
    oc_terrain *terrain = create((oc_terrain_desc){ 67, 5, 2, 3, .heights = heights[0] });
    float(*positions)[67][3] = contents_of(oc_terrain_buffers(terrain).positions);
    cr_assert_arr_eq(positions[4][66], ((float[]){ 132, 240, 12 }), 12);
    signed char(*normals)[4] = contents_of(oc_terrain_buffers(terrain).normals);
    for (int i = 0; i < 5 * 67; i++) cr_assert_arr_eq(normals[i], ((signed char[]){ -85, 42, 85, 0 }), 4);
    oc_terrain_destroy(terrain);
}

Test(terrain, a_cliff_casts_a_shadow_and_hides_the_sky) {
    float heights[3][100] = { 0 };
    for (int i = 0; i < 3 * 40; i++) heights[i / 40][60 + i % 40] = 20;
    oc_terrain *terrain = create((oc_terrain_desc){ 100, 3, .heights = heights[0], .sun = { 5, 5, 0 } });
    unsigned char(*light)[100][2] = contents_of(oc_terrain_buffers(terrain).light);
    cr_assert(light[1][10][0] == 255 && light[1][50][0] == 0 && light[1][70][0] == 255);
    cr_assert(light[1][10][1] == 255 && light[1][59][1] < 128);
    oc_terrain_destroy(terrain);
}

Test(terrain, noise_is_seeded_smooth_and_bounded) {
    static float heights[3][128 * 128];
    for (unsigned i = 0; i < 3; i++) {
        oc_terrain *terrain = create((oc_terrain_desc){ 128, .seed = i / 2, .amplitude = 10, .octaves = 3 });
        assert_ok(oc_read(oc_terrain_heightfield(terrain).heights, heights[i]));
        oc_terrain_destroy(terrain);
    }
    cr_assert_arr_eq(heights[0], heights[1], sizeof heights[0]);
    cr_assert_arr_neq(heights[0], heights[2], sizeof heights[0]);
    float highest = 0;
    float steepest = 0;
    for (int i = 128; i < 128 * 128; i++) {
        highest = fmaxf(highest, fabsf(heights[0][i]));
        steepest = fmaxf(steepest, fabsf(heights[0][i] - heights[0][i - 128]));
    }
    cr_assert(highest > 1.5 && highest <= 10 && steepest < 1, "highest %g, steepest %g", highest, steepest);
}

Test(terrain, bad_descs_are_refused) {
    assert_not_created(oc_terrain_create(env, &(oc_terrain_desc){ .columns = 1 }), OC_ERROR_INVALID, ".columns");
    assert_not_created(oc_terrain_create(env, &(oc_terrain_desc){ .heights = (float[4]){ 0 } }), OC_ERROR_INVALID,
                       ".columns");
    assert_not_created(oc_terrain_create(env, &(oc_terrain_desc){ .cell_x = -1 }), OC_ERROR_INVALID, "cell sizes");
    assert_not_created(oc_terrain_create(env, &(oc_terrain_desc){ 2, .heights = (float[]){ 0, 0, NAN, 0 } }),
                       OC_ERROR_INVALID, "row 1, column 0");
}
