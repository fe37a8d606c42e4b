#include "terrain/reference_noise.h"
#include "terrain/support.h"

enum {
    COLUMNS = 53,
    ROWS = 21,
    SAMPLES = COLUMNS * ROWS
};

static oc_noise kind_of_noise(unsigned kind) {
    return (oc_noise){ kind + 5,
                       kind % 3,
                       kind / 3 % 3,
                       40,
                       10,
                       3,
                       5,
                       kind % 2 ? 2 : 1.87F,
                       0.55F,
                       .warp = kind >= 9 ? 25 : 0,
                       .terrace = kind == 10 ? 2.5F : 0 };
}

TerrainTest(terrain_noise, every_kind_agrees_with_a_reference_in_doubles) {
    open_terrain(&(oc_terrain_desc){ COLUMNS, ROWS, 1.5F, .cell_z = 2.25F });
    for (unsigned kind = 0; kind < 12; kind++) {
        const oc_noise noise = kind_of_noise(kind);
        oc_terrain_generate(terrain, &noise, (oc_terrain_origin){ -19, 1000 });
        const float *heights = heights_now();
        float low = INFINITY;
        float high = -INFINITY;
        for (int i = 0; i < SAMPLES; i++) {
            const int row = 1000 + i / COLUMNS;
            assert_near(heights[i], reference_height(&noise, 1.5 * (i % COLUMNS - 19), 2.25 * row), 2e-3);
            low = fmin(low, heights[i]);
            high = fmax(high, heights[i]);
        }
        cr_assert(low >= -7 && high <= 13 && high - low > 3, "kind %u spans %g to %g", kind, low, high);
    }
}

TerrainTest(terrain_noise, tiles_meet_exactly_however_far_out) {
    const int64_t far[] = { 0, -1000003, (int64_t)1 << 31, -((int64_t)1 << 52) + 7 };
    for (unsigned kind = 0; kind < 12; kind++) {
        oc_terrain_desc desc = { COLUMNS, ROWS, 0.7F, .noise = kind_of_noise(kind),
                                 .origin = { far[kind % 4], far[(kind + kind / 4) % 4] } };
        if (kind == 11) desc.noise.code = "height += column % 3 + row % 2;";
        const float *heights[3];
        const uint32_t *normals[3];
        for (int tile = 0; tile < 3; tile++) {
            oc_terrain_desc moved = desc;
            moved.origin.column += tile == 1 ? COLUMNS - 1 : 0;
            moved.origin.row += tile == 2 ? ROWS - 1 : 0;
            open_terrain(&moved);
            oc_terrain_update(terrain);
            heights[tile] = heights_now();
            normals[tile] = copy_of(oc_terrain_buffers(terrain).normals);
        }
        assert_each(row, ROWS,
                    heights[0][row * COLUMNS + COLUMNS - 1] == heights[1][row * COLUMNS] &&
                        normals[0][row * COLUMNS + COLUMNS - 1] == normals[1][row * COLUMNS]);
        cr_assert_arr_eq(heights[0] + SAMPLES - COLUMNS, heights[2], COLUMNS * sizeof(float));
        cr_assert_arr_eq(normals[0] + SAMPLES - COLUMNS, normals[2], COLUMNS * sizeof(uint32_t));
        /* Far out it is still fine and smooth, not in steps. */
        size_t level = 0;
        for (size_t i = 1; i < COLUMNS; i++) level += heights[0][i] == heights[0][i - 1];
        cr_assert(level < 3 || desc.noise.terrace > 0, "kind %u", kind);
    }
}

TerrainTest(terrain_noise, code_shapes_each_height_and_a_mistake_changes_nothing) {
    open_terrain(&(oc_terrain_desc){ COLUMNS, ROWS, 2, .origin = { 100, -4 } });
    const float *plain = heights_now();
    oc_noise noise = {
        .code =
            "height = column == 101 ? NAN : twice(height) + parameters[1] * x + z + 0 * oc_noise2((float2)(x, z), 1);",
        .functions = "float twice(float h) { return 2 * h; }",
        .parameters = { 0, 0.5F }
    };
    oc_terrain_generate(terrain, &noise, oc_terrain_where(terrain));
    const float *shaped = heights_now();
    for (int i = 0; i < SAMPLES; i++) {
        const int row = i / COLUMNS - 4;
        assert_near(shaped[i], i % COLUMNS == 1 ? 0 : 2.0 * plain[i] + (i % COLUMNS + 100) + 2 * row, 1e-4);
    }
    noise.code = "\nheight = hieght;";
    assert_fails(oc_wait(oc_terrain_generate(terrain, &noise, (oc_terrain_origin){ 0 })), OC_ERROR_BUILD,
                 "oc_noise.code:2");
    oc_terrain_generate(terrain, NULL, oc_terrain_where(terrain));
    cr_assert_arr_eq(heights_now(), shaped, SAMPLES * sizeof(float));
}

TerrainTest(terrain_noise, an_endless_terrain_is_the_same_world_in_constant_memory) {
    const oc_terrain_desc desc = { 130, 97, 2, .noise = { .wavelength = 100, .code = "height += row % 2;" } };
    const float strides[][2] = { { 37, 0 }, { 0, -29 }, { -50, 41 }, { 3, 3 }, { 1e6F, -300 }, { -20, -20 } };
    open_terrain(&desc);
    oc_terrain *fresh = oc_terrain_create(env, &desc);
    float eye[3] = { 129, 5, 96 };
    double world[2] = { 129, 96 };
    uint64_t used = 0;
    for (size_t i = 0; i < 5 * LENGTH(strides); i++) {
        for (size_t axis = 0; axis < 2; axis++)
            eye[2 * axis] += strides[i % 6][axis], world[axis] += strides[i % 6][axis];
        oc_terrain_follow(terrain, eye);
        const oc_terrain_origin at = oc_terrain_where(terrain);
        cr_assert(eye[0] + 2.0 * (double)at.column == world[0] && eye[2] + 2.0 * (double)at.row == world[1] &&
                  eye[1] == 5);
        cr_assert(fabs(eye[0] - 129) < 16 && fabs(eye[2] - 96) < 8);
        oc_terrain_generate(fresh, NULL, at);
        cr_assert_arr_eq(heights_now(), copy_of(oc_terrain_heightfield(fresh).heights), sizeof(float[130][97]));
        if (i == LENGTH(strides)) used = oc_env_memory(env).used;
    }
    cr_assert_eq(oc_env_memory(env).used, used);
    oc_terrain_destroy(fresh);
}

Test(terrain_noise, bad_settings_are_refused_by_name, .init = open_default_env, .fini = close_terrain) {
#define REFUSED(part, ...)                                                                                             \
    assert_not_created(oc_terrain_create(env, &(oc_terrain_desc){ __VA_ARGS__ }), OC_ERROR_INVALID, part)
    REFUSED(".columns", .columns = 1);
    REFUSED(".columns", .columns = SIZE_MAX);
    REFUSED(".columns", .heights = (float[4]){ 0 });
    REFUSED(".cell_x", .cell_x = -1);
    REFUSED("row 1, column 0", 2, .heights = (float[]){ 0, 0, NAN, 0 });
    REFUSED(".wavelength", .noise.wavelength = NAN);
    REFUSED(".octaves", .noise.octaves = 17);
    REFUSED("thousandth", .noise = { .octaves = 16, .lacunarity = 4 });
    REFUSED(".basis", .noise.basis = (oc_noise_basis)3);
    REFUSED("2^53", .origin.row = INT64_MIN);
    REFUSED(".sun", .sun = { INFINITY });
    open_terrain(&(oc_terrain_desc){ 2, .heights = (float[4]){ 0 } });
    assert_fails(oc_wait(oc_terrain_follow(terrain, (float[3]){ 0 })), OC_ERROR_INVALID, "no noise");
    assert_fails(oc_wait(oc_terrain_brush(terrain, &(oc_brush){ .strength = 1 })), OC_ERROR_INVALID, ".radius");
    assert_fails(oc_wait(oc_terrain_erode(terrain, &(oc_erosion){ .talus = 35 }, 1)), OC_ERROR_INVALID, ".talus");
    assert_fails(oc_wait(oc_terrain_erode(terrain, NULL, SIZE_MAX)), OC_ERROR_INVALID, "2^20");
    assert_fails(oc_wait(oc_terrain_update(NULL)), OC_ERROR_NULL_HANDLE, "terrain");
    cr_assert(isnan(oc_terrain_height(NULL, 0, 0)) && !oc_terrain_undo(NULL));
}
