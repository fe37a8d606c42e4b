#include "support/gl_case.h"
#include "terrain/support.h"

TerrainTest(terrain_vertices, a_plane_has_its_positions_and_one_normal) {
    float heights[5][67];
    for (int z = 0; z < 5; z++)
        for (int x = 0; x < 67; x++) heights[z][x] = (float)(4 * x - 6 * z);
    open_terrain(&(oc_terrain_desc){ 67, 5, 2, 3, .heights = heights[0] });
    oc_terrain_update(terrain);
    float(*positions)[67][3] = contents_of(oc_terrain_buffers(terrain).positions);
    cr_assert_arr_eq(positions[4][66], ((float[]){ 132, 240, 12 }), 12);
    signed char(*normals)[4] = contents_of(oc_terrain_buffers(terrain).normals);
    for (int i = 0; i < 5 * 67; i++) cr_assert_arr_eq(normals[i], ((signed char[]){ -85, 42, 85, 0 }), 4);
    cr_assert_null(oc_terrain_buffers(terrain).light);
}

TerrainTest(terrain_vertices, a_cliff_casts_a_shadow_and_hides_the_sky) {
    float heights[3][100] = { 0 };
    for (int i = 0; i < 3 * 40; i++) heights[i / 40][60 + i % 40] = 20;
    open_terrain(&(oc_terrain_desc){ 100, 3, .heights = heights[0], .sun = { 5, 5, 0 } });
    oc_terrain_update(terrain);
    unsigned char(*light)[100][2] = contents_of(oc_terrain_buffers(terrain).light);
    cr_assert(light[1][10][0] == 255 && light[1][50][0] == 0 && light[1][70][0] == 255);
    cr_assert(light[1][10][1] == 255 && light[1][59][1] < 128);

    assert_ok(oc_terrain_set_sun(terrain, -1, 1, 0));
    oc_terrain_update(terrain);
    light = contents_of(oc_terrain_buffers(terrain).light);
    cr_assert_eq(light[1][50][0], 255);
}

static void assert_same_after_redoing_all(void) {
    const oc_terrain_vertices buffers = oc_terrain_buffers(terrain);
    oc_buffer *each[] = { buffers.positions, buffers.normals, buffers.light };
    const void *partly[3];
    oc_terrain_update(terrain);
    for (size_t i = 0; i < 3; i++) partly[i] = copy_of(each[i]);
    oc_terrain_changed(terrain, 0, 0, SIZE_MAX, SIZE_MAX);
    oc_terrain_update(terrain);
    for (size_t i = 0; i < 3; i++)
        cr_assert_eq(memcmp(partly[i], contents_of(each[i]), oc_buffer_bytes(each[i])), 0, "buffer %zu", i);
}

TerrainTest(terrain_vertices, updates_of_edited_regions_miss_nothing) {
    static const float flat[150][700];
    open_terrain(&(oc_terrain_desc){ 700, 150, 1, 2, flat[0], .sun = { 1, 0.1F, -0.3F } });
    oc_terrain_update(terrain);
    oc_terrain_brush(terrain, &(oc_brush){ .x = 640, .z = 20, .radius = 30, .strength = 90 });
    assert_same_after_redoing_all();
    for (int i = 0; i < 20; i++)
        oc_terrain_brush(terrain, &(oc_brush){ (oc_brush_kind)(i % 5), (float)(i * 97 % 700), (float)(i * 61 % 300), 9,
                                               .strength = 1 });
    oc_terrain_undo(terrain);
    assert_same_after_redoing_all();
    oc_fill(oc_terrain_heightfield(terrain).heights, 700 * 149 + 690, 10, &(float){ 50 });
    oc_terrain_changed(terrain, 690, 149, 10, 1);
    assert_same_after_redoing_all();
}

TerrainTest(terrain_vertices, an_edit_of_one_edge_leaves_the_others_meeting_their_neighbours) {
    open_terrain(&(oc_terrain_desc){ 100, 80, .noise.gain = 0.7F, .sun = { 0, 1, 0 } });
    oc_terrain_update(terrain);
    const uint32_t *before = copy_of(oc_terrain_buffers(terrain).normals);
    oc_terrain_brush(terrain, &(oc_brush){ .x = 50, .radius = 5, .strength = 9 });
    oc_terrain_update(terrain);
    oc_terrain_changed(terrain, 1, 1, 98, 78);
    oc_terrain_update(terrain);
    const uint32_t *after = copy_of(oc_terrain_buffers(terrain).normals);
    cr_assert_arr_eq(before + 1000, after + 1000, sizeof(uint32_t[70][100]));
    cr_assert_arr_neq(before, after, sizeof(uint32_t[30]));
}

SharingTest(terrain_paths, an_edit_reaches_gl_and_only_its_rows_are_written) {
    open_terrain(&(oc_terrain_desc){ 200, .gl = true });
    oc_terrain_update(terrain);
    oc_buffer *positions = oc_terrain_buffers(terrain).positions;
    oc_fill(positions, 0, 1, (float[3]){ 7, 7, 7 });
    assert_ok(oc_gl_handoff(env));
    const uint64_t sent = oc_gl_buffer_traffic(positions).to_gl;
    oc_terrain_brush(terrain, &(oc_brush){ .x = 101, .z = 99, .radius = 4, .strength = 50 });
    oc_terrain_update(terrain);
    assert_ok(oc_gl_handoff(env));
    const float *heights = heights_now();
    const float *seen = gl_contents_of(oc_gl_name(positions), oc_buffer_bytes(positions));
    assert_each(i, (size_t)200 * 200, seen[3 * i + 1] == (i ? heights[i] : 7));
    cr_assert_leq(oc_gl_buffer_traffic(positions).to_gl - sent, sizeof(float[12][200][3]));
    close_terrain();
}
