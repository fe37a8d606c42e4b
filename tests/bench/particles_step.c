/* Steps of a particle system, with no handoff. */
#include "particles.h"
#include "support/shader.h"

#include "embedded/particles_comp.h"

#include <ocius/algo.h>
#include <ocius/extend.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WARM_STEPS = 180,
    PEER_GROUP = 512
};

effect effect_of(size_t n) {
    return (effect){
        { .capacity = n + n / 16 + 64,
          .gl = true,
          .physics = { { 0, -4, 0 }, 0.3F, .colliders = { { OC_COLLIDER_PLANE, .bounce = 0.6F, .friction = 0.1F } } } },
        { OC_EMIT_BOX,
          { 0, 9, 0 },
          .extent = { 16, 9, 4 },
          .rate = (float)n / 1.98F,
          .speed = { 0, 4 },
          .spread = 0.5F,
          .life = { 1, 3 },
          .colour = { 1, 0.5F, 0.1F, 1 },
          .other_colour = { 0.1F, 0.4F, 1, 1 } }
    };
}

oc_particles *start_effect(oc_env *env, const effect *rain) {
    oc_particles *particles = oc_particles_create(env, &rain->system);
    require(oc_emitter_create(particles, &rain->emitter) &&
                !oc_wait(oc_particles_prewarm(particles, WARM_STEPS * FRAME)),
            oc_last_error());
    return particles;
}

size_t usual_count(oc_env *env, size_t n) {
    return n ? n : oc_env_device(env)->type == OC_DEVICE_CPU ? 1 << 20 : 1 << 24;
}

typedef struct gl_peer {
    GLuint programs[3];
    GLuint buffers[5];
    size_t capacity;
    double rate;
    double steps;
} gl_peer;

static void peer_step(void *state) {
    gl_peer *peer = state;
    size_t births = (size_t)(floor((peer->steps + 1) * peer->rate) - floor(peer->steps * peer->rate));
    const size_t items[] = { births, peer->capacity, 1 };
    GLuint side = (GLuint)peer->steps++ % 2;
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, peer->buffers[2 + side]);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 3, peer->buffers[3 - side]);
    glProgramUniform1ui(peer->programs[0], 0, (GLuint)births);
    glProgramUniform1ui(peer->programs[0], 1, (GLuint)peer->steps * 0x2c1b3c6dU);
    for (size_t stage = 0; stage < 3; stage++) {
        glUseProgram(peer->programs[stage]);
        glDispatchCompute((GLuint)(items[stage] / PEER_GROUP + 1), 1, 1);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    }
}

static void peer_finish(void *state) {
    (void)state;
    glFinish();
}

static void peer_start(gl_peer *peer, const effect *rain) {
    const size_t capacity = rain->system.capacity;

    *peer = (gl_peer){ .capacity = capacity, .rate = rain->emitter.rate * FRAME };
    GLuint *slots = malloc(capacity * sizeof *slots);
    require(slots, "out of memory");
    for (size_t i = 0; i < capacity; i++) slots[i] = (GLuint)(capacity - 1 - i);
    const GLuint counts[] = { 0, 0, (GLuint)capacity };
    const size_t bytes[] = { 32 * capacity, 4 * capacity, 4 * capacity, 4 * capacity, sizeof counts };
    const void *contents[] = { NULL, slots, NULL, NULL, counts };
    glGenBuffers(5, peer->buffers);
    for (GLuint i = 0; i < 5; i++) {
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, i, peer->buffers[i]);
        glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)bytes[i], contents[i], GL_DYNAMIC_COPY);
    }
    free(slots);
    for (int stage = 0; stage < 3; stage++) {
        char define[32];
        snprintf(define, sizeof define, "#define STAGE %d", stage);
        peer->programs[stage] = shader_create(&(shader_desc){ "430", define, .compute = particles_comp });
        require(peer->programs[stage], "the peer's shader does not build");
    }
    for (int i = 0; i < WARM_STEPS; i++) peer_step(peer);
}

static void require_about(size_t live, size_t n) {
    require(fabs((double)live - (double)n) < 0.03 * (double)n + 64, "the effect is not at its count");
}

static void step(void *particles) {
    oc_particles_update(particles, FRAME);
}

static void finish(void *particles) {
    require(!oc_wait(oc_particles_update(particles, 0)), oc_last_error());
}

/* The floor: the bytes that a step must read and write, in one pass. */
static void touch(void *state) {
    oc_buffer *words = state;
    OC_PARALLEL(oc_buffer_locate(words).env, oc_buffer_count(words), (words), { words[i] += 1; });
}

static void finish_touching(void *words) {
    oc_finish(oc_buffer_locate(words).env);
}

static void add_curves(effect *rain) {
    rain->emitter.colours[0] = (oc_colour_key){ 0, { 1, 1, 1, 1 } };
    rain->emitter.colours[1] = (oc_colour_key){ 0.3F, { 1, 0.5F, 0.2F, 1 } };
    rain->emitter.colours[2] = (oc_colour_key){ 1, { 1, 0, 0, 0 } };
    rain->emitter.sizes[0] = (oc_size_key){ 0, 1 };
    rain->emitter.sizes[1] = (oc_size_key){ 1, 3 };
}

void bench_particles_step(size_t n) {
    gl_host host;
    oc_env *env = open_sharing_env(&host);
    n = usual_count(env, n);
    effect rain = effect_of(n);
    oc_particles *plain = start_effect(env, &rain);
    const double bytes_each = (double)oc_env_memory(env).used / (double)rain.system.capacity;
    add_curves(&rain);
    oc_particles *curved = start_effect(env, &rain);
    gl_peer peer;
    peer_start(&peer, &rain);
    oc_buffer *words = oc_buffer_create(env, &(oc_buffer_desc){ .type = OC_UINT4, .count = 2 * n });
    contestant sides[] = { { step, finish, .state = plain },
                           { step, finish, .state = curved },
                           { peer_step, peer_finish, .state = &peer },
                           { touch, finish_touching, .state = words } };
    time_in_turns(sides, LENGTH(sides));

    GLuint peers_live = 0;
    glBindBuffer(GL_COPY_READ_BUFFER, peer.buffers[4]);
    glGetBufferSubData(GL_COPY_READ_BUFFER, 0, sizeof peers_live, &peers_live);
    require_about(peers_live, n);
    for (size_t i = 0; i < 2; i++) {
        oc_particles_report report;
        require(!oc_particles_read(sides[i].state, &report) && report.low[1] >= 0, "particles are under the floor");
        require_about(report.live, n);
        report_add(&(row){ "particles_step",
                           i ? "curves" : "plain",
                           oc_env_device(env)->name,
                           n,
                           sides[i].ms,
                           "gl-compute",
                           sides[2].ms,
                           sides[3].ms * (i ? 88 : 64) / 64,
                           { { "live", (double)report.live }, { "bytes_each", bytes_each } } });
        oc_particles_destroy(sides[i].state);
    }
    oc_env_destroy(env);
    gl_host_close(&host);
}

static void sorted_step(void *particles) {
    const float view[16] = { 0.8F, 0, 0.6F, 0, 0, 1, 0, 0, -0.6F, 0, 0.8F, 0, 0, -9, -30, 1 };
    oc_particles_update(particles, FRAME);
    oc_particles_sort(particles, view);
}

void bench_particles_sort(size_t n) {
    gl_host host;
    oc_env *env = open_sharing_env(&host);
    if (!n) n = 1 << 20;
    const effect rain = effect_of(n);
    oc_particles *particles = start_effect(env, &rain);
    contestant sides[] = { { sorted_step, finish, .state = particles }, { step, finish, .state = particles } };
    time_in_turns(sides, LENGTH(sides));
    report_add(&(row){ "particles_sort", "step+sort", oc_env_device(env)->name, n, sides[0].ms, "unsorted", sides[1].ms,
                       .extras = { { "added_ms", sides[0].ms - sides[1].ms } } });
    oc_particles_destroy(particles);
    oc_env_destroy(env);
    gl_host_close(&host);
}

static void polled_step(void *particles) {
    oc_particles_update(particles, FRAME);
    oc_particles_poll(particles, &(oc_particles_report){ 0 });
}

typedef enum feature {
    ROOMY,
    EMITTERS,
    FORCES,
    NOISE,
    SOLIDS,
    GROUND,
    CODE,
    EVENTS,
    CHILDREN,
    CONTACTS,
    FEATURES
} feature;

static oc_particles *start_with(oc_env *env, size_t n, feature which, oc_buffer *heights) {
    const size_t emitters = which == EMITTERS ? 1000 : 1;
    effect rain = effect_of(n);
    oc_physics *physics = &rain.system.physics;
    if (which == ROOMY) rain.system.capacity = 8 * n;
    for (int i = 0; i < 4 && which == FORCES; i++)
        physics->forces[i] = (oc_force){ i % 2 ? OC_FORCE_VORTEX : OC_FORCE_ATTRACTOR, { (float)i, 9 }, .strength = 2 };
    if (which == NOISE) physics->forces[0] = (oc_force){ OC_FORCE_CURL_NOISE, .strength = 2 };
    for (int i = 1; i <= 8 && which == SOLIDS; i++)
        physics->colliders[i] = (oc_collider){ i % 2 ? OC_COLLIDER_SPHERE : OC_COLLIDER_BOX,
                                               { 4.0F * (float)i - 18, 4 },
                                               .radius = 1,
                                               .extent = { 1, 1, 1 } };
    if (which == GROUND)
        physics->colliders[0] = (oc_collider){ OC_COLLIDER_HEIGHTFIELD,
                                               { -16, 0, -16 },
                                               .heightfield = { heights, 512, 512, 0.0625F, 0.0625F },
                                               .bounce = 0.6F };
    if (which == CODE) rain.system.code = "p->acceleration.x -= 0.1f * p->position.x;";
    if (which == EVENTS) rain.system.max_events = 4096;
    /* So that each touches about one other. */
    if (which == CONTACTS) physics->contacts.enabled = true, rain.emitter.size[0] = cbrtf(1000 / (float)n);
    rain.emitter.rate /= (float)emitters * (which == CHILDREN ? 2.0F : 1.0F);
    oc_particles *particles = oc_particles_create(env, &rain.system);
    if (which == CHILDREN)
        rain.emitter.on_death.emitter = oc_emitter_create(particles, &(oc_emitter_desc){ .life = { 0.5F, 3.5F } });
    for (size_t i = 0; i < emitters; i++) require(oc_emitter_create(particles, &rain.emitter), oc_last_error());
    require(!oc_wait(oc_particles_prewarm(particles, which == CHILDREN ? 6 : 3)), oc_last_error());
    return particles;
}

void bench_particles_others(size_t n) {
    static const char *const names[FEATURES] = { "8x capacity", "1000 emitters", "4 forces", "curl noise",
                                                 "8 solids",    "heightfield",   "code",     "polled events",
                                                 "sub-emitter", "contacts" };
    gl_host host;
    oc_env *env = open_sharing_env(&host);
    n = n ? n : usual_count(env, n) / 4;
    oc_buffer *heights = oc_buffer_create(env, &(oc_buffer_desc){ .type = OC_FLOAT, .count = (size_t)512 * 512 });
    OC_PARALLEL(env, oc_buffer_count(heights), (heights),
                { heights[i] = sin(i % 512 * 0.03f) * cos(i / 512 * 0.04f); });
    const effect rain = effect_of(n);
    oc_particles *plain = start_effect(env, &rain);
    for (feature which = 0; which < FEATURES; which++) {
        oc_particles *particles = start_with(env, n, which, heights);
        contestant sides[] = { { which == EVENTS ? polled_step : step, finish, .state = particles },
                               { step, finish, .state = plain } };
        time_in_turns(sides, LENGTH(sides));
        report_add(&(row){ "particles_others", names[which], oc_env_device(env)->name, n, sides[0].ms, "plain",
                           .peer_ms = sides[1].ms });
        oc_particles_destroy(particles);
    }
    oc_particles_destroy(plain);
    oc_env_destroy(env);
    gl_host_close(&host);
}
