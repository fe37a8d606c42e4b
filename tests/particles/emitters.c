#include "particles/support.h"

ParticleSuite(particle_emitters);

enum {
    MANY = 4000
};

static void look_at_burst(const oc_emitter_desc *desc) {
    open_particles(&(oc_particles_desc){ .capacity = MANY });
    burst_of(MANY, desc);
    cr_assert_eq(look(), MANY);
}

#define assert_all(condition)                                                                                          \
    for (const particle *p = alive; p < alive + report.live; p++)                                                      \
        if (!(condition)) cr_assert_fail("particle %u fails %s", p->id, #condition)
#define assert_mean(value, expected, margin)                                                                           \
    do {                                                                                                               \
        double mean = 0;                                                                                               \
        for (const particle *p = alive; p < alive + report.live; p++) mean += (value) / (double)report.live;           \
        assert_near(mean, expected, margin);                                                                           \
    } while (0)

Test(particle_emitters, rates_give_exact_counts_at_any_frame_rate) {
    const double frames[] = { 1.0 / 60, 1.0F / 60, 1.0 / 144, 1.0 / 24, 0.2 };
    for (size_t i = 0; i < LENGTH(frames); i++) {
        open_particles(&(oc_particles_desc){ .capacity = MANY, .time_step = i % 2 ? 0.01F : 0 });
        emitter_of(&(oc_emitter_desc){ .rate = 1000, .life = { 9 } });
        emitter_of(&(oc_emitter_desc){ .rate = 2.5F, .life = { 9 } });
        for (long frame = 0; frame < lround(2 / frames[i]); frame++) oc_particles_update(particles, frames[i]);
        cr_assert_eq(look(), 2005, "%zu at %g", report.live, frames[i]);
        assert_mean(p->emitter, 5.0 / 2005, 1e-9);
    }
}

Test(particle_emitters, a_moving_emitter_leaves_an_even_trail) {
    open_particles(&(oc_particles_desc){ .capacity = MANY });
    oc_emitter *emitter = emitter_of(&(oc_emitter_desc){ .rate = 500, .speed = { 2 }, .life = { 9 } });
    for (int frame = 1; frame <= 90; frame++) {
        assert_ok(oc_emitter_move(emitter, (float)frame / 9, 0, 0));
        oc_particles_update(particles, 1.0 / 90);
    }
    cr_assert_eq(look(), 500);
    assert_all(fabs(p->position[0] - (p->id + 1) / 50.0) < 1e-3 && fabs(p->age - (499 - p->id) / 500.0) < 1e-4);
    assert_all(fabs(p->position[1] - 2 * p->age) < 1e-4 && p->velocity[0] == 0);

    assert_ok(
        oc_emitter_set(emitter, &(oc_emitter_desc){ .position = { 0, 0, 50 }, .rate = 600, .inherit_velocity = 0.5F }));
    assert_ok(oc_emitter_move(emitter, 0, 0, 51));
    run_for(0.1);
    cr_assert_eq(look(), 560);
    assert_all(p->id < 500 || (p->position[2] >= 50 && fabs(p->velocity[2] - 5) < 1e-3));
}

Test(particle_emitters, bursts_keep_their_own_places_and_leave_the_living_alone) {
    open_particles(&(oc_particles_desc){ .capacity = 100 });
    oc_emitter *emitter = burst_of(10, &(oc_emitter_desc){ .speed = { 1, 2 }, .spread = 1 });
    run_for(0.5);
    look();
    particle before[10];
    memcpy(before, alive, sizeof before);
    for (int i = 1; i <= 12; i++) {
        assert_ok(oc_emitter_move(emitter, (float)i, 0, 0));
        assert_ok(oc_emitter_burst(emitter, 8));
    }
    cr_assert(look() == 100 && report.dropped == 6);
    cr_assert_arr_eq(alive, before, sizeof before);
    assert_all(p->id < 10 || (p->age == 0 && (uint32_t)p->position[0] == (p->id - 2) / 8));
}

Test(particle_emitters, ranges_and_directions_are_even) {
    look_at_burst(&(oc_emitter_desc){ .direction = { 0, 0, -3 },
                                      .spread = 1,
                                      .speed = { 2, 4 },
                                      .life = { 1, 5 },
                                      .size = { 0, 1 },
                                      .colour = { 1, 0, 0, 1 },
                                      .other_colour = { 0, 0, 1, 1 } });
    assert_all(-p->velocity[2] / length_of(p->velocity) >= cos(1) - 1e-5 && p->life >= 1 && p->life <= 5);
    assert_mean(-p->velocity[2] / length_of(p->velocity), (1 + cos(1)) / 2, 0.01);
    assert_mean(p->velocity[0], 0, 0.08);
    assert_mean(length_of(p->velocity), 3, 0.04);
    assert_mean(p->life, 3, 0.08);
    assert_mean(p->size * (p->life - 3), 0, 0.04);
    assert_all(abs(p->colour[0] + p->colour[2] - 255) <= 1 && p->colour[3] == 255);
    assert_mean(p->colour[0], 127.5, 5);

    look_at_burst(&(oc_emitter_desc){ .direction = { 0, -1, 0 }, .speed = { 1 } });
    assert_all(p->velocity[1] == -1 && p->life == 1 && p->size == 0.1F && p->colour[1] == 255);
}

Test(particle_emitters, shapes_are_filled_evenly) {
    look_at_burst(&(oc_emitter_desc){ OC_EMIT_SPHERE, .radius = { 1, 2 }, .outward = { 3 } });
    assert_all(length_of(p->position) > 0.9999 && length_of(p->position) < 2.0001);
    assert_all(fabs(p->velocity[0] - 3 * p->position[0] / length_of(p->position)) < 1e-4);
    assert_mean(pow(length_of(p->position), 3), 4.5, 0.12);
    assert_mean(pow(p->velocity[1], 2), 3, 0.15);

    look_at_burst(&(oc_emitter_desc){ OC_EMIT_BOX, { 5, 0, 0 }, .extent = { 1, 2, 3 }, .rotation = { 0, 1, 0, 1 } });
    assert_near(report.low[0], 2, 0.02);
    assert_near(report.high[0], 8, 0.02);
    assert_near(report.high[1], 2, 0.02);
    assert_near(report.low[2], -1, 0.02);

    look_at_burst(&(oc_emitter_desc){ OC_EMIT_RING, .direction = { 1, 0, 0 }, .radius = { 2 } });
    assert_all(fabsf(p->position[0]) < 1e-5 && fabs(length_of(p->position) - 2) < 1e-5);
    assert_mean(p->position[1] > 0, 0.5, 0.03);

    look_at_burst(&(oc_emitter_desc){ OC_EMIT_CONE, .radius = { 0, 2 }, .spread = 0.5F, .speed = { 1 } });
    assert_all(fabs((1 - p->velocity[1]) / (1 - cos(0.5)) - pow(length_of(p->position) / 2, 2)) < 1e-4);
    assert_all(p->position[0] * p->velocity[0] >= 0 && p->position[1] == 0);
}

Test(particle_emitters, a_mesh_emits_by_area_along_its_normals) {
    const struct {
        float extra;
        float position[3];
        unsigned char colour[4];
    } vertices[] = { { 0, { 0, 0, 0 }, { 255, 0, 0, 255 } },
                     { 0, { 1, 0, 0 }, { 255, 0, 0, 255 } },
                     { 0, { 0, 2, 0 }, { 255, 0, 0, 255 } },
                     { 0, { 0, 0, 3 }, { 255, 0, 255, 255 } },
                     { 0, { NAN, 0, 0 }, { 0 } } };
    const uint16_t indices[] = { 0, 1, 99, 0, 1, 2, 0, 0, 0, 0, 2, 3, 0, 1, 4 };
    oc_buffer *mesh = buffer_of(OC_UCHAR, sizeof vertices, vertices);
    look_at_burst(&(oc_emitter_desc){ OC_EMIT_MESH, .outward = { 1 },
                                      .indices = buffer_of(OC_USHORT, LENGTH(indices), indices),
                                      .points = { { mesh, OC_PACKED_FLOAT3, sizeof *vertices, 4 },
                                                  .colours = { mesh, OC_UCHAR4, sizeof *vertices, 16 } } });
    assert_all((p->position[2] == 0 && p->velocity[2] > 0.999) || (p->position[0] == 0 && p->velocity[0] > 0.999));
    assert_all(p->position[0] + p->position[1] / 2 + p->position[2] / 3 < 1.0001 &&
               fabs(p->colour[2] - p->position[2] * 85) < 1);
    assert_mean(p->velocity[0], 0.75, 0.03);
    assert_mean(p->position[1], 2.0 / 3, 0.03);
}

Test(particle_emitters, point_data_is_taken_in_turn_and_can_live_for_ever) {
    float points[6][4] = { { 9 }, { 1, 2, 3 }, { 4, 5, 6 }, { NAN }, { 7, 8, 9 } };
    oc_buffer *all = buffer_of(OC_FLOAT4, 6, points);
    oc_buffer *some = oc_buffer_slice(all, 1, 4);
    open_particles(&(oc_particles_desc){ .capacity = 10, .time_step = 1 });
    oc_emitter *emitter = burst_of(
        3, &(oc_emitter_desc){ OC_EMIT_POINTS, { 10, 0, 0 }, .points.positions.buffer = some, .life = { INFINITY } });
    oc_buffer_destroy(some);
    oc_buffer_destroy(all);
    assert_ok(oc_emitter_burst(emitter, 2));
    cr_assert(look() == 5 && alive[2].size == 0);
    run_for(100);
    cr_assert_eq(look(), 4);
    cr_assert(with_id(0)->position[0] == 11 && with_id(1)->position[2] == 6 && with_id(3)->position[0] == 17 &&
              with_id(4)->position[0] == 11);
}

Test(particle_emitters, curves_run_over_life) {
    open_particles(&(oc_particles_desc){ .capacity = 200 });
    emitter_of(
        &(oc_emitter_desc){ .rate = 90,
                            .life = { 2 },
                            .size = { 2 },
                            .colour = { 1, 0.5F, 1, 1 },
                            .colours = { { 0.2F, { 0, 1, 1, 1 } }, { 0.6F, { 1, 1, 1, 1 } }, { 1, { 1, 1, 1, 0 } } },
                            .sizes = { { 0, 0 }, { 0.5F, 3 }, { 0.5F, 1 } } });
    run_for(3);
    cr_assert_geq(look(), 179);
    assert_all(fabs(p->colour[0] - 255 * fmin(fmax((p->age / 2 - 0.2) / 0.4, 0), 1)) < 0.51 && p->colour[1] == 128);
    assert_all(fabs(p->colour[3] - 255 * fmin((1 - p->age / 2) / 0.4, 1)) < 0.51);
    assert_all(fabs(p->size - (p->age < 1 ? 6 * p->age : 2)) < 1e-5);
}

Test(particle_emitters, a_destroyed_one_keeps_its_index_until_its_particles_are_gone) {
    open_particles(&(oc_particles_desc){ .capacity = 100 });
    oc_emitter_destroy(burst_of(5, &(oc_emitter_desc){ .rate = 100, .sizes = { { 0, 7 } } }));
    cr_assert_eq(oc_emitter_index(emitter_of(NULL)), 1);
    run_for(0.9);
    cr_assert_eq(look(), 5);
    assert_all(fabs(p->size - 0.7) < 1e-6);
    run_for(0.3);
    cr_assert(look() == 0 && oc_emitter_index(emitter_of(NULL)) == 0);
}

Test(particle_emitters, a_system_takes_as_many_as_it_says) {
    open_particles(&(oc_particles_desc){ .capacity = (size_t)3 * OC_MAX_EMITTERS });
    for (int i = 0; i < OC_MAX_EMITTERS; i++) {
        emitter_of(&(oc_emitter_desc){ .position = { (float)i }, .rate = 60, .sizes = { { 0, (float)i + 1 } } });
        if (i == 2) run_for(STEP);
    }
    assert_not_created(oc_emitter_create(particles, NULL), OC_ERROR_INVALID, "4096 emitters");
    run_for(2 * STEP);
    cr_assert_eq(look(), 3 + 2 * OC_MAX_EMITTERS);
    assert_all(p->position[0] == p->emitter && fabs(p->size * 10 - (p->emitter + 1)) < 0.01);
}

Test(particle_emitters, moves_keep_their_speed_through_new_settings_pauses_stalls_and_resets) {
    oc_emitter_desc desc = { .rate = 600, .inherit_velocity = 1, .life = { 9 } };
    open_particles(&(oc_particles_desc){ .capacity = 1000 });
    oc_emitter *emitter = emitter_of(&desc);
    float x = 0;
    for (int frame = 0; frame < 12; frame++) {
        const float seconds = frame == 9 ? 1 : STEP;
        x += 10 * seconds;
        if (frame % 2) assert_ok(oc_emitter_set(emitter, &desc));
        assert_ok(oc_emitter_move(emitter, x, 0, 0));
        if (frame == 6) desc.position[0] = x;
        if (frame % 2 == 0) assert_ok(oc_emitter_set(emitter, &desc));
        oc_particles_pause(particles, frame == 3);
        oc_particles_update(particles, seconds);
    }
    cr_assert_eq(look(), 250);
    assert_all(fabs(p->velocity[0] - 10) < 0.01);

    oc_particles_reset(particles);
    run_for(STEP);
    assert_ok(oc_emitter_jump(emitter, 50, 0, 0));
    run_for(STEP);
    cr_assert_eq(look(), 20);
    assert_all(p->velocity[0] == 0 && p->position[0] == (p->id < 10 ? desc.position[0] : 50));
}

Test(particle_emitters, short_forms_mean_what_they_seem_to) {
    open_particles(&(oc_particles_desc){ .capacity = 100 });
    oc_emitter_destroy(emitter_of(&(oc_emitter_desc){ .life = { OC_FOREVER } }));
    burst_of(50, &(oc_emitter_desc){ .speed = { -3 },
                                     .colour = { 1, 0, 0 },
                                     .colours = { { 0, { 1, 1, 1 } } },
                                     .sizes = { { 0.5F, 10 }, { 0.5F, 30 } } });
    run_for(0.1);
    cr_assert_eq(look(), 50);
    assert_all(p->emitter == 0 && p->velocity[1] == -3 && p->colour[3] == 255 && fabs(p->size - 1) < 1e-6);
}
