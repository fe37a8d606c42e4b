#include "terrain/support.h"

enum {
    SIDE = 120,
    BYTES = sizeof(float[SIDE][SIDE])
};

typedef const float (*grid)[SIDE];

static grid after(oc_brush_kind kind, float strength) {
    oc_terrain_brush(terrain, &(oc_brush){ kind, 60, 60, 20, strength, .height = 5 });
    grid heights = (void *)heights_now();
    cr_assert(oc_terrain_undo(terrain));
    return heights;
}

TerrainTest(terrain_editing, each_brush_has_its_shape_and_stays_within_its_radius) {
    static float checks[SIDE][SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) checks[i / SIDE][i % SIDE] = (float)((i + i / SIDE) % 2);
    open_terrain(&(oc_terrain_desc){ SIDE, SIDE, 1, 2, .heights = checks[0] });
    grid results[] = { after(OC_BRUSH_RAISE, 8), after(OC_BRUSH_LOWER, 8), after(OC_BRUSH_SMOOTH, 1),
                       after(OC_BRUSH_FLATTEN, 1), after(OC_BRUSH_CRATER, 10) };
    cr_assert(results[0][30][60] == 8 && results[0][30][70] == 4.5F && results[0][35][60] == 5.5F &&
              results[1][30][60] == -8);
    cr_assert_lt(fabs(results[2][30][60] - results[2][30][61]), 0.6);
    cr_assert(results[3][30][60] == 5 && results[3][30][69] == 5);
    assert_near(results[4][30][60], -10, 1e-5);
    assert_near(results[4][30][72], 3, 0.01);
    for (size_t kind = 0; kind < LENGTH(results); kind++)
        for (int z = 0; z < SIDE; z++)
            assert_each(x, SIDE, hypot((double)x - 60, 2.0 * z - 60) < 20 || results[kind][z][x] == checks[z][x]);
}

TerrainTest(terrain_editing, undo_and_redo_go_exactly_through_strokes_and_erosion) {
    const float *states[8];
    open_terrain(&(oc_terrain_desc){ .columns = SIDE });
    for (int edit = 0; edit < 7; edit++) {
        states[edit] = heights_now();
        for (int i = 0; i < 30 && edit == 3; i++) oc_terrain_erode(terrain, NULL, 2);
        /* From off the map, across it, and over its own track. */
        for (int i = 0; i < 30 && edit != 3; i++)
            oc_terrain_brush(terrain, &(oc_brush){ (oc_brush_kind)(edit % 5), (float)(6 * i - 20),
                                                   (float)(15 * edit + i % 7), 9, 0.7F, .continues = i > 0 });
    }
    states[7] = heights_now();
    for (int edit = 6; edit >= 0; edit--) {
        cr_assert(oc_terrain_undo(terrain));
        cr_assert_arr_neq(states[edit], states[edit + 1], BYTES);
        cr_assert_arr_eq(heights_now(), states[edit], BYTES);
        cr_assert_eq(oc_terrain_water_of(terrain).depths == NULL, edit <= 3);
    }
    cr_assert(!oc_terrain_undo(terrain));
    for (int edit = 1; edit <= 5; edit++) {
        cr_assert(oc_terrain_redo(terrain));
        cr_assert_arr_eq(heights_now(), states[edit], BYTES);
    }
    oc_terrain_brush(terrain, &(oc_brush){ .radius = 5, .strength = 1, .continues = true });
    cr_assert(!oc_terrain_redo(terrain) && oc_terrain_undo(terrain));
    cr_assert_arr_eq(heights_now(), states[5], BYTES);
}

TerrainTest(terrain_editing, drying_ends_an_edit_and_no_undo_wipes_out_the_users_heights) {
    open_terrain(&(oc_terrain_desc){ .columns = SIDE });
    for (int run = 0; run < 2; run++) {
        oc_terrain_erode(terrain, NULL, 5);
        oc_terrain_dry(terrain);
    }
    cr_assert(oc_terrain_undo(terrain) && oc_terrain_undo(terrain) && !oc_terrain_undo(terrain));
    for (int i = 0; i < 2; i++)
        oc_terrain_brush(terrain, &(oc_brush){ .x = (float)i * 100, .radius = 5, .strength = 1, .continues = i });
    oc_fill(oc_terrain_heightfield(terrain).heights, 50, 1, &(float){ 99 });
    oc_terrain_changed(terrain, 50, 0, 1, 1);
    cr_assert(!oc_terrain_undo(terrain) && oc_terrain_height(terrain, 50, 0) == 99);
}

Test(terrain_editing, the_history_forgets_the_oldest_first, .init = open_default_env, .fini = close_terrain) {
    const struct { size_t side, dabs, kept; } cases[] = { { 20, 300, 255 }, { 1024, 20, 16 } };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        open_terrain(&(oc_terrain_desc){ cases[i].side, .noise.code = "height = 0;" });
        for (size_t dab = 0; dab < cases[i].dabs; dab++)
            oc_terrain_brush(terrain, &(oc_brush){ .radius = 1e4F, .strength = 1 });
        size_t undone = 0;
        while (oc_terrain_undo(terrain)) undone++;
        cr_assert_eq(undone, cases[i].kept);
        cr_assert_eq(oc_terrain_height(terrain, 0, 0), (float)(cases[i].dabs - undone));
    }
}

TerrainTest(terrain_editing, particles_land_on_the_ground_as_it_now_is) {
    open_terrain(&(oc_terrain_desc){ .columns = SIDE });
    open_particles(&(oc_particles_desc){
        1, .physics = { .gravity[1] = -100,
                        .colliders[0] = { OC_COLLIDER_HEIGHTFIELD, .heightfield = oc_terrain_heightfield(terrain),
                                          .friction = 9 } } });
    throw_one((float[]){ 50, 200, 50 }, (float[3]){ 0 });
    oc_terrain_brush(terrain, &(oc_brush){ OC_BRUSH_FLATTEN, 50, 50, 10, 1, .height = 77 });
    run_for(3);
    look();
    assert_near(alive->position[1], 77, 0.01);
}

/* Small enough for a simulator. */
Test(terrain_editing, a_little_of_everything_runs_together, .init = open_default_env, .fini = close_terrain) {
    open_terrain(&(oc_terrain_desc){ 37, 20, .noise = { .wavelength = 30, .octaves = 2, .code = "height += 9;" },
                                     .origin = { 5, -3 }, .sun = { 1, 1, -2 } });
    oc_terrain_brush(terrain, &(oc_brush){ OC_BRUSH_SMOOTH, 35, 2, 6, .strength = 1 });
    oc_terrain_erode(terrain, NULL, 3);
    oc_terrain_update(terrain);
    cr_assert(oc_terrain_undo(terrain) && oc_terrain_redo(terrain));
    oc_terrain_erode(terrain, NULL, 1);
    oc_terrain_follow(terrain, (float[]){ 25, 0, 4 });
    oc_terrain_dry(terrain);
    oc_terrain_hit hit;
    assert_ok(oc_terrain_cast(terrain, &(oc_ray){ { -5, 40, -5 }, .direction = { 1, -1, 0.6F } }, 1, &hit));
    assert_near(hit.position[1], 9, 7.5);
}
