#include "particles/support.h"

ParticleSuite(particle_forces);

static const float origin[3];

Test(particle_forces, flight_is_a_parabola) {
    open_particles(&(oc_particles_desc){ .capacity = 1, .physics.gravity = { 0, -9.8F, 1 } });
    throw_one((float[]){ 1, 2, 3 }, (float[]){ 3, 12, -4 });
    run_for(2);
    cr_assert_eq(look(), 1);
    assert_near(alive->position[0], 1 + 3 * 2, 1e-4);
    assert_near(alive->position[1], 2 + 12 * 2 - 9.8 * 2, 1e-4);
    assert_near(alive->position[2], 3 - 4 * 2 + 2, 1e-4);
    assert_near(alive->velocity[1], 12 - 9.8 * 2, 1e-4);
    assert_near(alive->age, 2, 1e-5);
    assert_near(report.time, 2, 1e-6);
}

Test(particle_forces, drag_and_wind_follow_the_closed_form_at_any_strength) {
    const double drags[] = { 1e-4, 0.7, 14, 16, 300, 1e9 };
    for (size_t i = 0; i < LENGTH(drags); i++) {
        const double k = drags[i];
        /* Half of it is the emitter's own. */
        open_particles(
            &(oc_particles_desc){ .capacity = 1, .physics = { { 0, -4, 0 }, (float)k / 2, .wind = { 2, 0, 0 } } });
        burst_of(1, &(oc_emitter_desc){
                        .speed = { 20 }, .life = { 9 }, .acceleration = { 0, -6, 0 }, .drag = (float)k / 2 });
        run_for(1.5);
        look();
        const double terminal = -10 / k;
        const double gain = -expm1(-k * 1.5) / k;
        assert_near(alive->position[0], 2 * (1.5 - gain), 2e-4);
        assert_near(alive->position[1], terminal * 1.5 + (20 - terminal) * gain, 2e-4);
        assert_near(alive->velocity[1], terminal + (20 - terminal) * exp(-k * 1.5), 2e-4);
    }
}

Test(particle_forces, an_orbit_keeps_its_radius_and_its_period) {
    open_particles(&(oc_particles_desc){
        .capacity = 1, .physics.forces[5] = { OC_FORCE_ATTRACTOR, { 1, 0, 0 }, .strength = 8, .radius = 1e-3F } });
    throw_one((float[]){ 3, 0, 0 }, (float[]){ 0, 0, 2 });
    run_for(60);
    look();
    assert_near(hypot(alive->position[0] - 1, alive->position[2]), 2, 1e-3);
    assert_near(atan2(alive->position[2], alive->position[0] - 1), remainder(60, 2 * M_PI), 0.01);
}

Test(particle_forces, a_vortex_turns_anticlockwise_and_pulls) {
    open_particles(&(oc_particles_desc){
        .capacity = 1,
        .physics.forces[0] = { OC_FORCE_VORTEX, .strength = 6, .radius = 2, .axis = { 0, 0, 5 }, .pull = 3 } });
    throw_one((float[]){ 4, 0, 7 }, origin);
    run_for(STEP);
    look();
    assert_near(alive->velocity[0] / STEP, -3 * 0.8, 1e-4);
    assert_near(alive->velocity[1] / STEP, 6 * 0.8, 1e-4);
    assert_near(alive->velocity[2], 0, 0);
}

Test(particle_forces, curl_noise_is_as_strong_as_asked_and_has_no_divergence) {
    enum {
        SITES = 400
    };
    const float apart = 1.0F / 128;
    static float points[SITES][6][3];
    for (size_t i = 0; i < (size_t)SITES * 3; i++) {
        float at = roundf((float)drand48() * 2000) / 128 - 8;
        for (size_t probe = 0; probe < 6; probe++)
            points[i / 3][probe][i % 3] = at + (probe / 2 != i % 3 ? 0 : probe % 2 ? apart : -apart);
    }
    open_particles(&(oc_particles_desc){ .capacity = (size_t)6 * SITES,
                                         .physics.forces[0] = { OC_FORCE_CURL_NOISE, .strength = 5, .radius = 2 } });
    burst_of((size_t)6 * SITES, &(oc_emitter_desc){ OC_EMIT_POINTS, .points.positions.buffer = buffer_of(
                                                                        OC_PACKED_FLOAT3, (size_t)6 * SITES, points) });
    run_for(STEP);
    look();
    double squares = 0;
    double divergences = 0;
    double gradients = 0;
    for (const particle *site = alive; site < alive + report.live; site += 6) {
        double sum = 0;
        for (size_t axis = 0; axis < 3; axis++) {
            double change = site[2 * axis + 1].velocity[axis] - site[2 * axis].velocity[axis];
            sum += change;
            gradients += fabs(change);
        }
        divergences += fabs(sum);
        squares += pow(length_of(site->velocity) / STEP, 2);
    }
    assert_near(sqrt(squares / SITES), 5, 0.75);
    cr_assert_lt(divergences, gradients / 500);
}

Test(particle_forces, code_pushes_paints_and_kills) {
    oc_particles_desc desc = { .capacity = 100,
                               .physics = { .parameters = { 0, 3 }, .data = buffer_of(OC_FLOAT, 2, (float[]){ 2, 5 }) },
                               .functions = "float twice(float x) { return 2 * x; }",
                               .code = "p->acceleration.x += twice(parameters[1]) * data[p->id % 2];\n"
                                       "p->colour = (float4)(1, 0, p->age / p->life, 1);\n"
                                       "if (p->id < 50) return;\n"
                                       "p->size *= 3; p->dead = p->id >= 90 && time > 0.5f; // The last ten" };
    open_particles(&desc);
    oc_buffer_destroy(desc.physics.data);
    burst_of(100, &(oc_emitter_desc){ .life = { 4 }, .size = { 2 } });
    run_for(1);
    cr_assert_eq(look(), 90);
    assert_near(with_id(0)->position[0], 6, 1e-4);
    assert_near(with_id(1)->position[0], 15, 1e-4);
    cr_assert(with_id(49)->size == 2 && with_id(50)->size == 6);
    cr_assert_arr_eq(alive->colour, ((unsigned char[]){ 255, 0, 64, 255 }), 4);

    desc.physics.data = NULL;
    desc.code = "p->size = 1;\np->mass = 2;";
    assert_not_created(oc_particles_create(env, &desc), OC_ERROR_BUILD, "oc_particles_desc.code:2:");
}

Test(particle_forces, a_particle_that_code_makes_no_number_dies) {
    open_particles(&(oc_particles_desc){
        .capacity = 40,
        .code = "if (p->id % 4 == 1) p->acceleration.y = NAN; if (p->id % 4 == 2) p->position.x = INFINITY;"
                "if (p->id % 4 == 3) p->size = NAN, p->colour = NAN;",
        .physics.colliders[0] = {
            OC_COLLIDER_HEIGHTFIELD, { 0, -1, 0 }, .heightfield = { buffer_of(OC_FLOAT, 4, NULL), 2, 2, 1, 1 } } });
    burst_of(40, &(oc_emitter_desc){ .speed = { 1 } });
    run_for(0.1);
    cr_assert_eq(look(), 20);
    const float *slots = contents_of(oc_particles_vertices(particles).positions);
    for (size_t i = 0; i < (size_t)4 * 40; i++) cr_assert(isfinite(slots[i]));
}
