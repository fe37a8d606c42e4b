/* The order in which to blend particles. */
#include "system.h"

bool oc__system_sort(oc_particles *system, const float *view) {
    if (view && !oc__follows(&system->caller, &(oc__rule){ "view", view, 16, -1e18F, 1e18F }, 1)) return false;
    if (!system->streams[OC__ORDER]) system->streams[OC__ORDER] = oc__stream_create(system, OC_UINT);
    if (!system->streams[OC__ORDER] || !oc__fit_windows(system)) return false;
    oc_env *env = system->caller.env;
    size_t most = oc__most_alive(system);
    oc_buffer *order = system->windows[OC__ORDER];
    oc_buffer *positions = system->windows[OC__POSITIONS];
    oc_buffer *depths = oc_buffer_create(env, &(oc_buffer_desc){ .type = OC_FLOAT, .count = most, .scratch = true });
    const oc_arg backward = view ? oc_float4(view[2], view[6], view[10], view[14]) : oc_float4(0, 0, 1, 0);
    /* The slots past the count keep their places, so a draw of `most` takes no particle twice. */
    bool sorted = depths &&
                  oc__enqueued(system, OC_PARALLEL(env, most, (order, depths, positions, backward),
                                                   {
                                                       order[i] = i;
                                                       depths[i] = dot(positions[i].xyz, backward.xyz) + backward.w;
                                                   })) &&
                  oc__enqueued(system, oc_sort_by_key(oc__live_part(system, OC_VIEW(depths)),
                                                      oc__live_part(system, OC_VIEW(order)), NULL));
    oc_buffer_destroy(depths);
    return sorted;
}

oc_future oc_particles_sort(oc_particles *particles, const float *view) {
    return oc__system_end(particles, oc__system_begin(particles, __func__) && oc__system_sort(particles, view));
}
