#include "particles/support.h"

#include <ocius/algo.h>

oc_particles *particles;
particle *alive;
oc_particles_report report;

void open_particles(const oc_particles_desc *desc) {
    oc_particles_destroy(particles);
    particles = oc_particles_create(env, desc);
    cr_assert(particles, "%s", oc_last_error());
}

void close_particles(void) {
    oc_particles_destroy(particles);
    particles = NULL;
    close_env();
}

oc_emitter *emitter_of(const oc_emitter_desc *desc) {
    oc_emitter *emitter = oc_emitter_create(particles, desc);
    cr_assert(emitter, "%s", oc_last_error());
    return emitter;
}

oc_emitter *burst_of(size_t count, const oc_emitter_desc *desc) {
    oc_emitter *emitter = emitter_of(desc);
    assert_ok(oc_emitter_burst(emitter, count));
    return emitter;
}

double length_of(const float v[3]) {
    return sqrt((double)v[0] * v[0] + (double)v[1] * v[1] + (double)v[2] * v[2]);
}

void throw_one(const float position[3], const float velocity[3]) {
    oc_emitter_desc desc = { .speed = { (float)length_of(velocity) }, .life = { OC_FOREVER } };
    memcpy(desc.position, position, sizeof desc.position);
    memcpy(desc.direction, velocity, sizeof desc.direction);
    burst_of(1, &desc);
}

void run_for(double seconds) {
    assert_ok(oc_wait(oc_particles_prewarm(particles, seconds)));
}

static void read_stream(oc_buffer *stream, size_t offset, size_t size) {
    unsigned char *bytes = malloc(size * report.live + 1);
    assert_ok(oc_read_range(stream, 0, report.live, bytes));
    for (size_t i = 0; i < report.live; i++) memcpy((char *)&alive[i] + offset, bytes + i * size, size);
    free(bytes);
}

static void assert_rest_is_blank(oc_buffer *stream) {
    const uint32_t *words = contents_of(stream);
    size_t slot = report.live;
    while (slot < oc_buffer_count(stream) && words[slot] == 0) slot++;
    cr_assert_eq(slot, oc_buffer_count(stream), "slot %zu is past the count, but not blank", slot);
}

size_t look(void) {
    assert_ok(oc_particles_read(particles, &report));
    const oc_particle_vertices vertices = oc_particles_vertices(particles);
    const uint32_t live = (uint32_t)report.live;
    cr_assert(live <= vertices.most, "%u are alive, of at most %zu", live, vertices.most);
    cr_assert_eq(report.born - report.died, live);
    const oc_particle_draws draws = { { live, 1 }, { 4, live }, { 6 * live, 1 } };
    cr_assert_arr_eq(contents_of(vertices.draws), &draws, sizeof draws);

    free(alive);
    alive = calloc(live + 1, sizeof *alive);
    read_stream(vertices.positions, offsetof(particle, position), 16);
    read_stream(vertices.velocities, offsetof(particle, velocity), 16);
    read_stream(vertices.colours, offsetof(particle, colour), 4);
    read_stream(vertices.sizes, offsetof(particle, size), 4);
    read_stream(vertices.tags, offsetof(particle, id), 8);
    size_t sound = 0;
    for (const particle *p = alive; p < alive + live; p++)
        sound += isfinite(length_of(p->position) + length_of(p->velocity) + p->life + p->size) && p->age >= 0 &&
                 p->age < p->life && p->size >= 0;
    cr_assert_eq(sound, live, "%zu vertices make no sense", live - sound);
    assert_rest_is_blank(vertices.colours);
    assert_rest_is_blank(vertices.sizes);
    return live;
}

const particle *with_id(uint32_t id) {
    const particle *found = alive;
    while (found < alive + report.live && found->id != id) found++;
    cr_assert(found < alive + report.live, "particle %u is not alive", id);
    return found;
}

void use_work_groups(void) {
    assert_ok(oc_tuning_set(env, &(oc_tuning){ .style = OC_STYLE_PORTABLE }));
}
