#include "kernels.h"

#include "embedded/advance_cl.h"
#include "embedded/attributes_h.h"
#include "embedded/basics_h.h"
#include "embedded/birth_h.h"
#include "embedded/coast_h.h"
#include "embedded/contacts_cl.h"
#include "embedded/emit_cl.h"
#include "embedded/flight_h.h"
#include "embedded/forces_h.h"
#include "embedded/hash_h.h"
#include "embedded/height_sweep_h.h"
#include "embedded/heightfield_h.h"
#include "embedded/items_h.h"
#include "embedded/react_cl.h"
#include "embedded/records_h.h"
#include "embedded/settle_cl.h"
#include "embedded/splat_cl.h"
#include "embedded/state_h.h"
#include "embedded/streams_h.h"
#include "embedded/sweep_h.h"

#include <ocius/algo/random.h>
#include <ocius/algo/tuning.h>

#include <stdio.h>

#define IN(file, name)                                                                                                 \
    { "ocius/particles/" #file ".cl", file##_cl, name }

static const struct {
    const char *path;
    const char *source;
    const char *name;
} files[OC__KERNEL_COUNT] = {
    [OC__ADVANCE] = IN(advance, "advance_particles"),      [OC__EMIT] = IN(emit, "emit_particles"),
    [OC__WEIGH_TRIANGLES] = IN(emit, "weigh_triangles"),   [OC__RECORD_EVENTS] = IN(react, "record_events"),
    [OC__BEAR_CHILDREN] = IN(react, "bear_children"),      [OC__SETTLE] = IN(settle, "settle_particles"),
    [OC__LOCATE] = IN(contacts, "locate_particles"),       [OC__GATHER_BALLS] = IN(contacts, "gather_balls"),
    [OC__COUNT_CONTACTS] = IN(contacts, "count_contacts"), [OC__PUSH_APART] = IN(contacts, "push_apart"),
    [OC__SPLAT_NEAREST] = IN(splat, "splat_nearest"),      [OC__SPLAT_LIGHT] = IN(splat, "splat_light"),
    [OC__FOLD_CARRIES] = IN(splat, "fold_carries"),        [OC__SURVEY_TILES] = IN(splat, "survey_tiles"),
};

oc__kernels oc__kernels_for(oc_env *env) {
    const oc_device_info *device = oc_env_device(env);
    size_t group = oc_tuning_get(env).style == OC_STYLE_CPU ? 1 : 256;
    while (group > device->max_group) group /= 2;
    return (oc__kernels){ env, group, group == 1 ? 4096 : 1024,
                          .has_wide_atomics = oc_device_has(device, "cl_khr_int64_base_atomics") &&
                                              oc_device_has(device, "cl_khr_int64_extended_atomics") };
}

void oc__kernels_free(oc__kernels *kernels) {
    for (size_t i = 0; i < OC__KERNEL_COUNT; i++) oc_kernel_destroy(kernels->built[i]);
}

oc_kernel *oc__kernel_with_code(oc__kernels *kernels, oc__kernel_name name, const char *code, const char *functions) {
    if (kernels->built[name]) return kernels->built[name];
    const oc_header headers[] = { { "attributes.h", attributes_h },
                                  { "basics.h", basics_h },
                                  { "birth.h", birth_h },
                                  { "height_sweep.h", height_sweep_h },
                                  { "coast.h", coast_h },
                                  { "flight.h", flight_h },
                                  { "forces.h", forces_h },
                                  { "hash.h", hash_h },
                                  { "heightfield.h", heightfield_h },
                                  { "items.h", items_h },
                                  { "records.h", records_h },
                                  { "state.h", state_h },
                                  { "streams.h", streams_h },
                                  { "sweep.h", sweep_h },
                                  { "oc_particles_desc.code", code ? code : "" },
                                  { "oc_particles_desc.functions", functions ? functions : "" },
                                  *oc_random_header() };
    char options[256];
    snprintf(options, sizeof options,
             "-DOC_GROUP=%zu -DOC_TILE=%zu -DOC_SPOT_SIDE=%d -DOC_WIDE_ATOMICS=%d -DOC_HAS_CODE=%d", kernels->group,
             kernels->tile, kernels->group == 1 && oc_env_device(kernels->env)->local_memory >= 1 << 17 ? 64 : 32,
             kernels->has_wide_atomics, code != NULL);
    return kernels->built[name] =
               oc_kernel_create(kernels->env, &(oc_kernel_desc){ files[name].path, files[name].source, files[name].name,
                                                                 options, headers, sizeof headers / sizeof *headers });
}

oc_kernel *oc__kernel(oc__kernels *kernels, oc__kernel_name name) {
    return oc__kernel_with_code(kernels, name, NULL, NULL);
}

oc_range oc__shared_out(const oc__kernels *kernels, size_t most, size_t least) {
    const size_t cpu_run = 256;
    size_t groups = oc__parts_of(most, least * (kernels->group == 1 ? cpu_run : kernels->group));
    size_t enough = (size_t)oc_env_device(kernels->env)->compute_units * 8;
    if (groups > enough) groups = enough;
    /* Even an empty launch may have counts to publish. */
    return oc_range1((groups ? groups : 1) * kernels->group);
}
