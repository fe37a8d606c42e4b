/* Splatted pixels, against the same points drawn by a loop. */
#include "particles/canvas.h"
#include "support/layer.h"

#include <ocius/algo.h>

CanvasSuite(splats);

typedef struct vertex {
    unsigned char colour[4];
    float position[3];
} vertex;

enum {
    POINTS = 20000,
    WALL_FROM = 40,
    WALL_TO = 90,
    WALL_Z = -50
};

static vertex cloud[POINTS];

/* Some are out of view, and none is near the edge of a pixel, the wall, or another's depth. */
static oc_points scatter(unsigned seed) {
    for (size_t i = 0; i < POINTS; i++) {
        for (int c = 0; c < 4; c++) cloud[i].colour[c] = (unsigned char)(rand_r(&seed) >> 8);
        cloud[i].position[0] = (float)(rand_r(&seed) % (WIDTH + 10)) - 4.7F;
        /* The top right tiles stay empty. */
        cloud[i].position[1] = (float)(rand_r(&seed) % (cloud[i].position[0] < 60 ? HEIGHT + 10 : 60)) - 4.7F;
        cloud[i].position[2] = 5 - 110 * ((float)(i * 7919 % POINTS) + 0.5F) / POINTS;
        if (fabsf(cloud[i].position[2] - WALL_Z) < 0.02F) cloud[i].position[i % 3] = i % 2 ? NAN : INFINITY;
    }
    oc_buffer *buffer = buffer_of(OC_UCHAR, sizeof cloud, cloud);
    return (oc_points){ { buffer, OC_PACKED_FLOAT3, sizeof(vertex), offsetof(vertex, position) },
                        { buffer, OC_UCHAR4, sizeof(vertex), offsetof(vertex, colour) },
                        POINTS };
}

/* Red, green, blue, and the z that hides others. */
static float expected[HEIGHT][WIDTH][4];

static void expect_fragment(float *pixel, const vertex *point, oc_blend blend) {
    if (!(point->position[2] > pixel[3] && point->position[2] < 0)) return;
    for (int c = 0; c < 3; c++) {
        if (blend == OC_BLEND_ADD) pixel[c] += roundf((float)(point->colour[c] * point->colour[3]) / 255) / 255;
        if (blend == OC_BLEND_OPAQUE && point->colour[3] >= 128) pixel[c] = (float)point->colour[c] / 255;
    }
    if (blend == OC_BLEND_OPAQUE && point->colour[3] >= 128) pixel[3] = point->position[2];
}

static void assert_drawn_as_by_a_loop(const oc_points *points, oc_blend blend, unsigned side, bool has_wall) {
    memset(expected, 0, sizeof expected);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        expected[i / WIDTH][i % WIDTH][3] = has_wall && i % WIDTH >= WALL_FROM && i % WIDTH < WALL_TO ? WALL_Z : -100;
    for (const vertex *point = cloud; point < cloud + POINTS; point++) {
        for (unsigned i = 0; i < side * side; i++) {
            const unsigned row = i / side;
            float x = floorf(point->position[0] + 0.5F - (float)side / 2) + (float)(i % side);
            float y = floorf(point->position[1] + 0.5F - (float)side / 2) + (float)row;
            if (x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT) expect_fragment(expected[(int)y][(int)x], point, blend);
        }
    }
    wipe();
    if (has_wall) put_wall(WALL_FROM, WALL_TO, WALL_Z);
    assert_ok(oc_points_draw(renderer, points, &camera, &(oc_particle_style){ blend, .pixels = side }));
    develop();
    int wrong = 0;
    for (int i = 0; i < WIDTH * HEIGHT * 3; i++)
        wrong +=
            fabsf(picture[i / 3 / WIDTH][i / 3 % WIDTH][i % 3] - expected[i / 3 / WIDTH][i / 3 % WIDTH][i % 3]) > 1e-4F;
    cr_assert(wrong == 0 && total_of(0) > 1000, "%d channels are wrong with blend %d and side %u", wrong, blend, side);
}

static void assert_both_blends(unsigned seed, unsigned side, bool has_wall) {
    const oc_points points = scatter(seed);
    assert_drawn_as_by_a_loop(&points, OC_BLEND_ADD, side, has_wall);
    assert_drawn_as_by_a_loop(&points, OC_BLEND_OPAQUE, side, has_wall);
}

SharingTest(splat_paths, each_frame_is_exact) {
    open_canvas((canvas_desc){ 0 });
    for (unsigned frame = 0; frame < 3; frame++) assert_both_blends(frame, 1, frame != 1);
    clear_away();
}

Test(splats, are_hidden_by_geometry_however_the_host_keeps_depth) {
    const canvas_desc *setups = NULL;
    for (size_t i = 0, count = host_setups(&setups); i < count; i++) {
        open_canvas(setups[i]);
        assert_both_blends((unsigned)i, 1, true);
    }
    open_canvas((canvas_desc){ .has_no_depth = true });
    assert_both_blends(0, 1, false);
}

Test(splats, squares_reach_in_from_outside_the_view) {
    for (int in_groups = 0; in_groups < 2; in_groups++) {
        if (in_groups) use_work_groups();
        open_canvas((canvas_desc){ 0 });
        for (unsigned side = 1; side <= 4; side++) assert_both_blends(side, side, true);
    }
}

/* Two pixels that want the same place in a group's local sums. */
static void assert_crowds_add_up(size_t n) {
    oc_buffer *positions = buffer_of(OC_FLOAT4, n, NULL);
    oc_buffer *colours = buffer_of(OC_UCHAR4, n, NULL);
    OC_PARALLEL(env, n, (positions, colours), {
        positions[i] = (float4)(i % 3 ? 3.5f : 67.5f, 2.5f, -1, 0);
        colours[i] = (uchar4)(255, 1, 170, 255);
    });
    for (int frame = 0; frame < 2; frame++) {
        wipe();
        assert_ok(oc_points_draw(renderer, &(oc_points){ .positions.buffer = positions, .colours.buffer = colours },
                                 &camera, &(oc_particle_style){ .brightness = 3 / (float)n }));
        develop();
        const double shares[] = { 1, 1 / 255.0, 170 / 255.0 };
        for (int c = 0; c < 3; c++) {
            assert_near(picture[2][3][c], 2 * shares[c], 3e-4 * shares[c]);
            assert_near(picture[2][67][c], shares[c], 2e-4 * shares[c]);
            assert_near(total_of(c), 3 * shares[c], 5e-4 * shares[c]);
        }
    }
}

Test(splats, no_crowd_overflows_a_pixel) {
    open_canvas((canvas_desc){ 0 });
    assert_crowds_add_up(3 << 20);
    use_work_groups();
    open_canvas((canvas_desc){ 0 });
    assert_crowds_add_up(3 << 20);
}

Test(splats_on_a_lesser_device, need_no_wide_atomics, .fini = close_canvas, .timeout = SECONDS_ALLOWED) {
    use_two_pocl_devices();
    for (int device = 0; device < 2; device++)
        misreport_text(device, CL_DEVICE_EXTENSIONS, "cl_khr_byte_addressable_store");
    open_best_path();
    cr_assert(!oc_device_has(oc_env_device(env), "cl_khr_int64_base_atomics"));
    open_canvas((canvas_desc){ 0 });
    assert_both_blends(1, 2, true);
    assert_crowds_add_up(3 << 18);
}

Test(splats, opaque_ones_hide_what_is_drawn_later) {
    open_canvas((canvas_desc){ 0 });
    const float places[][3] = { { 10.5F, 10.5F, -20 }, { 10.5F, 10.5F, -21 }, { 10.5F, 10.5F, -19 } };
    const float colours[][3] = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };
    for (size_t i = 0; i < 3; i++)
        assert_ok(oc_points_draw(renderer,
                                 &(oc_points){ .positions.buffer = buffer_of(OC_PACKED_FLOAT3, 1, places[i]),
                                               .colours.buffer = buffer_of(OC_PACKED_FLOAT3, 1, colours[i]) },
                                 &camera, i ? &(oc_particle_style){ OC_BLEND_ADD, .pixels = 1 } : NULL));
    develop();
    assert_near(picture[10][10][0], 1, 1e-5);
    assert_near(total_of(1), 0, 0);
    assert_near(picture[10][10][2], 1, 1e-5);
}

Test(splats, follow_a_perspective_view_and_drop_what_is_behind_the_eye) {
    open_canvas((canvas_desc){ 0 });
    /* From (5, 0, 0), along -x. */
    const float view[16] = { [2] = 1, [5] = 1, [8] = -1, [14] = -5, [15] = 1 };
    const float lens[16] = { [0] = 1, [5] = 2, [10] = -1, [11] = -1, [14] = -0.2F };
    const float places[][3] = { { -5, 1.5F, -5 }, { 15, 1, 1 }, { 4.95F, 0, 0 } };
    const oc_points points = { .positions.buffer = buffer_of(OC_PACKED_FLOAT3, 3, places) };
    assert_ok(oc_points_draw(renderer, &points, &(oc_camera){ view, lens }, NULL));
    develop();
    assert_near(picture[45][112][1], 1, 1e-5);
    assert_near(total_of(1), 1, 1e-5);
}

Test(splats, of_a_system_show_the_living_where_they_are_between_steps) {
    open_canvas((canvas_desc){ 0 });
    open_particles(&(oc_particles_desc){ 100, .time_step = 0.1F });
    draw(&(oc_particle_style){ .splat = true });
    assert_near(total_of(0), 0, 0);
    burst_of(40, &(oc_emitter_desc){ .position = { 5, 5, -1 }, .life = { 0.05F } });
    burst_of(3, &(oc_emitter_desc){ .position = { 0.5F, 9.5F, -1 }, .direction = { 1 }, .speed = { 100 } });
    oc_particles_update(particles, 0.15);
    draw(&(oc_particle_style){ .splat = true });
    assert_near(picture[9][15][0], 3, 1e-5);
    assert_near(total_of(0), 3, 1e-5);
}

Test(splats, of_a_cloud_of_fifty_million_all_arrive) {
    const size_t n = 50000000;
    if (oc_env_device(env)->max_buffer < 12 * n) cr_skip_test("the device has no room for the cloud");
    open_canvas((canvas_desc){ 0 });
    oc_buffer *coordinates = buffer_of(OC_FLOAT, 3 * n, NULL);
    OC_PARALLEL(env, n, (coordinates), { vstore3((float3)(i % 100 + 0.5f, i / 100 % 50 + 0.5f, -1), i, coordinates); });
    assert_ok(oc_points_draw(renderer, &(oc_points){ .positions = { coordinates, .type = OC_PACKED_FLOAT3 } }, &camera,
                             &(oc_particle_style){ .brightness = 1e-4F }));
    develop();
    assert_near(picture[49][99][2], 1, 2e-4);
    assert_near(total_of(0), 5000, 1);
}

Test(splats, obey_the_depth_function_even_after_the_host_took_every_buffer) {
    open_env((oc_env_desc){ .gl_loader = host.loader, .interop = OC_INTEROP_COPY });
    open_canvas((canvas_desc){ 0 });
    const oc_points point = { .positions.buffer = buffer_of(OC_FLOAT4, 1, (float[4]){ 5, 5, -50 }) };
    const GLenum functions[] = { GL_LESS, GL_LEQUAL, GL_GREATER, GL_ALWAYS, GL_NEVER };
    for (size_t i = 0; i < 2 * LENGTH(functions); i++) {
        const GLenum function = functions[i / 2];
        wipe();
        put_wall(0, WIDTH, i % 2 ? -10 : -90);
        glDepthFunc(function);
        assert_ok(oc_gl_take(env));
        assert_ok(oc_points_draw(renderer, &point, &camera, &(oc_particle_style){ .blend = OC_BLEND_ADD }));
        develop();
        assert_near(total_of(0), function == GL_ALWAYS || (function != GL_NEVER && (function == GL_GREATER) == i % 2),
                    1e-5);
    }
}
