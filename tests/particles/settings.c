#include "particles/support.h"

ParticleSuite(particle_settings);

Test(particle_settings, a_bad_system_is_refused_by_the_name_of_its_field) {
    oc_buffer *heights = buffer_of(OC_FLOAT, 4, NULL);
    const oc_collider ground = { OC_COLLIDER_HEIGHTFIELD, .heightfield = { heights, 2, 2, 1, 1 } };
#define REFUSED(part, ...)                                                                                             \
    assert_not_created(oc_particles_create(env, &(oc_particles_desc){ __VA_ARGS__ }), OC_ERROR_INVALID, part)
    REFUSED(".capacity", 0);
    REFUSED(".capacity", .capacity = SIZE_MAX);
    REFUSED(".time_step", 1, .time_step = 1e6F);
    REFUSED(".time_step", 1, .time_step = NAN);
    REFUSED(".max_events", 1, .max_events = 1 << 30);
    REFUSED(".gravity", 1, .physics.gravity[2] = NAN);
    REFUSED(".drag must be from 0 to 1e+09, not -1", 1, .physics.drag = -1);
    REFUSED(".forces[7].strength", 1, .physics.forces[7] = { OC_FORCE_VORTEX, .strength = INFINITY });
    REFUSED(".colliders[1].bounce", 1, .physics.colliders[1] = { OC_COLLIDER_PLANE, .bounce = 2 });
    REFUSED(".colliders[0].radius", 1, .physics.colliders[0].shape = OC_COLLIDER_SPHERE);
    REFUSED(".heightfield needs", 1,
            .physics.colliders[0] = { OC_COLLIDER_HEIGHTFIELD, .heightfield = { heights, 3, 2, 1, 1 } });
    REFUSED("second heightfield", 1, .physics.colliders = { ground, ground });
#undef REFUSED
    assert_not_created(oc_particles_create(env, &(oc_particles_desc){ 1, .gl = true }), OC_ERROR_GL, "gl_loader");
    oc_env_set_budget(env, 1 << 20);
    assert_not_created(oc_particles_create(env, &(oc_particles_desc){ .capacity = 30000 }), OC_ERROR_MEMORY, "budget");
    cr_assert_lt(oc_env_memory(env).used, 1000);
}

Test(particle_settings, a_bad_change_leaves_the_old_settings) {
    open_particles(&(oc_particles_desc){ .capacity = 100, .physics.gravity = { 2 } });
    oc_emitter *emitter = burst_of(1, &(oc_emitter_desc){ .life = { 9 } });
    oc_buffer *points = buffer_of(OC_FLOAT4, 2, NULL);
    oc_emitter *cloud = emitter_of(&(oc_emitter_desc){ OC_EMIT_POINTS, .points.positions.buffer = points });
#define REFUSED(part, ...)                                                                                             \
    assert_fails(oc_emitter_set(emitter, &(oc_emitter_desc){ __VA_ARGS__ }), OC_ERROR_INVALID, part)
    REFUSED(".life", .life = { -1, 1 });
    REFUSED(".life", .life = { NAN });
    REFUSED("OC_FOREVER", .life = { 0, 20000 });
    REFUSED(".speed must be { low, high }", .speed = { 3, 2 });
    REFUSED(".spread", .spread = 45);
    REFUSED(".colour", .colour = { 255, 0, 0, 255 });
    REFUSED(".sizes[1].at", .sizes = { { 0.5F, 1 }, { 0.2F, 1 } });
    REFUSED("no triangle", OC_EMIT_MESH, .points.positions.buffer = points);
    REFUSED(".count is 3", OC_EMIT_POINTS, .points = { .positions.buffer = points, .count = 3 });
    REFUSED("multiples of 4", OC_EMIT_POINTS, .points.positions = { points, OC_PACKED_FLOAT3, .stride = 14 });
    REFUSED("sub-emitter", .on_death.emitter = cloud);
    assert_fails(oc_emitter_move(emitter, 0, NAN, 0), OC_ERROR_INVALID, ".position");
    assert_fails(oc_emitter_burst(emitter, SIZE_MAX), OC_ERROR_INVALID, "2^31");
    assert_fails(oc_particles_set_physics(particles, &(oc_physics){ .wind = { NAN } }), OC_ERROR_INVALID, ".wind");
    assert_fails(oc_wait(oc_particles_update(particles, NAN)), OC_ERROR_INVALID, "the time");
    assert_fails(oc_wait(oc_particles_update(particles, -1)), OC_ERROR_INVALID, "the time");
    assert_fails(oc_wait(oc_particles_prewarm(particles, 1e9)), OC_ERROR_INVALID, "2^17 steps");
    run_for(1);
    cr_assert_eq(look(), 1);
    assert_near(alive->position[0], 1, 1e-5);
}

Test(particle_settings, the_most_extreme_that_pass_give_no_nan) {
    const float most = 1e9F;
    open_particles(&(oc_particles_desc){
        .capacity = 300,
        .time_step = 1,
        .physics = { { most, -most, 0 },
                     .contacts = { true, 1, most },
                     .forces = { { OC_FORCE_ATTRACTOR, .strength = most, .radius = 1e-30F },
                                 { OC_FORCE_CURL_NOISE, .strength = most, .radius = 1e-30F } },
                     .colliders = { { OC_COLLIDER_SPHERE, .radius = most, .bounce = 1, .friction = most },
                                    { OC_COLLIDER_HEIGHTFIELD,
                                      .heightfield = { buffer_of(OC_FLOAT, 4, (float[]){ NAN, 1e38F, -1e38F, 0 }), 2, 2,
                                                       1e-9F, most } } } } });
    emitter_of(&(oc_emitter_desc){ .rate = 10, .life = { 1e-40F, 9 }, .size = { 0, most }, .sizes = { { 0, most } } });
    emitter_of(&(oc_emitter_desc){ OC_EMIT_SPHERE, .radius = { 0, most }, .rate = most, .speed = { -most, most },
                                   .drag = most, .life = { 2 } });
    for (int step = 0; step < 10; step++) {
        run_for(1);
        look();
    }
    cr_assert_eq(report.born + report.dropped > 1e10, true);
}

Test(particle_settings, null_handles_are_errors) {
    assert_not_created(oc_particles_create(NULL, &(oc_particles_desc){ .capacity = 1 }), OC_ERROR_NULL_HANDLE,
                       "environment");
    assert_not_created(oc_emitter_create(NULL, NULL), OC_ERROR_NULL_HANDLE, "particle system");
    assert_fails(oc_wait(oc_particles_update(NULL, 1)), OC_ERROR_NULL_HANDLE, "particle system");
    assert_fails(oc_particles_read(NULL, &report), OC_ERROR_NULL_HANDLE, "particle system");
    assert_fails(oc_emitter_burst(NULL, 1), OC_ERROR_NULL_HANDLE, "emitter");
    assert_fails(oc_particles_draw(NULL, NULL, NULL, NULL), OC_ERROR_NULL_HANDLE, "renderer");
    cr_assert(!oc_particles_poll(NULL, &report) && !oc_particles_vertices(NULL).positions);
    oc_emitter_destroy(NULL);
    oc_particle_renderer_destroy(NULL);
}
