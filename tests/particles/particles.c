#include "support/check.h"

#include <ocius/particles.h>
#include <ocius/terrain.h>

#include <math.h>

TestSuite(particles, .init = open_default_env, .fini = close_env, .timeout = SECONDS_ALLOWED);

#define STEP (1.0F / 256)

static oc_particles *create(oc_particles_desc desc) {
    oc_particles *particles = oc_particles_create(env, &desc);
    cr_assert(particles, "%s", oc_last_error());
    return particles;
}

static const oc_particle *run(oc_particles *particles, const oc_emitter *emitter, int steps) {
    for (int i = 0; i < steps; i++) oc_particles_step(particles, emitter, STEP);
    return contents_of(oc_particles_buffer(particles));
}

static size_t count_alive(const oc_particle *all, size_t count) {
    size_t alive = 0;
    for (size_t i = 0; i < count; i++) alive += all[i].age < all[i].life;
    return alive;
}

Test(particles, fly_on_parabolas) {
    oc_particles *particles = create((oc_particles_desc){ .capacity = 101, .gravity = { 0, -10, 2 } });
    const oc_particle *all =
        run(particles, &(oc_emitter){ { 1, 2, 3 }, .speed = { 20, 20 }, .life = { 9, 9 }, .rate = 128 }, 256);
    cr_assert_eq(count_alive(all, 101), 101);
    for (size_t i = 0; i < 101; i++) {
        float t = all[i].age;
        cr_assert_float_eq(t, 1 - (float)(i + 1) / 128, 1.01 * STEP);
        cr_assert_float_eq(all[i].position[1], 2 + 20 * t - 5 * t * t, 1e-3);
        cr_assert_float_eq(all[i].position[2], 3 + t * t, 1e-3);
    }
    oc_particles_destroy(particles);
}

Test(particles, drag_pulls_towards_the_wind) {
    oc_particles *particles = create((oc_particles_desc){ .capacity = 1, .drag = 2, .wind = { 5, 0, 0 } });
    const oc_particle *one = run(particles, &(oc_emitter){ .speed = { 10, 10 }, .life = { 9, 9 }, .rate = 256 }, 256);
    cr_assert_float_eq(one->velocity[0], 5 * (1 - expf(-2 * one->age)), 1e-3);
    cr_assert_float_eq(one->velocity[1], 10 * expf(-2 * one->age), 1e-3);
    oc_particles_destroy(particles);
}

Test(particles, the_rate_sets_the_count_and_life_ends_it) {
    oc_particles *particles = create((oc_particles_desc){ .capacity = 1000 });
    cr_assert_eq(count_alive(run(particles, NULL, 1), 1000), 0);
    cr_assert_eq(count_alive(run(particles, &(oc_emitter){ .life = { 2, 3 }, .rate = 100.5F }, 256), 1000), 100);
    cr_assert_eq(count_alive(run(particles, NULL, 250), 1000), 100);
    cr_assert_eq(count_alive(run(particles, NULL, 520), 1000), 0);
    oc_particles_destroy(particles);
}

static oc_heightfield plane(float rise_in_x) {
    const float heights[] = { 0, 100 * rise_in_x, 0, 100 * rise_in_x };
    return (oc_heightfield){ buffer_of(OC_FLOAT, 4, heights), 2, 2, 100, 50 };
}

Test(particles, bounce_to_the_height_that_restitution_gives) {
    oc_particles *particles =
        create((oc_particles_desc){ .capacity = 1, .gravity = { 0, -10, 0 }, .ground = plane(0), .bounce = 0.5F });
    run(particles, &(oc_emitter){ { 50, 5, 25 }, .life = { 9, 9 }, .rate = 256 }, 256);
    /* It lands after one second, at 10 m/s, and is at the top again half a second later. */
    cr_assert_float_eq(run(particles, NULL, 128)->position[1], 1.25, 0.02);
    oc_particles_destroy(particles);
}

Test(particles, stay_above_a_slope_and_run_down_it) {
    oc_particles *particles = create((oc_particles_desc){
        .capacity = 500, .gravity = { 0, -10, 0 }, .ground = plane(0.5F), .bounce = 0.2F, .friction = 0.1F });
    run(particles, &(oc_emitter){ { 80, 41, 25 }, .spread = 3.14F, .speed = { 0, 2 }, .life = { 9, 9 }, .rate = 1e6F },
        1);
    const oc_particle *all = run(particles, NULL, 768);
    for (size_t i = 0; i < 500; i++) {
        cr_assert_geq(all[i].position[1], 0.5 * all[i].position[0] - 1e-3);
        cr_assert_lt(all[i].velocity[0], -5);
    }
    oc_particles_destroy(particles);
}

Test(particles, the_seed_decides_everything) {
    const oc_emitter emitter = { .radius = 1, .spread = 1, .speed = { 1, 2 }, .life = { 1, 2 }, .rate = 1e4F };
    oc_particle results[3][64];
    for (unsigned i = 0; i < 3; i++) {
        oc_particles *particles = create((oc_particles_desc){ .capacity = 64, .seed = i / 2 });
        memcpy(results[i], run(particles, &emitter, 10), sizeof results[i]);
        oc_particles_destroy(particles);
    }
    cr_assert_arr_eq(results[0], results[1], sizeof results[0]);
    cr_assert_arr_neq(results[0], results[2], sizeof results[0]);
}

Test(particles, bad_settings_are_refused) {
    assert_not_created(oc_particles_create(env, &(oc_particles_desc){ 0 }), OC_ERROR_INVALID, ".capacity");
    assert_not_created(oc_particles_create(env, &(oc_particles_desc){ 1, .gravity = { NAN } }), OC_ERROR_INVALID,
                       ".gravity");
    assert_not_created(oc_particles_create(env, &(oc_particles_desc){ 1, .ground = oc_terrain_heightfield(NULL) }),
                       OC_ERROR_INVALID, "terrain");
    oc_particles_desc too_few_heights = { 1, .ground = plane(0) };
    too_few_heights.ground.rows = 3;
    assert_not_created(oc_particles_create(env, &too_few_heights), OC_ERROR_INVALID, ".ground");
    assert_fails(oc_wait(oc_particles_step(NULL, NULL, 1)), OC_ERROR_NULL_HANDLE, ".ground");

    oc_particles *particles = create((oc_particles_desc){ .capacity = 1 });
    assert_fails(oc_wait(oc_particles_step(particles, NULL, NAN)), OC_ERROR_INVALID, "time step");
    oc_particles_step(particles, &(oc_emitter){ .life = { 2, 1 } }, 1);
    assert_fails(oc_finish(env), OC_ERROR_INVALID, "life");
    oc_particles_step(particles, &(oc_emitter){ .life = { 1, 1 }, .rate = 100 }, INFINITY);
    cr_assert_leq(run(particles, NULL, 0)->age, 0.1F);
    oc_particles_destroy(particles);
}
