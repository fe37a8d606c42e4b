#include "shell/scene.h"
#include "support/gl_host.h"

#include <unistd.h>

/* From what the device is, not from a timing, so that one command gives one picture. */
static size_t worth_in_cores(const oc_device_info *device) {
    const size_t integrated = 12;
    if (device->type == OC_DEVICE_CPU) return device->compute_units;
    if (gl_is_software()) return (size_t)sysconf(_SC_NPROCESSORS_ONLN);
    return device->shares_host_memory ? integrated : integrated + device->compute_units;
}

size_t stage_count(const stage *on, size_t for_a_core, size_t most) {
    if (on->options->particles) return on->options->particles;
    size_t count = for_a_core * worth_in_cores(oc_env_device(on->env));
    return count < most ? count : most;
}

void stage_draw(const stage *on, oc_particles *particles, const view *from, const oc_particle_style *style) {
    oc_particles_draw(on->renderer, particles, &(oc_camera){ from->to_eye[0], from->projection[0] }, style);
}
