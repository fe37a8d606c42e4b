#include <ocius/ocius.h>
#include <ocius/particles.h>

#include "embedded/hash_h.h"
#include "embedded/heightfield_h.h"
#include "embedded/step_cl.h"

#include <math.h>
#include <stdlib.h>

#define MAX_CAPACITY ((size_t)1 << 30)
#define MAX_SECONDS 0.1F
/* Far enough below a float's range that no product of two settings overflows. */
#define MAX_SETTING 1e12F

enum {
    /* The range is rounded up to this, so that any capacity gets large work-groups. */
    BLOCK = 256
};

struct oc_particles {
    oc_env *env;
    oc_particles_desc desc;
    oc_kernel *step;
    oc_buffer *vertices;
    oc_buffer *no_ground; /* An empty stand-in for the heights, if there are none. */
    size_t next_slot;
    double births_owed;
    uint32_t steps;
};

static bool within(const float *values, size_t count, float min, float max) {
    for (size_t i = 0; i < count; i++)
        if (!(values[i] >= min && values[i] <= max)) return false;
    return true;
}

static const char *ground_problem(const oc_heightfield *ground) {
    size_t count = oc_buffer_count(ground->heights);
    if (!ground->heights)
        return ground->columns || ground->rows ? ".ground has a size, but no heights. Did creating its terrain fail?"
                                               : NULL;
    if (oc_buffer_type(ground->heights) != OC_FLOAT || ground->columns < 2 || ground->rows < 2 || count > INT32_MAX ||
        count / ground->columns < ground->rows)
        return ".ground needs an OC_FLOAT buffer of columns * rows heights, at least 2 by 2";
    if (!within((float[]){ ground->cell_x, ground->cell_z }, 2, 1 / MAX_SETTING, MAX_SETTING))
        return ".ground needs cell sizes above 0";
    return NULL;
}

static const char *desc_problem(const oc_particles_desc *desc) {
    if (!desc || desc->capacity < 1 || desc->capacity > MAX_CAPACITY) return ".capacity must be from 1 to 2^30";
    if (!within(desc->gravity, 3, -MAX_SETTING, MAX_SETTING) || !within(desc->wind, 3, -MAX_SETTING, MAX_SETTING))
        return ".gravity and .wind must be numbers within 1e12 of 0";
    if (!within((float[]){ desc->drag, desc->friction }, 2, 0, MAX_SETTING))
        return ".drag and .friction must be from 0 to 1e12";
    if (!within(&desc->bounce, 1, 0, 1)) return ".bounce must be from 0 to 1";
    return ground_problem(&desc->ground);
}

static const char *step_problem(const oc_emitter *emitter, float seconds) {
    if (!(seconds >= 0)) return "the time step must be 0 or more";
    if (!within(emitter->position, 3, -MAX_SETTING, MAX_SETTING))
        return "the emitter's position must be numbers within 1e12 of 0";
    if (!within((float[]){ emitter->radius, emitter->rate }, 2, 0, MAX_SETTING))
        return "the emitter's radius and rate must be from 0 to 1e12";
    if (!within(&emitter->spread, 1, 0, 3.1416F)) return "the emitter's spread must be from 0 to pi";
    if (!within(emitter->speed, 2, 0, fminf(emitter->speed[1], MAX_SETTING)))
        return "the emitter's speed must be { lowest, highest }, from 0 to 1e12";
    if (!within(emitter->life, 2, 0, fminf(emitter->life[1], MAX_SETTING)) ||
        (emitter->rate > 0 && emitter->life[1] == 0))
        return "the emitter's life must be { shortest, longest }, above 0 and up to 1e12";
    return NULL;
}

static oc_status validate(oc_env *env, const oc_particles_desc *desc) {
    if (!env) return oc_fail(env, OC_ERROR_NULL_HANDLE, "oc_particles_create: the environment");
    const char *problem = desc_problem(desc);
    return problem ? oc_fail(env, OC_ERROR_INVALID, "oc_particles_create: %s", problem) : OC_OK;
}

oc_particles *oc_particles_create(oc_env *env, const oc_particles_desc *desc) {
    if (validate(env, desc) != OC_OK) return NULL;
    oc_particles *particles = malloc(sizeof *particles);
    if (!particles) {
        oc_fail(env, OC_ERROR_MEMORY, "oc_particles_create: the host is out of memory");
        return NULL;
    }
    *particles = (oc_particles){ .env = env, .desc = *desc };
    const oc_header headers[] = { { "hash.h", hash_h }, { "heightfield.h", heightfield_h } };
    particles->vertices = oc_buffer_create(
        env, &(oc_buffer_desc){ .type = OC_FLOAT8, .count = desc->capacity, .gl = desc->gl, .gl_only_reads = true });
    if (particles->vertices && !desc->ground.heights)
        particles->desc.ground.heights = particles->no_ground =
            oc_buffer_create(env, &(oc_buffer_desc){ .type = OC_FLOAT });
    if (particles->vertices && particles->desc.ground.heights)
        particles->step = oc_kernel_create(
            env, &(oc_kernel_desc){
                     .path = "ocius/particles/step.cl", .source = step_cl, .headers = headers, .header_count = 2 });
    if (particles->step) return particles;
    oc_particles_destroy(particles);
    return NULL;
}

void oc_particles_destroy(oc_particles *particles) {
    if (!particles) return;
    oc_kernel_destroy(particles->step);
    oc_buffer_destroy(particles->vertices);
    oc_buffer_destroy(particles->no_ground);
    free(particles);
}

static oc_arg with_w(const float xyz[3], float w) {
    return oc_float4(xyz[0], xyz[1], xyz[2], w);
}

oc_future oc_particles_step(oc_particles *particles, const oc_emitter *emitter, float seconds) {
    static const oc_emitter none;
    if (!particles) {
        oc_fail(NULL, OC_ERROR_NULL_HANDLE, "oc_particles_step: the particle system");
        return oc_future_failed(NULL);
    }
    if (!emitter) emitter = &none;
    const char *problem = step_problem(emitter, seconds);
    if (problem) {
        oc_fail(particles->env, OC_ERROR_INVALID, "oc_particles_step: %s", problem);
        return oc_future_failed(particles->env);
    }
    const oc_particles_desc *desc = &particles->desc;
    seconds = fminf(seconds, MAX_SECONDS);
    double due = 0;
    particles->births_owed = modf(particles->births_owed + (double)emitter->rate * (double)seconds, &due);
    size_t births = (size_t)fmin(due, (double)desc->capacity);
    size_t first_born = particles->next_slot;
    particles->next_slot = (first_born + births) % desc->capacity;

    const oc_heightfield *ground = &desc->ground;
    const int32_t size[] = { (int32_t)ground->columns, (int32_t)ground->rows };
    uint32_t seed = desc->seed * 0x2c1b3c6dU + particles->steps++ * 0x297a2d39U;
    return oc_launch(particles->step, oc_range1((desc->capacity + BLOCK - 1) / BLOCK * BLOCK), particles->vertices,
                     desc->capacity, seconds, oc_value(OC_PACKED_FLOAT3, desc->gravity), with_w(desc->wind, desc->drag),
                     ground->heights, oc_value(OC_INT2, size),
                     oc_float4(ground->cell_x, ground->cell_z, desc->bounce, desc->friction), first_born, births, seed,
                     with_w(emitter->position, emitter->radius), emitter->spread,
                     oc_float4(emitter->speed[0], emitter->speed[1], emitter->life[0], emitter->life[1]));
}

oc_buffer *oc_particles_buffer(const oc_particles *particles) {
    return particles ? particles->vertices : NULL;
}
