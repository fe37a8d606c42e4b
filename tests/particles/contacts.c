#include "particles/support.h"

ParticleSuite(particle_contacts);

static double overlap_of(const particle *a, const particle *b, double normal[3]) {
    const float apart[] = { a->position[0] - b->position[0], a->position[1] - b->position[1],
                            a->position[2] - b->position[2] };
    for (size_t i = 0; i < 3; i++) normal[i] = apart[i] / length_of(apart);
    return a == b ? 0 : (a->size + b->size) / 2 - length_of(apart);
}

/* Of `b` on `a`, with a bounce of 0.5 and a friction of 0.3. */
static void add_impulse(const particle *a, const particle *b, double crowd, double velocity[3]) {
    double normal[3];
    double overlap = fmin(overlap_of(a, b, normal), (a->size + b->size) / 8);
    if (overlap <= 0) return;
    double parting = 0;
    float slip[3];
    for (size_t i = 0; i < 3; i++) parting += (a->velocity[i] - b->velocity[i]) * normal[i];
    for (size_t i = 0; i < 3; i++) slip[i] = (float)(a->velocity[i] - b->velocity[i] - parting * normal[i]);
    double push = fmax(fmax(0.5 * overlap / STEP, -0.5 * parting) - parting, 0);
    double share = pow(b->size, 3) / (pow(a->size, 3) + pow(b->size, 3)) * 3 / (crowd + 2);
    for (size_t i = 0; i < 3; i++)
        velocity[i] += share * (normal[i] * push - slip[i] * fmin(0.3 * push / length_of(slip), 1));
}

static void assert_grid_finds_every_pair(void) {
    enum {
        COUNT = 1000
    };
    static particle before[COUNT];
    static int crowds[COUNT];
    open_particles(
        &(oc_particles_desc){ .capacity = COUNT, .time_step = STEP, .physics.contacts = { true, 0.5F, 0.3F } });
    burst_of(COUNT,
             &(oc_emitter_desc){ OC_EMIT_BOX, .extent = { 4, 1.5F, 2 }, .size = { 0.2F, 0.6F }, .outward = { -2, 2 } });
    look();
    memcpy(before, alive, sizeof before);
    int contacts = 0;
    for (size_t pair = 0; pair < (size_t)COUNT * COUNT; pair++)
        if (overlap_of(&before[pair / COUNT], &before[pair % COUNT], (double[3]){ 0 }) > 0)
            crowds[pair / COUNT]++, contacts++;
    cr_assert_gt(contacts, 2 * COUNT);
    run_for(STEP);
    look();
    double momentum = 0;
    for (size_t i = 0; i < COUNT; i++) {
        double velocity[] = { before[i].velocity[0], before[i].velocity[1], before[i].velocity[2] };
        for (size_t j = 0; j < COUNT; j++) add_impulse(&before[i], &before[j], fmax(crowds[i], crowds[j]), velocity);
        for (size_t axis = 0; axis < 3; axis++) assert_near(alive[i].velocity[axis], velocity[axis], 1e-3);
        momentum += pow(alive[i].size, 3) * (alive[i].velocity[0] - before[i].velocity[0]);
    }
    assert_near(momentum, 0, 1e-4);
}

Test(particle_contacts, the_grid_agrees_with_trying_every_pair) {
    assert_grid_finds_every_pair();
}

Test(particle_contacts, so_it_does_in_work_groups) {
    use_work_groups();
    assert_grid_finds_every_pair();
}

Test(particle_contacts, two_balls_part_as_their_bounce_says) {
    open_particles(&(oc_particles_desc){ .capacity = 2, .physics.contacts = { true, .bounce = 0.8F } });
    throw_one((float[]){ -0.5F, 0, 0 }, (float[]){ 1, 0, 0 });
    throw_one((float[3]){ 0 }, (float[3]){ 0 });
    run_for(1);
    look();
    assert_near(alive[0].velocity[0], 0.1, 1e-5);
    assert_near(alive[1].velocity[0], 0.9, 1e-5);
}

Test(particle_contacts, a_crowd_born_at_one_spot_spreads_without_exploding) {
    open_particles(&(oc_particles_desc){ .capacity = 500, .time_step = STEP, .physics.contacts.enabled = true });
    burst_of(500, &(oc_emitter_desc){ .life = { 9 } });
    run_for(1);
    cr_assert_eq(look(), 500);
    cr_assert_gt(report.high[0] - report.low[0], 0.8);
    for (size_t i = 0; i < 500; i++) cr_assert_lt(length_of(alive[i].velocity), 8);
}

Test(particle_contacts, the_default_step_carries_a_pile_of_ten_layers) {
    oc_physics pit = { { 0, -9.8F, 0 },
                       .contacts = { true, .friction = 0.5F },
                       .colliders[4].shape = OC_COLLIDER_PLANE };
    for (int i = 0; i < 4; i++) {
        pit.colliders[i] = (oc_collider){ .shape = OC_COLLIDER_PLANE };
        pit.colliders[i].position[i & 2] = i % 2 ? 0.5F : 0;
        pit.colliders[i].normal[i & 2] = i % 2 ? -1 : 1;
    }
    open_particles(&(oc_particles_desc){ .capacity = 250, .physics = pit });
    burst_of(250,
             &(oc_emitter_desc){ OC_EMIT_BOX, { 0.25F, 1, 0.25F }, .extent = { 0.2F, 0.9F, 0.2F }, .life = { 9 } });
    run_for(4);
    look();
    assert_near(report.high[1], 0.9, 0.15);
}

Test(particle_contacts, sand_heaps_up_and_stays) {
    open_particles(&(oc_particles_desc){ .capacity = 1500,
                                         .time_step = 1.0F / 240,
                                         .physics = { { 0, -9.8F, 0 },
                                                      .colliders = { { OC_COLLIDER_PLANE, .friction = 1 } },
                                                      .contacts = { true, 0, 0.7F } } });
    emitter_of(&(oc_emitter_desc){ OC_EMIT_RING,
                                   { 0, 1.2F, 0 },
                                   { 0, -1, 0 },
                                   .radius = { 0, 0.25F },
                                   .rate = 200,
                                   .speed = { 2 },
                                   .size = { 0.08F, 0.1F },
                                   .life = { OC_FOREVER } });
    run_for(10);
    cr_assert_eq(look(), 1500);
    const float height = report.high[1];
    cr_assert(height > 0.4 && report.low[1] > 0.039, "from %g to %g", report.low[1], height);
    run_for(3);
    look();
    assert_near(report.high[1], height, 0.03);
}
