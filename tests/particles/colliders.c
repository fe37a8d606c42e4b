#include "particles/support.h"

ParticleSuite(particle_colliders);

static const float still[3];

static void open_with(size_t capacity, oc_collider collider, float gravity) {
    open_particles(&(oc_particles_desc){
        .capacity = capacity, .max_events = 64, .physics = { { 0, -gravity, 0 }, .colliders = { [3] = collider } } });
}

Test(particle_colliders, a_bounce_reaches_the_height_and_the_time_that_it_should) {
    const oc_collider floors[] = {
        { OC_COLLIDER_PLANE, { 0, 1, 0 }, .bounce = 0.6F },
        { OC_COLLIDER_SPHERE, { 0, -2, 0 }, .radius = 3, .bounce = 0.6F },
        { OC_COLLIDER_BOX, { 0, -1, 0 }, .extent = { 2, 5, 5 }, .rotation = { 0, 0, 1, 1 }, .bounce = 0.6F },
        { OC_COLLIDER_HEIGHTFIELD,
          { -1, 0.5F, -1 },
          .bounce = 0.6F,
          .heightfield = { buffer_of(OC_FLOAT, 4, (float[]){ 0.5F, 0.5F, 0.5F, 0.5F }), 2, 2, 2, 2 } }
    };
    const double fall = sqrt(2 * 5 / 9.8);
    for (size_t i = 0; i < LENGTH(floors); i++) {
        open_with(1, floors[i], 9.8F);
        throw_one((float[]){ 0, 6, 0 }, still);
        run_for(1.6);
        look();
        const double since = 1.6 - fall;
        assert_near(alive->position[1], 1 + 0.6 * 9.8 * fall * since - 4.9 * since * since, 2e-3);
        assert_near(alive->position[1] - 1 + pow(alive->velocity[1], 2) / (2 * 9.8), 0.36 * 5, 2e-3);
        cr_assert(report.event_count == 1 && report.events->kind == OC_PARTICLE_COLLIDED &&
                  report.events->collider == 3);
        assert_near(report.events->position[1], 1, 1e-4);
        assert_near(report.events->impact, 9.8 * fall, 2e-3);

        run_for(5);
        look();
        run_for(1);
        look();
        assert_near(alive->position[1], 1, 1e-4);
        cr_assert(length_of(alive->velocity) < 1e-3 && report.event_count == 0, "it has not come to rest");
    }
}

Test(particle_colliders, friction_stops_a_slide_and_holds_on_a_gentle_slope) {
    open_with(1, (oc_collider){ OC_COLLIDER_PLANE, .friction = 0.5F }, 10);
    throw_one(still, (float[]){ 6, 0, 0 });
    run_for(3);
    look();
    assert_near(alive->position[0], 6 * 6 / (2 * 0.5 * 10), 1e-3);

    for (int is_steep = 0; is_steep < 2; is_steep++) {
        const double angle = is_steep ? 0.6 : 0.4;
        open_with(1,
                  (oc_collider){
                      OC_COLLIDER_PLANE, { 100, 0, 0 }, { (float)sin(angle), (float)cos(angle), 0 }, .friction = 0.5F },
                  10);
        throw_one((float[]){ 100, 0, 0 }, still);
        run_for(2);
        look();
        double way = hypot(alive->position[0] - 100, alive->position[1]);
        assert_near(way, fmax(10 * (sin(angle) - 0.5 * cos(angle)) * 2, 0), is_steep ? 0.01 : 1e-4);
    }
}

Test(particle_colliders, a_moving_surface_carries_and_a_solid_particle_keeps_its_distance) {
    open_particles(&(oc_particles_desc){
        .capacity = 1,
        .physics = { { 0, -10, 0 },
                     .solid = true,
                     .colliders = { { OC_COLLIDER_PLANE, .velocity = { 2, 0, 0 }, .friction = 1 } } } });
    burst_of(1, &(oc_emitter_desc){ .position = { 0, -3, 0 }, .size = { 0.5F }, .life = { 9 } });
    run_for(1);
    look();
    assert_near(alive->position[1], 0.25, 1e-4);
    assert_near(alive->velocity[0], 2, 1e-4);
}

Test(particle_colliders, it_slides_along_a_groove) {
    open_particles(
        &(oc_particles_desc){ .capacity = 1,
                              .physics = { { 0, -10, 1 },
                                           .colliders = { { OC_COLLIDER_PLANE, .normal = { 2, 1, 0 } },
                                                          { OC_COLLIDER_PLANE, .normal = { -2, 1, 0 } } } } });
    throw_one((float[]){ 0.1F, 0.5F, 0 }, still);
    run_for(3);
    look();
    assert_near(alive->position[1], 0, 1e-3);
    assert_near(alive->position[2], 4.5, 0.02);
}

Test(particle_colliders, nothing_is_too_fast_for_a_thin_wall_a_small_ball_or_a_ridge) {
    static float heights[3][200];
    for (size_t row = 0; row < 3; row++) heights[row][120] = 10;
    const oc_collider walls[] = {
        { OC_COLLIDER_BOX, { 120, 0, 0 }, .extent = { 1e-3F, 9, 9 }, .deadly = true },
        { OC_COLLIDER_SPHERE, { 120.01F, 5, 1 }, .radius = 0.01F, .deadly = true },
        { OC_COLLIDER_HEIGHTFIELD, .heightfield = { buffer_of(OC_FLOAT, 600, heights), 200, 3, 1, 1 }, .deadly = true }
    };
    for (size_t i = 0; i < LENGTH(walls); i++) {
        open_with(2, walls[i], 0);
        throw_one((float[]){ -50, 5, 1 }, (float[]){ 1e5F, 0, 0 });
        throw_one((float[]){ -50, 10.1F, 1 }, (float[]){ 1e5F, 0, 0 });
        run_for(STEP);
        cr_assert(look() == 1 && alive->id == 1 && report.event_count == 2);
        cr_assert(report.events[0].kind == OC_PARTICLE_COLLIDED && report.events[1].kind == OC_PARTICLE_DIED);
        assert_near(report.events[1].position[0], i == 2 ? 119.5 : 120, 0.01);
    }
}

enum {
    SIDE = 24
};
static float hills[SIDE][SIDE];

static double height_at(const float position[3]) {
    double x = fmin(fmax(position[0] / 0.5, 0), SIDE - 1.000001);
    double z = fmin(fmax(position[2] / 0.75, 0), SIDE - 1.000001);
    const float *near = &hills[(int)z][(int)x];
    const float *far = &hills[(int)z + 1][(int)x];
    double u = x - floor(x);
    return (near[0] + (near[1] - near[0]) * u) * (1 - (z - floor(z))) +
           (far[0] + (far[1] - far[0]) * u) * (z - floor(z));
}

Test(particle_colliders, none_ends_a_step_under_rough_ground_even_as_it_rises) {
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) hills[i / SIDE][i % SIDE] = 3 * (float)drand48();
    oc_buffer *heights = buffer_of(OC_FLOAT, (size_t)SIDE * SIDE, hills);
    open_with(300,
              (oc_collider){ OC_COLLIDER_HEIGHTFIELD, .heightfield = { heights, SIDE, SIDE, 0.5F, 0.75F },
                             .bounce = 0.5F, .friction = 0.1F },
              30);
    burst_of(
        300,
        &(oc_emitter_desc){
            OC_EMIT_BOX, { 6, 3, 9 }, .extent = { 7, 3, 10 }, .speed = { 0, 40 }, .spread = 3.14F, .life = { 9 } });
    for (int step = 0; step < 90; step++) {
        if (step == 60) {
            for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) hills[i / SIDE][i % SIDE] += 2;
            assert_ok(oc_write(heights, hills));
        }
        run_for(STEP);
        cr_assert_eq(look(), 300);
        for (const particle *p = alive; p < alive + 300; p++)
            if (p->position[1] < height_at(p->position) - 1e-4)
                cr_assert_fail("step %d: %u is %g under", step, p->id, height_at(p->position) - p->position[1]);
    }
}

Test(particle_colliders, it_swings_through_a_smooth_valley_without_sticking_or_gaining) {
    static float valley[2][201];
    for (size_t i = 0; i < 402; i++) valley[i / 201][i % 201] = 2e-4F * powf((float)(i % 201) - 100, 2);
    open_with(1,
              (oc_collider){ OC_COLLIDER_HEIGHTFIELD,
                             { -10, 0, 0 },
                             .heightfield = { buffer_of(OC_FLOAT, 402, valley), 201, 2, 0.1F, 1 } },
              10);
    throw_one((float[]){ -8, 1.28F, 0.5F }, still);
    run_for(5);
    look();
    assert_near(alive->position[0], 8, 0.4);
    assert_near(alive->position[1] + pow(length_of(alive->velocity), 2) / 20, 1.25, 0.05);
}
