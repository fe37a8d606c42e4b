/* Whole 1080p frames: a clear, a wall, a step, the handoff and the drawing. */
#include "particles.h"
#include "support/shader.h"

#include <math.h>
#include <stdlib.h>

enum {
    WIDTH = 1920,
    HEIGHT = 1080
};

typedef struct film {
    oc_env *env;
    oc_particles *particles;
    oc_particle_renderer *renderer;
    oc_particle_style style;
    GLuint program;
    float projection[16];
    bool is_still; /* A point cloud: no step. */
} film;

/* The wall stands in the middle of the rain, and hides the far half of a tenth of it. */
static void begin_frame(const film *shot) {
    glDepthMask(GL_TRUE);
    glClearDepth(1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_SCISSOR_TEST);
    glScissor(WIDTH / 5, 0, WIDTH / 10, HEIGHT);
    glClearDepth(0.5);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
    if (!shot->is_still) oc_particles_update(shot->particles, FRAME);
}

static void splat_frame(void *state) {
    const film *shot = state;
    const oc_camera camera = { .projection = shot->projection };
    const oc_particle_vertices cloud = oc_particles_vertices(shot->particles);
    const oc_points points = { .positions.buffer = cloud.positions,
                               .colours.buffer = cloud.colours,
                               .count = cloud.most };
    begin_frame(shot);
    require(!(shot->is_still ? oc_points_draw(shot->renderer, &points, &camera, &shot->style)
                             : oc_particles_draw(shot->renderer, shot->particles, &camera, &shot->style)),
            oc_last_error());
    glFlush();
}

static void points_frame(void *state) {
    const film *shot = state;
    bool adds = shot->style.blend == OC_BLEND_ADD;
    begin_frame(shot);
    require(!oc_gl_handoff(shot->env), oc_last_error());
    glUniformMatrix4fv(glGetUniformLocation(shot->program, "projection"), 1, GL_FALSE, shot->projection);
    (adds ? glEnable : glDisable)(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glDepthMask(!adds);
    glDrawArraysIndirect(GL_POINTS, NULL);
    glFlush();
}

static void finish(void *state) {
    (void)state;
    glFinish();
}

static double lit_pixels(void (*frame)(void *), film *shot) {
    static unsigned char pixels[WIDTH * HEIGHT][4];
    frame(shot);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    double lit = 0;
    for (size_t i = 0; i < LENGTH(pixels); i++) lit += pixels[i][1] > 0;
    return lit;
}

/* `width` is the rain's, in pixels. */
static void measure(film shot, const char *variant, size_t n, float width, oc_blend blend) {
    const float zoom = width / WIDTH;
    shot.style = (oc_particle_style){ blend, .splat = true };
    shot.is_still = blend == OC_BLEND_OPAQUE;
    shot.projection[0] = zoom / 16, shot.projection[5] = zoom / 9, shot.projection[13] = -zoom;
    shot.projection[10] = -0.1F, shot.projection[15] = 1;
    contestant sides[] = { { splat_frame, finish, .state = &shot }, { points_frame, finish, .state = &shot } };
    time_in_turns(sides, LENGTH(sides));
    double lit = lit_pixels(splat_frame, &shot);
    double peers = lit_pixels(points_frame, &shot);
    require(lit > 0 && fabs(lit - peers) < 0.08 * peers + 8, "the two pictures differ");
    report_add(&(row){ "particles_splat", variant, oc_env_device(shot.env)->name, n, sides[0].ms, "gl-points",
                       sides[1].ms, .extras = { { "lit_pixels", lit } } });
}

void bench_particles_splat(size_t n) {
    gl_host host;
    film shot = { .env = open_sharing_env(&host) };

    n = usual_count(shot.env, n);
    const effect rain = effect_of(n);
    shot.particles = start_effect(shot.env, &rain);
    shot.renderer = oc_particle_renderer_create(shot.env, &(oc_renderer_desc){ .gl_loader = host.loader });
    shot.program = shader_create(&(shader_desc){
        .vertex = "layout(location = 0) in vec3 point; layout(location = 1) in vec4 tint; uniform mat4 projection;"
                  "flat out vec4 colour; void main() { gl_Position = projection * vec4(point, 1); colour = tint; }",
        .fragment = "flat in vec4 colour; out vec4 pixel; void main() { pixel = colour; }" });
    const oc_particle_vertices vertices = oc_particles_vertices(shot.particles);
    vertex_attribute(0, oc_gl_name(vertices.positions), 3, GL_FLOAT, 16, 0);
    vertex_attribute(1, oc_gl_name(vertices.colours), 4, GL_UNSIGNED_BYTE, 0, 0);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, oc_gl_name(vertices.draws));
    glUseProgram(shot.program);
    bind_frame(WIDTH, HEIGHT);

    measure(shot, "even", n, WIDTH, OC_BLEND_ADD);
    measure(shot, "200 pixels", n, 200, OC_BLEND_ADD);
    measure(shot, "60 pixels", n, 60, OC_BLEND_ADD);
    measure(shot, "4 pixels", n, 4, OC_BLEND_ADD);
    measure(shot, "cloud, even", n, WIDTH, OC_BLEND_OPAQUE);
    measure(shot, "cloud, 4", n, 4, OC_BLEND_OPAQUE);
    oc_particle_renderer_destroy(shot.renderer);
    oc_particles_destroy(shot.particles);
    oc_env_destroy(shot.env);
    gl_host_close(&host);
}
