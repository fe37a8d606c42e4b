/* Billboards' pixels, and the GL state round a draw. */
#include "particles/canvas.h"

CanvasSuite(billboards);

static void open_system(void) {
    open_particles(&(oc_particles_desc){ 64, .gl = true, .time_step = 0.125F });
}

static void put(float x, float z, float size, const float colour[4]) {
    oc_emitter_desc desc = { .position = { x, 35.5F, z }, .size = { size } };
    memcpy(desc.colour, colour, sizeof desc.colour);
    burst_of(1, &desc);
}

#define RED ((const float[]){ 1, 0, 0, 1 })
#define GREEN ((const float[]){ 0, 1, 0, 1 })

/* A disc of radius r gives the integral of (1 - d^2 / r^2)^2. */
static double light_of(double size) {
    return M_PI * size * size / 12;
}

SharingTest(billboard_paths, discs_appear_move_and_vanish) {
    open_canvas((canvas_desc){ 0 });
    open_system();
    draw(NULL);
    assert_near(total_of(0), 0, 0);
    burst_of(2, &(oc_emitter_desc){ .position = { 20.5F, 35.5F, -10 },
                                    .direction = { 1 },
                                    .speed = { 160 },
                                    .size = { 20 },
                                    .life = { 0.6F },
                                    .colour = { 1, 0, 0.2F, 0.6F } });
    for (int frame = 0; frame < 12; frame++) {
        wipe();
        draw(&(oc_particle_style){ .blend = frame % 2 ? OC_BLEND_ADD : OC_BLEND_SORTED });
        const bool lives = frame < 10;
        assert_near(picture[35][20 + 10 * frame][0], !lives ? 0 : frame % 2 ? 1.2 : 0.84, 1e-3);
        if (frame % 2) assert_near(total_of(2), lives * 0.24 * light_of(20), 0.1);
        oc_particles_update(particles, 0.0625);
    }
    clear_away();
}

Test(billboards, are_hidden_and_softened_however_the_host_keeps_depth) {
    const canvas_desc *setups = NULL;
    open_system();
    put(20.5F, -52, 12, RED);
    put(50.5F, -48, 12, RED);
    put(80.5F, -30, 12, RED);
    put(120.5F, -52, 12, RED);
    for (size_t i = 0, count = host_setups(&setups); i < count; i++) {
        open_canvas(setups[i]);
        for (int is_soft = 0; is_soft < 2; is_soft++) {
            wipe();
            put_wall(0, 100, -50);
            draw(&(oc_particle_style){ .softness = is_soft ? 8 : 0 });
            assert_near(picture[35][20][0], 0, 0);
            assert_near(picture[35][50][0], is_soft ? 0.25 : 1, 0.01);
            assert_near(picture[35][80][0], 1, 0.01);
            assert_near(picture[35][120][0], 1, 0.01);
        }
    }
}

Test(billboards, shrink_with_distance_and_soften_under_perspective) {
    open_canvas((canvas_desc){ 0 });
    memcpy(projection, (float[16]){ [0] = 1, [5] = (float)WIDTH / HEIGHT, [10] = -1, [11] = -1, [14] = -2 },
           sizeof projection);
    open_system();
    burst_of(1, &(oc_emitter_desc){ .position = { -5, 0, -15 }, .size = { 4 }, .colour = { 1, 0, 0, 1 } });
    burst_of(1, &(oc_emitter_desc){ .position = { 10, 0, -30 }, .size = { 4 }, .colour = { 0, 1, 0, 1 } });
    put_wall(WIDTH / 2, WIDTH, -33);
    draw(&(oc_particle_style){ .softness = 6 });
    assert_near(total_of(0), light_of(20), 0.5);
    assert_near(total_of(1), light_of(10) / 2, 0.2);
}

Test(billboards, smaller_than_a_pixel_keep_their_light) {
    open_canvas((canvas_desc){ 0 });
    open_system();
    for (int i = 0; i < 20; i++) put(10 + 5.13F * (float)i, -1, 0.4F, RED);
    draw(NULL);
    assert_near(total_of(0), 20 * light_of(0.4), 2 * light_of(0.4));
}

Test(billboards, the_nearest_covers_whichever_was_born_first_and_wherever_the_eye_is) {
    const float turned[16] = { [0] = -1, [5] = 1, [10] = -1, [12] = 101, [14] = -50, [15] = 1 };
    open_canvas((canvas_desc){ 0 });
    for (int run = 0; run < 8; run++) {
        const bool red_is_nearer = run & 1;
        const bool turns = run & 2;
        open_system();
        put(50.5F, red_is_nearer ? -20 : -30, 12, RED);
        put(50.5F, -25, 12, GREEN);
        oc_particles_update(particles, 0);
        wipe();
        assert_ok(oc_particles_draw(renderer, particles, &(oc_camera){ turns ? turned : NULL, projection },
                                    &(oc_particle_style){ .blend = run & 4 ? OC_BLEND_OPAQUE : OC_BLEND_SORTED }));
        develop();
        assert_near(picture[35][50][0], red_is_nearer != turns, 1e-3);
        assert_near(picture[35][50][1], red_is_nearer == turns, 1e-3);
    }
}

Test(billboards, streaks_trail_behind_and_balls_face_the_light) {
    open_canvas((canvas_desc){ 0 });
    open_system();
    burst_of(1,
             &(oc_emitter_desc){ .position = { 0, 35.5F, -1 }, .direction = { 1 }, .speed = { 400 }, .size = { 10 } });
    oc_particles_update(particles, 0.25);
    draw(&(oc_particle_style){ .stretch = 0.1F });
    cr_assert(picture[35][56][0] > 0 && picture[35][103][0] > 0 && picture[35][80][0] > 0.99F);
    cr_assert(picture[35][54][0] == 0 && picture[35][105][0] == 0 && picture[41][80][0] == 0);

    wipe();
    draw(&(oc_particle_style){ OC_BLEND_OPAQUE, .light = { -1, 0, 0 }, .spin = 5 });
    cr_assert_gt(picture[35][96][0], 4 * picture[35][103][0]);
    assert_near(total_of(3), M_PI * 25, 4);
}

Test(billboards, play_the_frames_of_a_texture_over_life) {
    const unsigned char texels[4][4] = {
        { 255, 0, 0, 255 }, { 0, 255, 0, 255 }, { 0, 0, 255, 255 }, { 255, 255, 255, 51 }
    };
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);

    open_canvas((canvas_desc){ 0 });
    open_system();
    put(50.5F, -1, 11, (const float[]){ 1, 1, 1, 1 });
    draw(&(oc_particle_style){ .texture = texture });
    cr_assert_gt(total_of(1), 30, "GL's default filter, with no mipmaps");
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    wipe();
    draw(&(oc_particle_style){ .texture = texture });
    cr_assert(picture[32][47][0] > 0.999F && picture[32][53][1] > 0.999F && picture[38][47][2] > 0.999F);
    oc_particles_update(particles, 0.125);
    for (int frame = 0; frame < 4; frame++) {
        wipe();
        draw(&(oc_particle_style){ .texture = texture, .frames = { 2, 2 } });
        for (int c = 0; c < 3; c++)
            assert_near(total_of(c), 121.0 * texels[frame][c] * texels[frame][3] / 255 / 255, 0.01);
        oc_particles_update(particles, 0.25);
    }
}

Test(billboards_in_a_window, use_its_depth_buffer, .fini = close_canvas, .timeout = SECONDS_ALLOWED) {
    if (!gl_host_open_window(&host, WIDTH, HEIGHT, "billboards")) skip_unless_required("glx_copy", host.problem);
    open_env((oc_env_desc){ .gl_loader = host.loader });
    open_canvas((canvas_desc){ .is_window = true });
    open_system();
    put(20.5F, -52, 12, RED);
    put(50.5F, -48, 12, RED);
    for (int splat = 0; splat < 2; splat++) {
        wipe();
        put_wall(0, 100, -50);
        draw(&(oc_particle_style){ .splat = splat, .softness = 8 });
        assert_near(picture[35][20][0], 0, 0);
        assert_near(picture[35][50][0], splat ? 1 : 0.25, 0.01);
    }
}
