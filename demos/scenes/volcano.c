/* Lava erupts over a terrain and bounces down it. Kernels write every vertex, straight into GL's buffers. */
#include "render/particles.h"
#include "render/terrain.h"
#include "scenes/volcano_ground.h"
#include "shell/scene.h"
#include "support/gl_host.h"

#include <stdio.h>

#define LAVA_LIFE 13.0F
#define SMOKE_LIFE 22.0F

typedef struct plume {
    oc_particles *particles;
    particle_renderer renderer;
} plume;

static struct {
    ground ground;
    sky sky;
    terrain_renderer terrain;
    plume lava;
    plume smoke;
    double seconds;
    char description[96];
} volcano;

/* From 0 to 1: slow swells, with sharper bursts on top. */
static float vigour(void) {
    double t = volcano.seconds;
    return (float)(0.45 + 0.2 * sin(0.45 * t) + 0.35 * pow(0.5 + 0.5 * sin(2.1 * t + sin(0.77 * t)), 3));
}

static float steady_rate(const plume *of, float life) {
    return (float)of->renderer.count / life;
}

static void step(float seconds) {
    volcano.seconds += seconds;
    const float *vent = volcano.ground.light.vent;
    const float force = vigour();
    volcano.ground.light.vent[3] = 0.5F + force;
    const oc_emitter lava = { { vent[0], vent[1], vent[2] },  .radius = 45,
                              .spread = 0.5F - 0.14F * force, .speed = { 170, 400 + 300 * force },
                              .life = { 6, LAVA_LIFE },       .rate = steady_rate(&volcano.lava, LAVA_LIFE) };
    const oc_emitter smoke = { { vent[0], vent[1] + 60, vent[2] },
                               .radius = 70,
                               .spread = 0.55F,
                               .speed = { 90, 340 },
                               .life = { 0.6F * SMOKE_LIFE, SMOKE_LIFE },
                               .rate = steady_rate(&volcano.smoke, SMOKE_LIFE) };
    oc_particles_step(volcano.lava.particles, &lava, seconds);
    oc_particles_step(volcano.smoke.particles, &smoke, seconds);
}

static bool create_plume(plume *self, oc_env *env, const oc_particles_desc *desc, particle_look look) {
    self->particles = oc_particles_create(env, desc);
    return self->particles && particle_renderer_create(&self->renderer, self->particles, look);
}

static bool create(oc_env *env, const options *with, camera *start) {
    if (!ground_create(&volcano.ground, env, with) || oc_gl_handoff(env) != OC_OK) return false;
    *start = volcano.ground.camera;
    const oc_heightfield field = oc_terrain_heightfield(volcano.ground.terrain);
    const size_t suitable = gl_is_software() ? 20000 : 200000;
    const oc_particles_desc lava = { .capacity = with->particles ? with->particles : suitable,
                                     .seed = with->seed,
                                     .gravity = { 0, -130, 0 },
                                     .drag = 0.06F,
                                     .ground = field,
                                     .bounce = 0.42F,
                                     .friction = 0.22F,
                                     .gl = true };
    /* The wind blows to the right of the first view. */
    const oc_particles_desc smoke = { .capacity = gl_is_software() ? 400 : 1600,
                                      .seed = with->seed + 1,
                                      .gravity = { 0, 10, 0 },
                                      .drag = 0.2F,
                                      .wind = { 170 * cosf(start->yaw + 0.5F), 0, -170 * sinf(start->yaw + 0.5F) },
                                      .gl = true };
    if (!sky_create(&volcano.sky) ||
        !terrain_renderer_create(&volcano.terrain, volcano.ground.terrain, volcano.ground.lava,
                                 volcano.ground.light.vent) ||
        !create_plume(&volcano.lava, env, &lava, LOOK_SPARKS) || !create_plume(&volcano.smoke, env, &smoke, LOOK_SMOKE))
        return false;
    snprintf(volcano.description, sizeof volcano.description, "%zu particles over %zu x %zu heights", lava.capacity,
             field.columns, field.rows);

    /* The first frame shows an eruption that is well under way. */
    while (volcano.seconds < SMOKE_LIFE + 10) step(0.1F);
    return true;
}

static bool reloaded(oc_env *env) {
    ground_shape(&volcano.ground);
    if (oc_gl_handoff(env) != OC_OK) return false;
    terrain_renderer_update(&volcano.terrain, volcano.ground.terrain, volcano.ground.lava);
    return true;
}

static void draw(const view *from) {
    sky_begin(&volcano.sky, from, &volcano.ground.light);
    terrain_renderer_draw(&volcano.terrain);
    sky_draw(&volcano.sky);
    particle_renderer_draw(&volcano.smoke.renderer);
    particle_renderer_draw(&volcano.lava.renderer);
}

static const char *describe(void) {
    return volcano.description;
}

static void destroy(void) {
    oc_particles_destroy(volcano.lava.particles);
    oc_particles_destroy(volcano.smoke.particles);
    oc_terrain_destroy(volcano.ground.terrain);
}

const scene volcano_scene = { "volcano", create, step, reloaded, draw, describe, destroy };
