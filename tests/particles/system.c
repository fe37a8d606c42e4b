#include "particles/support.h"

ParticleSuite(particle_system);

/* A little of everything: rain that bounces, splashes and bursts. */
static void open_storm(uint64_t seed, size_t capacity) {
    open_particles(
        &(oc_particles_desc){ .capacity = capacity,
                              .seed = seed,
                              .max_events = 100000,
                              .physics = { { 0, -20, 0 },
                                           0.3F,
                                           .forces = { { OC_FORCE_CURL_NOISE, .strength = 3 } },
                                           .colliders = { { OC_COLLIDER_PLANE, .bounce = 0.3F },
                                                          { OC_COLLIDER_SPHERE, .radius = 0.5F, .deadly = true } } } });
    oc_emitter *spray =
        emitter_of(&(oc_emitter_desc){ .speed = { 1, 2 }, .spread = 1, .life = { 0.05F, 0.2F }, .fragile = true });
    emitter_of(&(oc_emitter_desc){ OC_EMIT_RING,
                                   { 0, 1, 0 },
                                   .radius = { 0, 2 },
                                   .rate = 3000,
                                   .life = { 0.1F, 0.6F },
                                   .on_collision = { spray, 2 },
                                   .on_death.emitter = spray });
}

static particle *run_and_keep(double frame) {
    for (long i = 0; i < lround(0.7 / frame); i++) oc_particles_update(particles, frame);
    cr_assert_gt(look(), 1100);
    particle *kept = alive;
    alive = NULL;
    return kept;
}

static void assert_repeats(void) {
    open_storm(7, 3000);
    particle *first = run_and_keep(0.1);
    const size_t bytes = report.live * sizeof *first;
    assert_ok(oc_wait(oc_particles_reset(particles)));
    cr_assert(look() == 0 && report.born == 0 && report.time == 0 && report.event_count == 0);
    particle *again = run_and_keep(1.0 / 60);
    open_storm(7, 5001);
    particle *roomier = run_and_keep(0.007);
    cr_assert(memcmp(first, again, bytes) == 0 && memcmp(first, roomier, bytes) == 0);
    open_storm(8, 3000);
    particle *other = run_and_keep(0.1);
    cr_assert_arr_neq(first, other, 100 * sizeof *first);
    free(first), free(again), free(roomier), free(other);
}

Test(particle_system, a_seed_gives_the_same_particles_in_the_same_order) {
    assert_repeats();
}

Test(particle_system, so_it_does_in_work_groups) {
    use_work_groups();
    assert_repeats();
}

Test(particle_system, every_particle_is_alive_or_was_reported_dead_once) {
    for (size_t capacity = 700; capacity < 10000; capacity *= 10) {
        open_storm(1, capacity);
        run_for(0.8);
        look();
        unsigned char *seen = calloc(report.born, 1);
        for (size_t i = 0; i < report.live; i++) seen[alive[i].id]++;
        for (size_t i = 0; i < report.event_count; i++)
            seen[report.events[i].id] += report.events[i].kind == OC_PARTICLE_DIED;
        size_t once = 0;
        for (size_t id = 0; id < report.born; id++) once += seen[id] == 1;
        cr_assert(once == report.born && (report.dropped > 0) == (capacity == 700) && !report.lost_events);
        free(seen);
    }
}

Test(particle_system, the_survivors_close_up_at_any_count) {
    const size_t counts[] = { 1, 31, 32, 33, 1023, 1025, 4097, 9000 };
    for (size_t i = 0; i < LENGTH(counts); i++) {
        open_particles(&(oc_particles_desc){ .capacity = counts[i] });
        burst_of(counts[i], &(oc_emitter_desc){ OC_EMIT_BOX, .extent = { 1, 1, 1 }, .life = { 0.001F, 4 * STEP },
                                                .size = { 1, 2 } });
        look();
        particle *born = alive;
        alive = NULL;
        for (int step = 1; step <= 4; step++) {
            run_for(STEP);
            size_t expected = 0;
            for (size_t id = 0; id < counts[i]; id++) expected += born[id].life > (float)step * STEP + STEP / 1024;
            cr_assert_eq(look(), expected);
            for (particle *p = alive; p < alive + expected; p++) {
                p->age = 0;
                if (memcmp((char *)p, (char *)&born[p->id], sizeof *p) != 0) cr_assert_fail("%u has changed", p->id);
            }
        }
        free(born);
    }
}

Test(particle_system, children_start_where_and_as_their_parents_ended) {
    open_particles(&(oc_particles_desc){ .capacity = 100,
                                         .physics.colliders[0] = { OC_COLLIDER_PLANE, { 0, -1, 0 }, .bounce = 1 } });
    oc_emitter *stars =
        emitter_of(&(oc_emitter_desc){ .position = { 0, 0, 2 }, .inherit_velocity = 0.5F, .inherit_colour = true });
    oc_emitter *dust = emitter_of(&(oc_emitter_desc){ .life = { 9 } });
    burst_of(2, &(oc_emitter_desc){ .direction = { 3, -4, 0 },
                                    .speed = { 5 },
                                    .life = { 0.51F },
                                    .colour = { 0, 1, 0, 1 },
                                    .on_death = { stars, 20 },
                                    .on_collision = { dust, 3 } });
    run_for(31 * STEP);
    cr_assert_eq(look(), 46);
    for (const particle *p = alive; p < alive + 46; p++) {
        bool is_star = p->emitter == oc_emitter_index(stars);
        cr_assert(is_star == (p->id >= 8) && p->colour[0] == (is_star ? 0 : 255));
        assert_near(p->position[0], is_star ? 1.53 : 0.75, 1e-4);
        assert_near(p->position[2], is_star ? 2 : 0, 1e-6);
        assert_near(p->velocity[1], is_star ? 2 : 0, 1e-4);
    }
}

Test(particle_system, a_chain_reaction_stops_at_the_capacity) {
    open_particles(&(oc_particles_desc){ .capacity = 500 });
    oc_emitter *self = burst_of(1, NULL);
    assert_ok(
        oc_emitter_set(self, &(oc_emitter_desc){ .life = { 0.01F, 0.1F }, .on_death = { self, OC_MAX_CHILDREN } }));
    run_for(1.5);
    cr_assert(look() > 100 && report.dropped > 1000000);
    oc_emitter_destroy(self);
    run_for(0.2);
    cr_assert_eq(look(), 0);
}

Test(particle_system, polling_never_waits_and_gives_each_event_once) {
    open_particles(&(oc_particles_desc){ .capacity = 100, .max_events = 64 });
    burst_of(60, &(oc_emitter_desc){ .position = { 1, 2, 3 }, .life = { 0.01F, 0.5F } });
    cr_assert_not(oc_particles_poll(particles, &report));
    run_for(STEP);

    hold held = hold_of(env);
    oc_after(env, held.future);
    cr_assert(oc_particles_poll(particles, &report) && report.high[2] == 3 && report.low[0] == 1);
    size_t deaths = report.event_count;
    for (int frame = 0; frame < 10; frame++) {
        oc_particles_update(particles, STEP);
        cr_assert_not(oc_particles_poll(particles, &report));
    }
    release_hold(held, 0);
    for (int frame = 0; frame < 10; frame++) {
        oc_particles_update(particles, STEP);
        if (oc_particles_poll(particles, &report)) deaths += report.event_count;
    }
    run_for(0.3);
    cr_assert(look() == 0 && deaths + report.event_count == 60 && report.high[2] == 0);

    burst_of(100, NULL);
    run_for(1);
    cr_assert(look() == 0 && report.event_count == 64 && report.lost_events == 36);
}

Test(particle_system, the_clock_pauses_clamps_and_keeps_the_remainder) {
    open_particles(&(oc_particles_desc){ .capacity = 1, .time_step = 0.05F });
    throw_one((float[3]){ 0 }, (float[]){ 1, 0, 0 });
    oc_particles_update(particles, 0.12);
    assert_near(oc_particles_vertices(particles).lag, 0.02, 1e-6);
    oc_particles_pause(particles, true);
    oc_particles_update(particles, 0.2);
    look();
    assert_near(alive->position[0], 0.1, 1e-6);
    oc_particles_pause(particles, false);
    oc_particles_update(particles, INFINITY);
    look();
    assert_near(alive->position[0], 0.35, 1e-6);
}

Test(particle_system, a_frame_reads_nothing_back_and_its_size_follows_the_living) {
    open_env((oc_env_desc){ .profile = true });
    const size_t capacity = 1 << 20;
    open_particles(&(oc_particles_desc){ .capacity = capacity, .max_events = 1024 });
    burst_of(100000, &(oc_emitter_desc){ .rate = 1000, .life = { 0.5F, 1 }, .sizes = { { 0, 1 }, { 1, 2 } } });
    run_for(1.2);
    cr_assert_lt(oc_particles_vertices(particles).most, 1150);
    cr_assert_leq(oc_env_memory(env).used, 80 * capacity);
    oc_profile_row rows[32];
    size_t count = oc_profile_rows(env, rows, LENGTH(rows));
    cr_assert(count > 3 && count <= LENGTH(rows));
    for (size_t i = 0; i < count; i++) cr_assert_null(strstr(rows[i].name, "read"), "%s", rows[i].name);
    cr_assert_gt(look(), 700);

    oc_particles_destroy(particles);
    particles = NULL;
    cr_assert_lt(oc_env_memory(env).used, 2 * capacity);
}

Test(particle_system, sorting_runs_from_far_to_near) {
    /* The eye is at x = 10, and looks along -x. */
    const float view[16] = { 0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, -10, 1 };
    open_particles(&(oc_particles_desc){ .capacity = 6000 });
    assert_ok(oc_wait(oc_particles_sort(particles, view)));
    burst_of(5000, &(oc_emitter_desc){ OC_EMIT_SPHERE, .radius = { 0, 20 }, .life = { 0.01F, 1 } });
    run_for(0.25);
    assert_ok(oc_wait(oc_particles_sort(particles, view)));
    size_t live = look();
    const oc_particle_vertices vertices = oc_particles_vertices(particles);
    const uint32_t *order = contents_of(vertices.order);
    static bool seen[5000];
    cr_assert(vertices.most == 5000 && live < 4000);
    for (size_t i = 0; i < vertices.most; i++) {
        cr_assert((order[i] < live) == (i < live) && !seen[order[i]]);
        seen[order[i]] = true;
        if (i && i < live) cr_assert_leq(alive[order[i - 1]].position[0] - 10, alive[order[i]].position[0] - 10);
    }
}

/* Small enough for a simulator. */
static size_t run_a_little_of_everything(bool has_contacts) {
    open_particles(&(oc_particles_desc){
        1500, .max_events = 64, .time_step = 0.05F,
        .physics = {
            { 0, -9, 0 },
            0.4F,
            { 1, 0, 0 },
            .solid = true,
            .contacts.enabled = has_contacts,
            .forces = { { OC_FORCE_VORTEX, .strength = 2 }, { OC_FORCE_CURL_NOISE, .strength = 1 } },
            .colliders = { { OC_COLLIDER_PLANE, .bounce = 0.5F },
                           { OC_COLLIDER_SPHERE, { 1, 1, 0 }, .radius = 0.5F, .bounce = 0.5F },
                           { OC_COLLIDER_BOX, { -1, 1, 0 }, .extent = { 0.5F, 0.2F, 0.5F }, .deadly = true } } } });
    oc_emitter *dust = emitter_of(&(oc_emitter_desc){ .outward = { 1 }, .life = { 0.12F }, .drag = 2 });
    burst_of(1100, &(oc_emitter_desc){ OC_EMIT_BOX,
                                       { 0, 2, 0 },
                                       .extent = { 2, 1.5F, 2 },
                                       .rate = 200,
                                       .life = { 0.1F, 2 },
                                       .sizes = { { 0, 1 }, { 1, 2 } },
                                       .on_death = { dust, 2 },
                                       .on_collision.emitter = dust });
    run_for(0.4);
    cr_assert(look() > 700 && report.died > 300 && report.event_count == 64);
    return report.live;
}

Test(particle_system, a_little_of_everything_runs_together) {
    run_a_little_of_everything(true);
}

Test(particle_system, the_short_cut_of_cpus_agrees_with_the_whole_step) {
    const size_t count = run_a_little_of_everything(false);
    particle *first = memcpy(malloc(count * sizeof *first), alive, count * sizeof *first);
    use_work_groups();
    cr_assert_eq(run_a_little_of_everything(false), count);
    for (size_t i = 0; i < count; i++) {
        cr_assert_eq(alive[i].id, first[i].id);
        assert_near(alive[i].size, first[i].size, 1e-6);
        for (int axis = 0; axis < 3; axis++) {
            assert_near(alive[i].position[axis], first[i].position[axis], 1e-4);
            assert_near(alive[i].velocity[axis], first[i].velocity[axis], 1e-3);
        }
    }
    free(first);
}
