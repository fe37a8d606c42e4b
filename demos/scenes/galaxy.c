/* Millions of stars, splatted. A kernel of our own places them, and an attractor far wider than the disc holds them. */
#include "embedded/galaxy_cl.h"
#include "embedded/hash_h.h"
#include "shell/scene.h"

#include <stdio.h>

#define SPIN 0.25F
#define HALO 100.0F

enum {
    BRIGHTNESS,
    WINDING,
    MASS
};
static control controls[] = {
    { "brightness", 1, 0.1F, 4.1F, NULL }, { "winding", 3.6F, 0, 6, NULL }, { "hole", 0.03F, -0.1F, 0.1F, NULL }, { 0 }
};

static struct {
    oc_particles *stars;
    oc_emitter *emitter;
    oc_kernel *place_stars;
    size_t count;
    uint32_t seed;
    float winding;
} galaxy;

static void start(void) {
    oc_particles_reset(galaxy.stars);
    oc_emitter_burst(galaxy.emitter, galaxy.count);
    oc_particles_update(galaxy.stars, 0);
    const oc_particle_vertices stars = oc_particles_vertices(galaxy.stars);
    galaxy.winding = controls[WINDING].value;
    oc_launch(galaxy.place_stars, oc_range1(galaxy.count), stars.positions, stars.velocities, stars.colours, SPIN,
              galaxy.winding, galaxy.seed);
}

static void step(stage *on, float seconds) {
    if (controls[WINDING].value != galaxy.winding) start();
    oc_physics physics = { .forces = {
                               { OC_FORCE_ATTRACTOR, .strength = SPIN * SPIN * HALO * HALO * HALO, .radius = HALO },
                               { .strength = controls[MASS].value, .radius = 0.06F } } };
    if (pointer_at_height(&on->pointer, 0, physics.forces[1].position)) physics.forces[1].kind = OC_FORCE_ATTRACTOR;
    oc_particles_set_physics(galaxy.stars, &physics);
    oc_particles_update(galaxy.stars, seconds);
}

static bool create(stage *on) {
    *on->camera = (camera){ { 0, -0.08F, 0 }, 0.4F, 0.65F, 3, .min_pitch = -1.5F, .min_distance = 0.6F };
    galaxy.count = stage_count(on, 1 << 18, 1 << 24);
    galaxy.seed = on->options->seed;
    /* Orbits are slow, and drawing carries the stars on between steps. */
    galaxy.stars = oc_particles_create(on->env, &(oc_particles_desc){ galaxy.count, .time_step = 0.05F });
    if (!galaxy.stars) return false;
    galaxy.emitter = oc_emitter_create(galaxy.stars, &(oc_emitter_desc){ .life = { OC_FOREVER } });
    galaxy.place_stars =
        oc_kernel_create(on->env, &(oc_kernel_desc){ "galaxy.cl", galaxy_cl, "place_stars",
                                                     .headers = &(oc_header){ "hash.h", hash_h }, .header_count = 1 });
    snprintf(on->description, sizeof on->description, "%zu stars", galaxy.count);
    return galaxy.place_stars != NULL;
}

static void draw(const stage *on, const view *from) {
    /* The same picture for any count, distance and size of window. */
    const float pixel = from->up[3] * on->camera->distance;
    const float brightness = controls[BRIGHTNESS].value * 0.9F / ((float)galaxy.count * pixel * pixel);
    stage_draw(on, galaxy.stars, from, &(oc_particle_style){ .brightness = brightness, .splat = true });
}

static void destroy(void) {
    oc_particles_destroy(galaxy.stars);
}

const scene galaxy_scene = { "galaxy", "a black hole", controls, create, start, step, draw, .destroy = destroy };
