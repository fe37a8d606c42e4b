/* Every device traces its share of the particles, in its own colour, and the one that shares with GL collects and
 * draws. */
#include "embedded/attractor_cl.h"
#include "embedded/hash_h.h"
#include "shell/scene.h"

#include <ocius/multi.h>

#include <stdio.h>

enum {
    WORK,
    DAMPING
};
static control controls[] = { { "work", 100, 50, 1050, NULL }, { "damping", 0.19F, 0.1F, 0.3F, NULL }, { 0 } };

/* As the bytes of a float, none may be NaN or tiny. */
static const struct {
    const char *name;
    uint32_t bytes;
} colours[] = { { "orange", 0x641060ff }, { "blue", 0x64ff5010 }, { "green", 0x6430ff20 }, { "pink", 0x64c020ff } };

static struct {
    oc_team *team;
    oc_balancer *balancer;
    oc_particle_renderer *renderer;
    oc_kernel *kernels[OC_MAX_TEAM];
    oc_buffer *points[OC_MAX_TEAM]; /* The first member's has them all. */
    size_t firsts[OC_MAX_TEAM], counts[OC_MAX_TEAM];
    size_t count;
    float seconds;
    vec3 wind;
} crew;

static oc_future trace(oc_env *env, size_t member, size_t first, size_t count, void *user) {
    (void)env, (void)user;
    crew.firsts[member] = first;
    crew.counts[member] = count;
    return oc_launch(crew.kernels[member], oc_range1(count), crew.points[member], first, (unsigned)controls[WORK].value,
                     crew.seconds, controls[DAMPING].value, oc_float3(crew.wind[0], crew.wind[1], crew.wind[2]),
                     colours[member % 4].bytes);
}

static void step(stage *on, float seconds) {
    vec3 pointed = { 0 };
    pointer_at_depth(&on->pointer, GLM_VEC3_ZERO, pointed);
    glm_vec3_scale(pointed, 0.02F, crew.wind);
    crew.seconds += seconds;
    for (size_t i = 0; i < OC_MAX_TEAM; i++) crew.counts[i] = 0;
    /* A member that fails has been logged, and the others take its part from the next frame on. */
    if (oc_balancer_run(crew.balancer, crew.count, trace, NULL) != OC_OK) return;

    int used = snprintf(on->description, sizeof on->description, "%zu particles", crew.count);
    for (size_t i = 0; i < oc_team_size(crew.team); i++) {
        if (i) oc_copy_across(crew.points[0], crew.firsts[i], crew.points[i], 0, crew.counts[i]);
        if (i < 3)
            used += snprintf(on->description + used, sizeof on->description - (size_t)used, "\n%s, %.0f%%: %.36s",
                             colours[i].name, 100.0 * (double)crew.counts[i] / (double)crew.count,
                             oc_env_device(oc_team_env(crew.team, i))->name);
    }
}

static void start(void) {
    crew.seconds = 0;
}

static bool create(stage *on) {
    oc_team_desc desc = { .env.gl_loader = on->loader };
    crew.team = oc_team_create(&desc);
    const oc_device_info *only = oc_env_device(oc_team_env(crew.team, 0));
    if (oc_team_size(crew.team) == 1 && only->type == OC_DEVICE_CPU && only->compute_units > 1) {
        oc_team_destroy(crew.team);
        desc.cpu_parts = 2;
        crew.team = oc_team_create(&desc);
    }
    if (!crew.team) return false;
    *on->camera = (camera){ .yaw = 0.78F, 0.6F, 17, .min_pitch = -1.5F, .min_distance = 5 };
    crew.count = stage_count(on, 10000, 1 << 22);
    for (size_t i = 0; i < oc_team_size(crew.team); i++) {
        oc_env *env = oc_team_env(crew.team, i);
        crew.points[i] = oc_buffer_create(env, &(oc_buffer_desc){ OC_FLOAT4, .count = crew.count });
        crew.kernels[i] =
            oc_kernel_create(env, &(oc_kernel_desc){ "attractor.cl", attractor_cl,
                                                     .headers = &(oc_header){ "hash.h", hash_h }, .header_count = 1 });
        if (!crew.points[i] || !crew.kernels[i]) return false;
    }
    crew.balancer = oc_balancer_create(crew.team);
    crew.renderer =
        oc_particle_renderer_create(oc_team_env(crew.team, 0), &(oc_renderer_desc){ .gl_loader = on->loader });
    return crew.balancer && crew.renderer;
}

static void draw(const stage *on, const view *from) {
    const float pixel = from->up[3] * on->camera->distance;
    const oc_points points = { .positions.buffer = crew.points[0],
                               .colours = { crew.points[0], OC_PACKED_UCHAR3, .offset = 12 } };
    if (oc_points_draw(crew.renderer, &points, &(oc_camera){ from->to_eye[0], from->projection[0] },
                       &(oc_particle_style){ .brightness = 12 / ((float)crew.count * pixel * pixel) }))
        oc_future_failed(on->env);
}

static void destroy(void) {
    oc_particle_renderer_destroy(crew.renderer);
    oc_balancer_destroy(crew.balancer);
    oc_team_destroy(crew.team);
}

const scene multi_scene = { "multi", "a wind", controls, create, start, step, draw, .destroy = destroy };
