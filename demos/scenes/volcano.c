/* Lava erupts over a terrain and bounces down it, bombs strike sparks, and sorted smoke drifts off in the wind. */
#include "render/smoke.h"
#include "render/terrain.h"
#include "scenes/volcano_ground.h"
#include "shell/scene.h"
#include "support/gl_host.h"

#include <stdio.h>
#include <string.h>

#define LAVA_LIFE 13.0F
#define SMOKE_LIFE 22.0F

enum {
    VIGOUR,
    WIND,
    BOUNCE
};
static control controls[] = {
    { "vigour", 1, 0, 2, NULL }, { "wind", 170, -400, 400, NULL }, { "bounce", 0.42F, 0, 0.9F, NULL }, { 0 }
};

static struct {
    ground ground;
    sky sky;
    terrain_renderer terrain;
    smoke_renderer smoke_renderer;
    oc_particles *lava, *smoke;
    oc_emitter *fountain, *bombs, *sparks, *puffs;
    float lava_count, smoke_count;
    double seconds;
} volcano;

/* Slow swells, with sharper bursts on top. */
static float vigour(void) {
    double t = volcano.seconds;
    return controls[VIGOUR].value *
           (float)(0.45 + 0.2 * sin(0.45 * t) + 0.35 * pow(0.5 + 0.5 * sin(2.1 * t + sin(0.77 * t)), 3));
}

/* However many there are, the eruption gives the same light. */
static float lava_size(void) {
    return 4.5F * fminf(powf(2e4F / volcano.lava_count, 0.45F), 3);
}

static oc_emitter_desc cooling(oc_emitter_desc desc) {
    const oc_colour_key keys[] = { { 0, { 1, 0.36F, 0.08F, 1 } },
                                   { 0.3F, { 1, 0.24F, 0.04F, 0.7F } },
                                   { 0.7F, { 1, 0.12F, 0.02F, 0.35F } },
                                   { 1, { 1, 0.05F, 0.01F, 0 } } };
    memcpy(desc.colours, keys, sizeof keys);
    memcpy(desc.other_colour, (const float[]){ 1, 0.6F, 0.3F, 0.45F }, sizeof desc.other_colour);
    return desc;
}

static void erupt(void) {
    float *vent = volcano.ground.light.vent;
    const float force = vigour();
    const float steady = fminf(controls[VIGOUR].value, 1);
    vent[3] = 0.5F + force;
    oc_emitter_desc lava = cooling((oc_emitter_desc){ OC_EMIT_RING,
                                                      { vent[0], vent[1], vent[2] },
                                                      .radius = { 0, 45 },
                                                      .spread = 0.5F - 0.14F * force,
                                                      .speed = { 170, 400 + 300 * force },
                                                      .life = { 6, LAVA_LIFE },
                                                      .size = { 0.7F * lava_size(), 1.3F * lava_size() },
                                                      .rate = steady * volcano.lava_count / LAVA_LIFE });
    oc_emitter_set(volcano.fountain, &lava);

    lava.size[0] = 9, lava.size[1] = 17;
    lava.life[0] = 0.8F * LAVA_LIFE;
    lava.rate = fminf(lava.rate / 150, 40);
    lava.on_collision = (oc_sub_emitter){ volcano.sparks, 12 + (unsigned)fminf(volcano.lava_count / 3000, 100) };
    oc_emitter_set(volcano.bombs, &lava);

    const float puff = powf(400 / volcano.smoke_count, 0.2F);
    oc_emitter_set(volcano.puffs,
                   &(oc_emitter_desc){ OC_EMIT_RING,
                                       { vent[0], vent[1] + 60, vent[2] },
                                       .radius = { 0, 70 },
                                       .spread = 0.55F,
                                       .speed = { 90, 340 },
                                       .life = { 0.6F * SMOKE_LIFE, SMOKE_LIFE },
                                       .size = { 0.6F * puff, 1.2F * puff },
                                       .rate = steady * volcano.smoke_count / SMOKE_LIFE,
                                       .sizes = { { 0, 140 }, { 0.15F, 390 }, { 0.5F, 760 }, { 1, 1180 } } });
}

/* `whirl` is where a whirlwind stands, or NULL. The wind blows to the right of the first view. */
static void set_physics(const float *whirl) {
    const float bearing = volcano.ground.camera.yaw + 0.5F;
    const float wind = controls[WIND].value;
    oc_physics physics = { .wind = { wind * cosf(bearing), 0, -wind * sinf(bearing) }, .gravity[1] = 10, .drag = 0.2F };
    if (whirl)
        physics.forces[0] = (oc_force){ OC_FORCE_VORTEX, { whirl[0], 0, whirl[2] }, 260, .radius = 500, .pull = 520 };
    physics.forces[1] = (oc_force){ OC_FORCE_CURL_NOISE, .strength = 14, .radius = 700, .drift = { 0, 30, 0 } };
    oc_particles_set_physics(volcano.smoke, &physics);

    /* A little above the heights, since the mesh is coarser than they are. */
    physics.colliders[0] = (oc_collider){ OC_COLLIDER_HEIGHTFIELD,
                                          { 0, 10, 0 },
                                          .heightfield = oc_terrain_heightfield(volcano.ground.terrain),
                                          .bounce = controls[BOUNCE].value,
                                          .friction = 0.22F };
    physics.forces[1].kind = OC_FORCE_NONE;
    physics.gravity[1] = -130;
    physics.drag = 0.06F;
    glm_vec3_scale(physics.wind, 0.3F, physics.wind);
    oc_particles_set_physics(volcano.lava, &physics);
}

static void step(stage *on, float seconds) {
    vec3 whirl;
    volcano.seconds += seconds;
    erupt();
    set_physics(pointer_at_depth(&on->pointer, volcano.ground.light.vent, whirl) ? whirl : NULL);
    oc_particles_update(volcano.lava, seconds);
    oc_particles_update(volcano.smoke, seconds);
}

/* The first frame shows an eruption that is well under way. */
static void start(void) {
    const float stride = 0.2F;
    oc_particles_reset(volcano.lava);
    oc_particles_reset(volcano.smoke);
    set_physics(NULL);
    for (int left = (int)(SMOKE_LIFE / stride); left > 0; left--) {
        volcano.seconds = SMOKE_LIFE + 10 - (float)left * stride;
        erupt();
        oc_particles_prewarm(volcano.smoke, stride);
        if ((float)left * stride <= LAVA_LIFE) oc_particles_prewarm(volcano.lava, stride);
    }
}

static bool create_plumes(stage *on) {
    const size_t lava = stage_count(on, 10000, 200000);
    const size_t smoke = gl_is_software() ? 400 : 1600;
    const uint64_t seed = on->options->seed;
    volcano.lava_count = (float)lava;
    volcano.smoke_count = (float)smoke;
    volcano.lava =
        oc_particles_create(on->env, &(oc_particles_desc){ lava, .gl = true, .seed = seed, .time_step = 1.0F / 30 });
    volcano.smoke =
        oc_particles_create(on->env, &(oc_particles_desc){ smoke, .gl = true, .seed = seed + 1, .time_step = 0.05F });
    if (!volcano.lava || !volcano.smoke) return false;
    const oc_emitter_desc sparks = cooling((oc_emitter_desc){ .speed = { 30, 150 },
                                                              .spread = 1.1F,
                                                              .inherit_velocity = 0.4F,
                                                              .life = { 0.5F, 1.6F },
                                                              .size = { lava_size() } });
    volcano.sparks = oc_emitter_create(volcano.lava, &sparks);
    volcano.fountain = oc_emitter_create(volcano.lava, &sparks);
    volcano.bombs = oc_emitter_create(volcano.lava, &sparks);
    volcano.puffs = oc_emitter_create(volcano.smoke, &(oc_emitter_desc){ 0 });
    const oc_heightfield field = oc_terrain_heightfield(volcano.ground.terrain);
    snprintf(on->description, sizeof on->description, "%zu particles over %zu x %zu heights", lava, field.columns,
             field.rows);
    return smoke_renderer_create(&volcano.smoke_renderer, volcano.smoke);
}

static bool create(stage *on) {
    if (!ground_create(&volcano.ground, on->env, on->options) || oc_gl_handoff(on->env) != OC_OK) return false;
    *on->camera = volcano.ground.camera;
    return sky_create(&volcano.sky) &&
           terrain_renderer_create(&volcano.terrain, volcano.ground.terrain, volcano.ground.lava,
                                   volcano.ground.light.vent) &&
           create_plumes(on);
}

static bool reloaded(oc_env *env) {
    ground_shape(&volcano.ground);
    if (oc_gl_handoff(env) != OC_OK) return false;
    terrain_renderer_update(&volcano.terrain, volcano.ground.terrain, volcano.ground.lava);
    return true;
}

static void draw(const stage *on, const view *from) {
    sky_begin(&volcano.sky, from, &volcano.ground.light);
    terrain_renderer_draw(&volcano.terrain);
    sky_draw(&volcano.sky);
    smoke_renderer_draw(&volcano.smoke_renderer, on->env, volcano.smoke, from);
    stage_draw(on, volcano.lava, from, &(oc_particle_style){ .brightness = 9, .stretch = 0.06F });
}

static void destroy(void) {
    oc_particles_destroy(volcano.lava);
    oc_particles_destroy(volcano.smoke);
    oc_terrain_destroy(volcano.ground.terrain);
}

const scene volcano_scene = { "volcano", "a whirlwind",       controls, create, start, step, draw,
                              destroy,   .reloaded = reloaded };
