/* The supplied renderer's pixels. */
#include "support/gl_case.h"
#include "terrain/support.h"

#include <cglm/cglm.h>

enum {
    WIDTH = 320,
    HEIGHT = 240
};

static oc_terrain_renderer *renderer;
static unsigned char picture[HEIGHT][WIDTH][4];
static mat4 view, projection;

static void open_gl(void) {
    open_headless_gl();
    open_env((oc_env_desc){ .gl_loader = host.loader });
}

static void close_all(void) {
    oc_terrain_renderer_destroy(renderer);
    renderer = NULL;
    close_terrain();
    close_gl();
}

TestSuite(terrain_drawing, .init = open_gl, .fini = close_all, .timeout = SECONDS_ALLOWED);

static void open_scene(const oc_terrain_desc *desc) {
    const GLenum parts[][2] = { { GL_RGBA8, GL_COLOR_ATTACHMENT0 }, { GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT } };
    GLuint name = 0;
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    for (size_t i = 0; i < 2; i++) {
        glGenRenderbuffers(1, &name);
        glBindRenderbuffer(GL_RENDERBUFFER, name);
        glRenderbufferStorage(GL_RENDERBUFFER, parts[i][0], WIDTH, HEIGHT);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, parts[i][1], GL_RENDERBUFFER, name);
    }
    glViewport(0, 0, WIDTH, HEIGHT);
    open_terrain(desc);
    oc_terrain_renderer_destroy(renderer);
    renderer = oc_terrain_renderer_create(terrain, &(oc_renderer_desc){ .gl_loader = host.loader });
    cr_assert(renderer, "%s", oc_last_error());
}

static void look_from(vec3 eye, vec3 target) {
    glm_lookat(eye, target, GLM_YUP, view);
    glm_perspective(0.9F, (float)WIDTH / HEIGHT, 1, 1e4F, projection);
}

/* A pixel for each `cells` cells, with the rows going up the picture. */
static void look_down(float cells) {
    glm_lookat((vec3){ 0, 500, 0 }, GLM_VEC3_ZERO, GLM_ZUP, view);
    glm_ortho(0, -WIDTH * cells, 0, HEIGHT * cells, 0, 1000, projection);
}

static oc_terrain_statistics draw(oc_terrain_style style) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    assert_ok(oc_terrain_draw(renderer, &(oc_camera){ view[0], projection[0] }, &style));
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, picture);
    cr_assert_eq(glGetError(), GL_NO_ERROR);
    return oc_terrain_renderer_statistics(renderer);
}

/* From above a heightfield, each column of pixels is ground up to one row, and then sky. */
static int holes(void) {
    int count = 0;
    for (int x = 0; x < WIDTH; x++)
        for (int y = 1; y < HEIGHT; y++) count += picture[y][x][3] && !picture[y - 1][x][3];
    return count;
}

Test(terrain_drawing, no_view_has_a_crack) {
    /* A bowl, so that each edge is above the eye. Every octave is strong, so that levels differ a lot. */
    open_scene(&(oc_terrain_desc){ 1003, 710, 1, 1.4F,
                                   .noise = { .wavelength = 16,
                                              .amplitude = 12,
                                              .octaves = 4,
                                              .gain = 0.8F,
                                              .code = "height += distance((float2)(x, z), 500) * 0.25f;" } });
    for (int i = 0; i < 40; i++) {
        vec3 eye = { 500 + 4.7F * (float)i, 75 + (float)(i % 5) * 15, 500 - 3.1F * (float)i };
        look_from(eye, (vec3){ eye[0] + 100 * cosf((float)i), eye[1] - 75, eye[2] + 100 * sinf((float)i) });
        const oc_terrain_statistics drawn = draw((oc_terrain_style){ .detail = i % 2 ? 1000 : 4 });
        cr_assert_eq(holes(), 0, "view %d has %d holes", i, holes());
        cr_assert(picture[HEIGHT * 3 / 4][WIDTH / 2][3] && drawn.triangles < (i % 2 ? 150000 : 250000), "%zu triangles",
                  drawn.triangles);
    }
}

Test(terrain_drawing, covers_just_its_edges_and_leaves_out_what_is_not_in_view) {
    open_scene(&(oc_terrain_desc){ 1201, .rows = 801 });
    look_down(4);
    const size_t all = draw((oc_terrain_style){ .detail = 4 }).triangles;
    assert_each(i, (size_t)WIDTH * HEIGHT,
                (picture[i / WIDTH][i % WIDTH][3] != 0) == (i % WIDTH < 300 && i / WIDTH < 200));
    cr_assert_lt(draw((oc_terrain_style){ .detail = 16 }).triangles, all / 8);
    look_down(0.25F);
    cr_assert_leq(draw((oc_terrain_style){ 0 }).triangles, (size_t)6 * 5 * 512);
    look_from((vec3){ 600, 200, 400 }, (vec3){ 601, 400, 400 });
    cr_assert_lt(draw((oc_terrain_style){ 0 }).triangles, 512);
}

Test(terrain_drawing, depths_agree_with_rays) {
    open_scene(&(oc_terrain_desc){ 300, .noise.octaves = 4 });
    vec3 eye = { 20, 90, 30 };
    look_from(eye, (vec3){ 150, 0, 150 });
    draw((oc_terrain_style){ .detail = 1 });
    mat4 to_clip;
    glm_mat4_mul(projection, view, to_clip);
    for (int x = 60; x < 260; x += 20) {
        vec3 seen = { (float)x + 0.5F, 90.5F };
        glReadPixels(x, 90, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &seen[2]);
        glm_unproject(seen, to_clip, (vec4){ 0, 0, WIDTH, HEIGHT }, seen);
        oc_ray ray = { .origin = { eye[0], eye[1], eye[2] } };
        oc_terrain_hit hit;
        glm_vec3_sub(seen, eye, ray.direction);
        assert_ok(oc_terrain_cast(terrain, &ray, 1, &hit));
        assert_near(hit.distance, glm_vec3_distance(seen, eye), 0.2);
    }
}

#define RED                                                                                                            \
    { 1, 0, 0 }
#define GREEN                                                                                                          \
    { 0, 1, 0 }
#define BLUE                                                                                                           \
    { 0, 0, 1 }

static int strongest(int x, int y) {
    const unsigned char *rgb = picture[y][x];
    return rgb[0] > rgb[1] && rgb[0] > rgb[2] ? 0 : rgb[1] > rgb[2] ? 1 : 2;
}

Test(terrain_drawing, has_colours_by_slope_and_height_with_shadows_water_and_haze) {
    /* From the left: a sea bed, a plain, a cliff and a summit. */
    open_scene(&(oc_terrain_desc){ WIDTH + 1, HEIGHT + 1,
                                   .noise.code = "height = x < 40 ? -50 : clamp((x - 200) * 3, 10.0f, 100.0f);",
                                   .sun = { 1, 1, 0 } });
    const oc_terrain_style style = { .has_sea = true,
                                     .snow_line = 80,
                                     .rock_colour = RED,
                                     .grass_colour = GREEN,
                                     .water_colour = BLUE,
                                     .snow_colour = { 1, 1, 1 },
                                     .haze_colour = { 0.5F, 0.5F, 0.5F },
                                     .haze_distance = 900 };
    look_down(1);
    draw(style);
    cr_assert(strongest(20, 100) == 2 && strongest(100, 100) == 1 && strongest(212, 100) == 0);
    cr_assert(picture[100][280][0] > 200 && picture[100][280][2] > 200);
    cr_assert(strongest(170, 100) == 1 && picture[100][170][1] < picture[100][100][1] * 2 / 3, "the cliff's shadow");
    look_from((vec3){ 100, 1000, 100 }, (vec3){ 101, 0, 100 });
    draw(style);
    for (int c = 0; c < 3; c++) assert_near(picture[120][160][c], 127.5, 1);

    oc_terrain_brush(terrain, &(oc_brush){ OC_BRUSH_LOWER, 100, 100, 30, .strength = 5 });
    oc_terrain_erode(terrain, &(oc_erosion){ 10, .strength = 0.001F }, 200);
    look_down(1);
    draw(style);
    cr_assert(strongest(100, 100) == 2 && strongest(100, 100 + 22) == 1, "a pond");
}

SharingTest(terrain_paths, an_edit_is_drawn_as_if_all_were_redone) {
    static unsigned char partly[HEIGHT][WIDTH][4];
    open_scene(&(oc_terrain_desc){ 1280, 960, .sun = { 1, 0.6F, 0.1F } });
    look_down(4);
    cr_assert_eq(draw((oc_terrain_style){ 0 }).refreshed, (size_t)1280 * 960);
    cr_assert_eq(draw((oc_terrain_style){ 0 }).refreshed, 0);
    const unsigned char lit = picture[120][170][1];
    oc_terrain_brush(terrain, &(oc_brush){ .x = 900, .z = 500, .radius = 50, .strength = 200 });
    cr_assert_lt(draw((oc_terrain_style){ 0 }).refreshed, 1280 * 960 / 5);
    cr_assert_lt(picture[120][170][1], lit - 10);
    memcpy(partly, picture, sizeof picture);
    oc_terrain_changed(terrain, 1, 1, 1278, 958);
    draw((oc_terrain_style){ 0 });
    /* GL's halving of a texture may round another way when its area differs. */
    assert_each(i, sizeof picture, abs(((unsigned char *)partly)[i] - ((unsigned char *)picture)[i]) <= 1);
    oc_terrain_renderer_destroy(renderer);
    close_terrain();
}

Test(terrain_drawing, an_endless_terrain_slides_unseen) {
    static unsigned char before[HEIGHT][WIDTH][4];
    open_scene(&(oc_terrain_desc){ 1025, .sun = { 1, 2, 0 } });
    const oc_terrain_style style = { .haze_distance = 280 };
    vec3 eye = { 512 + 130, 80, 512 - 70 };
    for (int slid = 0; slid < 2; slid++) {
        memcpy(before, picture, sizeof picture);
        if (slid) oc_terrain_follow(terrain, eye);
        look_from(eye, (vec3){ eye[0] + 100, 0, eye[2] });
        draw(style);
    }
    cr_assert_eq(oc_terrain_where(terrain).column, 128);
    int different = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const unsigned char *old = before[i / WIDTH][i % WIDTH];
        different += old[3] && abs(picture[i / WIDTH][i % WIDTH][1] - old[1]) > 2;
    }
    cr_assert_lt(different, 30);
}

Test(terrain_drawing, refuses_a_bad_style_and_a_lost_terrain) {
    open_scene(&(oc_terrain_desc){ .columns = 2 });
    assert_fails(oc_terrain_draw(renderer, NULL, &(oc_terrain_style){ .rock_colour = { 200 } }), OC_ERROR_INVALID,
                 ".rock_colour");
    open_terrain(NULL);
    assert_fails(oc_terrain_draw(renderer, NULL, NULL), OC_ERROR_INVALID, "destroyed");
}
