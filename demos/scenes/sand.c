/* Sand pours onto a ball and heaps up round it. The grains collide with each other. */
#include "embedded/floor_frag.h"
#include "embedded/screen_vert.h"
#include "render/sky.h"
#include "shell/scene.h"

#include <stdio.h>
#include <string.h>

#define LIFE 12.0F
#define VOLUME 2.0F
#define BALL_RADIUS 0.45F
#define BALL_SPEED 4.0F
#define POUR_SPEED 2.0F

enum {
    FLOW,
    FRICTION,
    GRAVITY
};
static control controls[] = {
    { "flow", 1, 0, 1, NULL }, { "friction", 0.8F, 0, 1, NULL }, { "gravity", 5, 0, 10, NULL }, { 0 }
};

static const lighting light = { { 0.48F, 0.8F, 0.36F, 0 }, { 0, 0, 0, 0 } };

static struct {
    sky sky;
    GLuint floor;
    oc_particles *grains;
    oc_emitter *spout;
    float count;
    float size;
    vec3 ball;
    double seconds;
} sand;

static void set_physics(const vec3 ball_velocity) {
    const float friction = controls[FRICTION].value;
    oc_physics physics = { { 0, -controls[GRAVITY].value, 0 },
                           .drag = 0.3F,
                           .contacts = { true, .friction = friction },
                           .colliders = {
                               { OC_COLLIDER_PLANE, .friction = friction },
                               { OC_COLLIDER_SPHERE, .radius = BALL_RADIUS, .bounce = 0.1F, .friction = 0.2F } } };
    memcpy(physics.colliders[1].position, sand.ball, sizeof(vec3));
    memcpy(physics.colliders[1].velocity, ball_velocity, sizeof(vec3));
    oc_particles_set_physics(sand.grains, &physics);
}

/* The colour changes as it pours, so that the heap shows its layers. */
static void pour(float seconds) {
    sand.seconds += seconds;
    const float red = glm_smoothstep(0.2F, 0.7F, (float)sin(1.7 * sand.seconds));
    oc_emitter_set(sand.spout, &(oc_emitter_desc){ OC_EMIT_RING,
                                                   { 0, 2.1F, 0 },
                                                   { 0, -1, 0 },
                                                   .radius = { 0, 0.3F },
                                                   .rate = controls[FLOW].value * sand.count / LIFE,
                                                   .speed = { POUR_SPEED },
                                                   .life = { 0.9F * LIFE, LIFE },
                                                   .size = { 0.8F * sand.size, sand.size },
                                                   .colour = { 0.85F, 0.58F - 0.36F * red, 0.26F - 0.18F * red, 1 },
                                                   .other_colour = { 0.5F, 0.3F - 0.2F * red, 0.11F - 0.07F * red, 1 },
                                                   .sizes = { { 0.9F, 1 }, { 1, 0.1F } } });
}

static void step(stage *on, float seconds) {
    vec3 way = { 0 };
    if (seconds > 0 && pointer_at_height(&on->pointer, sand.ball[1], way)) {
        glm_vec3_sub(way, sand.ball, way);
        glm_vec3_scale(way, fminf(1 / seconds, BALL_SPEED / (glm_vec3_norm(way) + 0.1F)), way);
        glm_vec3_muladds(way, seconds, sand.ball);
    }
    set_physics(way);
    pour(seconds);
    oc_particles_update(sand.grains, seconds);
}

static void start(void) {
    const float stride = 0.1F;
    oc_particles_reset(sand.grains);
    glm_vec3_copy((vec3){ 0.25F, BALL_RADIUS, -0.15F }, sand.ball);
    sand.seconds = 0;
    set_physics(GLM_VEC3_ZERO);
    while (sand.seconds < LIFE / 3) {
        pour(stride);
        oc_particles_prewarm(sand.grains, stride);
    }
}

static bool create(stage *on) {
    const size_t count = stage_count(on, 6000, 200000);
    *on->camera = (camera){ { 0, 0.65F, 0 }, 0, 0.35F, 5.2F, .min_pitch = 0.02F, .min_distance = 1.5F };
    sand.count = (float)count;
    sand.size = fminf(cbrtf(VOLUME / sand.count), 0.2F);
    /* A falling grain must not pass another within a step. */
    sand.grains = oc_particles_create(on->env, &(oc_particles_desc){ count, .gl = true, .seed = on->options->seed,
                                                                     .time_step = 1 / (60 * ceilf(0.1F / sand.size)) });
    if (!sand.grains) return false;
    sand.spout = oc_emitter_create(sand.grains, &(oc_emitter_desc){ .size = { sand.size } });
    sand.floor = scene_shader_create(screen_vert, NULL, floor_frag);
    snprintf(on->description, sizeof on->description, "up to %zu grains", count);
    return sand.floor && sky_create(&sand.sky);
}

static void draw(const stage *on, const view *from) {
    sky_begin(&sand.sky, from, &light);
    glUseProgram(sand.floor);
    glUniform4f(glGetUniformLocation(sand.floor, "ball"), sand.ball[0], sand.ball[1], sand.ball[2], BALL_RADIUS);
    glBindVertexArray(sand.sky.vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    stage_draw(on, sand.grains, from,
               &(oc_particle_style){ OC_BLEND_OPAQUE, 0.7F, .light = { light.sun[0], light.sun[1], light.sun[2] } });
}

static void destroy(void) {
    oc_particles_destroy(sand.grains);
}

const scene sand_scene = { "sand", "move the ball", controls, create, start, step, draw, .destroy = destroy };
