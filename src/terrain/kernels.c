/* Building the files of kernels/terrain/, and the ranges that they run over. */
#include "state.h"

#include "embedded/basics_h.h"
#include "embedded/edit_cl.h"
#include "embedded/erode_cl.h"
#include "embedded/generate_cl.h"
#include "embedded/height_sweep_h.h"
#include "embedded/heightfield_h.h"
#include "embedded/lanes_h.h"
#include "embedded/noise_h.h"
#include "embedded/query_cl.h"
#include "embedded/records_h.h"
#include "embedded/shape_cl.h"
#include "embedded/vertices_cl.h"

#define IN(file, name)                                                                                                 \
    { "ocius/terrain/" #file ".cl", file##_cl, name }

static const struct {
    const char *path;
    const char *source;
    const char *name;
} files[OC__TERRAIN_KERNELS] = {
    [OC__GENERATE] = IN(generate, "generate_heights"),
    [OC__MEASURE_FLOW] = IN(erode, "measure_flow"),
    [OC__MOVE_MATERIAL] = IN(erode, "move_material"),
    [OC__SPREAD_SEDIMENT] = IN(erode, "spread_sediment"),
    [OC__SETTLE_SEDIMENT] = IN(erode, "settle_sediment"),
    [OC__WRITE_VERTICES] = IN(vertices, "write_vertices"),
    [OC__WRITE_LIGHT] = IN(vertices, "write_light"),
    [OC__WRITE_TEXELS] = IN(vertices, "write_texels"),
    [OC__SHAPE] = IN(shape, "shape_heights"),
    [OC__COPY_AREA] = IN(edit, "copy_area"),
    [OC__CLEAR_AREA] = IN(edit, "clear_area"),
    [OC__DAB] = IN(edit, "dab"),
    [OC__BOUND_BLOCKS] = IN(query, "bound_blocks"),
    [OC__PROBE] = IN(query, "probe"),
    [OC__CAST] = IN(query, "cast"),
};

oc_kernel *oc__terrain_kernel_with_code(const oc_terrain *terrain, oc__terrain_kernel_name name, const char *code,
                                        const char *functions) {
    const oc_header headers[] = { { "basics.h", basics_h },
                                  { "height_sweep.h", height_sweep_h },
                                  { "heightfield.h", heightfield_h },
                                  { "lanes.h", lanes_h },
                                  { "noise.h", noise_h },
                                  { "records.h", records_h },
                                  { "oc_noise.code", code ? code : "" },
                                  { "oc_noise.functions", functions ? functions : "" } };
    const char *options = terrain->is_on_cpu && name < OC__SHAPE ? "-DOC_LANES=16" : "-DOC_LANES=1";
    return oc_kernel_create(terrain->caller.env,
                            &(oc_kernel_desc){ files[name].path, files[name].source, files[name].name, options, headers,
                                               OC__LENGTH(headers) });
}

oc_kernel *oc__terrain_kernel(oc_terrain *terrain, oc__terrain_kernel_name name) {
    if (!terrain->kernels[name]) terrain->kernels[name] = oc__terrain_kernel_with_code(terrain, name, NULL, NULL);
    return terrain->kernels[name];
}

oc_range oc__each_sample(const oc_terrain *terrain, const oc_kernel *kernel, oc__area area) {
    size_t columns = oc__area_side(area, 0);
    size_t rows = oc__area_side(area, 1);
    if (terrain->is_on_cpu) return oc_grouped(oc_range2(1, rows), 1, 1, 1);
    size_t group[] = { 32, 8 };
    while (group[0] * group[1] > oc_kernel_max_group(kernel)) group[group[1] > 1] /= 2;
    return oc_grouped(oc_range2(oc__parts_of(columns, group[0]) * group[0], oc__parts_of(rows, group[1]) * group[1]),
                      group[0], group[1], 1);
}
