/* Rockets over the sea. Each dies into a shell of stars, and stars into glitter: sub-emitters, all on the device. */
#include "render/sky.h"
#include "shell/scene.h"

#include <stdio.h>
#include <string.h>

#define GRAVITY 30.0F
#define FUSE 2.6F

enum {
    RATE,
    WIND,
    TRAILS
};
static control controls[] = {
    { "rate", 3, 0, 6, NULL }, { "wind", 8, -60, 60, NULL }, { "trails", 0.25F, 0, 0.6F, NULL }, { 0 }
};

enum {
    PEONY,
    RING,
    WILLOW,
    CRACKLE,
    SHELLS
};

static struct {
    sky sky;
    oc_particles *particles;
    oc_emitter *rockets[SHELLS];
    oc_emitter *stars[SHELLS];
    unsigned star_count;
    size_t launched;
} show;

/* Glitter is the first emitter. */
static const char twinkling[] = "if (p->emitter == 0) p->colour.w *= (p->id * 7 + (uint)(p->age * 24)) % 3 == 0;";

static oc_emitter_desc stars_of(size_t shell, oc_emitter *glitter) {
    const float size = 2.4F * powf(600 / (float)show.star_count, 0.35F);
    oc_emitter_desc stars = { .outward = { 190, 215 },
                              .inherit_velocity = 0.3F,
                              .life = { 1.8F, 2.6F },
                              .size = { size },
                              .inherit_colour = true,
                              .drag = 1.2F,
                              .acceleration = { 0, 0.5F * GRAVITY, 0 },
                              .colours = { { 0, { 1, 1, 1, 0.3F } },
                                           { 0.15F, { 1, 1, 1, 1 } },
                                           { 0.7F, { 1, 1, 1, 0.8F } },
                                           { 1, { 1, 0.3F, 0.1F, 0 } } } };
    if (shell == RING)
        stars.shape = OC_EMIT_RING, stars.direction[1] = 1, stars.direction[2] = 0.8F, stars.direction[0] = 0.6F;
    if (shell == WILLOW) stars.outward[0] = 40, stars.life[1] = 5, stars.acceleration[1] = -0.3F * GRAVITY;
    if (shell == CRACKLE) stars.life[0] = 1, stars.life[1] = 1.6F, stars.on_death = (oc_sub_emitter){ glitter, 8 };
    return stars;
}

static oc_emitter_desc rockets_of(size_t shell) {
    static const vec4 colours[SHELLS][2] = { { { 1, 0.04F, 0.06F, 1 }, { 0.45F, 0.1F, 1, 1 } },
                                             { { 0.1F, 1, 0.15F, 1 }, { 0.1F, 0.4F, 1, 1 } },
                                             { { 1, 0.42F, 0.08F, 1 }, { 1, 0.3F, 0.05F, 1 } },
                                             { { 0.1F, 0.5F, 1, 1 }, { 1, 0.2F, 0.6F, 1 } } };
    oc_emitter_desc rockets = {
        OC_EMIT_BOX,
        { 0, 1, 0 },
        .extent = { 330, 0, 120 },
        .speed = { 130, 215 },
        .spread = 0.14F,
        .life = { 0.8F * FUSE, 1.2F * FUSE },
        .size = { 3.5F },
        /* At rates that keep the kinds from going up together. */
        .rate = controls[RATE].value * (0.19F + 0.04F * (float)shell),
        .on_death = { show.stars[shell], shell == RING || shell == CRACKLE ? show.star_count / 3 + 1 : show.star_count }
    };
    memcpy(rockets.colour, colours[shell][0], sizeof(vec4));
    memcpy(rockets.other_colour, colours[shell][1], sizeof(vec4));
    return rockets;
}

static void launch_at(const vec3 target) {
    const size_t shell = show.launched++ % SHELLS;
    oc_emitter_desc rocket = rockets_of(shell);
    rocket.shape = OC_EMIT_POINT;
    rocket.position[0] = target[0], rocket.position[2] = target[2];
    rocket.spread = 0;
    rocket.life[0] = rocket.life[1] = FUSE / 3;
    rocket.speed[0] = rocket.speed[1] = fmaxf(target[1], 0) / rocket.life[0] + GRAVITY * rocket.life[0] / 2;
    oc_emitter_set(show.rockets[shell], &rocket);
    oc_emitter_burst(show.rockets[shell], 1);
}

static void apply_controls(void) {
    oc_particles_set_physics(show.particles, &(oc_physics){ { 0, -GRAVITY, 0 },
                                                            .wind = { controls[WIND].value },
                                                            .colliders = { { OC_COLLIDER_PLANE, .deadly = true } } });
    for (size_t shell = 0; shell < SHELLS; shell++) {
        const oc_emitter_desc rockets = rockets_of(shell);
        oc_emitter_set(show.rockets[shell], &rockets);
    }
}

static void step(stage *on, float seconds) {
    vec3 target;
    if (on->pointer.was_pressed && pointer_at_depth(&on->pointer, GLM_VEC3_ZERO, target)) launch_at(target);
    apply_controls();
    oc_particles_update(show.particles, seconds);
}

static void start(void) {
    oc_particles_reset(show.particles);
    apply_controls();
    oc_particles_prewarm(show.particles, 7);
}

static bool create(stage *on) {
    const size_t capacity = stage_count(on, 12000, 150000);
    *on->camera = (camera){ { 0, 240, 0 }, 0, -0.1F, 1300, .min_pitch = -0.11F, .min_distance = 170 };
    show.star_count = (unsigned)fminf((float)capacity / 26 + 1, OC_MAX_CHILDREN);
    show.particles = oc_particles_create(
        on->env, &(oc_particles_desc){ capacity, .gl = true, .seed = on->options->seed, .code = twinkling });
    if (!show.particles) return false;
    oc_emitter *glitter = oc_emitter_create(show.particles, &(oc_emitter_desc){ .outward = { 4, 22 },
                                                                                .life = { 0.4F, 1.3F },
                                                                                .colour = { 1, 0.8F, 0.55F, 1 },
                                                                                .size = { stars_of(0, NULL).size[0] },
                                                                                .drag = 2 });
    for (size_t shell = 0; shell < SHELLS; shell++) {
        const oc_emitter_desc stars = stars_of(shell, glitter);
        show.stars[shell] = oc_emitter_create(show.particles, &stars);
        show.rockets[shell] = oc_emitter_create(show.particles, &(oc_emitter_desc){ 0 });
    }
    snprintf(on->description, sizeof on->description, "%u stars a shell, and room for %zu", show.star_count, capacity);
    return sky_create(&show.sky);
}

static void draw(const stage *on, const view *from) {
    /* The sun has long set, behind the eye. */
    sky_begin(&show.sky, from, &(lighting){ { 0.3F, -0.6F, 0.74F, 1 }, { 0, 0, 0, 0 } });
    glEnable(GL_BLEND);
    glBlendColor(0.1F, 0.11F, 0.15F, 1);
    glBlendFunc(GL_CONSTANT_COLOR, GL_ZERO);
    sky_draw(&show.sky);

    view mirrored = *from;
    glm_scale(mirrored.to_eye, (vec3){ 1, -1, 1 });
    stage_draw(on, show.particles, from, &(oc_particle_style){ .brightness = 3.5F, .stretch = controls[TRAILS].value });
    stage_draw(on, show.particles, &mirrored,
               &(oc_particle_style){ .brightness = 0.2F, .stretch = controls[TRAILS].value });
}

static void destroy(void) {
    oc_particles_destroy(show.particles);
}

const scene fireworks_scene = { "fireworks", "a rocket", controls, create, start, step, draw, .destroy = destroy };
