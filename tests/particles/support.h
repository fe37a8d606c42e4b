/* One system under test, and its particles as the host sees them. */
#ifndef OCIUS_TESTS_PARTICLES_SUPPORT_H
#define OCIUS_TESTS_PARTICLES_SUPPORT_H

#include "support/check.h"

#include <ocius/particles.h>

#include <tgmath.h>

#define STEP (1.0F / 60)
#define assert_near(value, expected, margin)                                                                           \
    cr_assert(fabs((double)(value) - (expected)) <= (margin), "%s is %.7g, not %.7g", #value, (double)(value),         \
              (double)(expected))
#define ParticleSuite(name)                                                                                            \
    TestSuite(name, .init = open_default_env, .fini = close_particles, .timeout = SECONDS_ALLOWED)

typedef struct particle {
    float position[3];
    float age;
    float velocity[3];
    float life;
    unsigned char colour[4];
    float size;
    uint32_t id;
    uint32_t emitter;
} particle;

extern oc_particles *particles;
/* As of the last look(): the live ones, slot by slot. */
extern particle *alive;
extern oc_particles_report report;

/* Replaces `particles`. */
void open_particles(const oc_particles_desc *desc);
void close_particles(void);
oc_emitter *emitter_of(const oc_emitter_desc *desc);
oc_emitter *burst_of(size_t count, const oc_emitter_desc *desc);
/* One that lives for ever. */
void throw_one(const float position[3], const float velocity[3]);
void run_for(double seconds);

/* Also checks all that holds of any system's vertices. Returns how many are alive. */
size_t look(void);
const particle *with_id(uint32_t id);

/* For the kernels as a GPU runs them. Call it before open_particles(). */
void use_work_groups(void);
double length_of(const float v[3]);

#endif
