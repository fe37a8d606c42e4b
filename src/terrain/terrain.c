#include <ocius/ocius.h>
#include <ocius/terrain.h>

#include "embedded/hash_h.h"
#include "embedded/heightfield_h.h"
#include "embedded/noise_cl.h"
#include "embedded/vertices_cl.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_SIDE = 16384,
    MAX_OCTAVES = 16,
    /* Rows are rounded up to this, so that any width gets large work-groups. */
    BLOCK = 64
};

struct oc_terrain {
    oc_heightfield field;
    oc_terrain_vertices vertices;
    oc_kernel *write_vertices;
    int32_t size[2];
    float sun[3];
};

static oc_terrain_desc with_defaults(const oc_terrain_desc *given) {
    oc_terrain_desc desc = given ? *given : (oc_terrain_desc){ 0 };
    if (!desc.columns && !desc.heights) desc.columns = 512;
    if (!desc.rows) desc.rows = desc.columns;
    if (desc.cell_x == 0) desc.cell_x = 1;
    if (desc.cell_z == 0) desc.cell_z = desc.cell_x;
    if (desc.wavelength == 0) desc.wavelength = desc.cell_x * (float)desc.columns / 4;
    if (desc.amplitude == 0) desc.amplitude = desc.wavelength / 4;
    if (!desc.octaves) desc.octaves = 8;
    if (desc.sun[0] == 0 && desc.sun[1] == 0 && desc.sun[2] == 0) desc.sun[1] = 1;
    return desc;
}

static bool is_length(float value) {
    return value >= 1e-12F && value <= 1e12F;
}

static oc_status validate(oc_env *env, const oc_terrain_desc *desc) {
    if (!env) return oc_fail(env, OC_ERROR_NULL_HANDLE, "oc_terrain_create: the environment");
    const char *problem = NULL;
    if (desc->columns < 2 || desc->columns > MAX_SIDE || desc->rows < 2 || desc->rows > MAX_SIDE)
        problem = ".columns and .rows must be from 2 to 16384";
    else if (!is_length(desc->cell_x) || !is_length(desc->cell_z) || !is_length(desc->wavelength) ||
             !is_length(desc->amplitude))
        problem = "the cell sizes, .wavelength and .amplitude must be from 1e-12 to 1e12";
    else if (desc->octaves > MAX_OCTAVES)
        problem = ".octaves must be from 1 to 16";
    else if (!isfinite(desc->sun[0] + desc->sun[1] + desc->sun[2]))
        problem = ".sun must be finite";
    if (problem) return oc_fail(env, OC_ERROR_INVALID, "oc_terrain_create: %s", problem);

    for (size_t i = 0; desc->heights && i < desc->columns * desc->rows; i++)
        if (!isfinite(desc->heights[i]))
            return oc_fail(env, OC_ERROR_INVALID, "oc_terrain_create: the height in row %zu, column %zu is not finite",
                           i / desc->columns, i % desc->columns);
    return OC_OK;
}

static oc_kernel *create_kernel(oc_env *env, const char *path, const char *source) {
    const oc_header headers[] = { { "hash.h", hash_h }, { "heightfield.h", heightfield_h } };
    return oc_kernel_create(env,
                            &(oc_kernel_desc){ .path = path, .source = source, .headers = headers, .header_count = 2 });
}

static oc_range every_sample(const oc_heightfield *field) {
    return oc_range2((field->columns + BLOCK - 1) / BLOCK * BLOCK, field->rows);
}

static bool fill_with_noise(oc_env *env, const oc_terrain *terrain, const oc_terrain_desc *desc) {
    oc_kernel *kernel = create_kernel(env, "ocius/terrain/noise.cl", noise_cl);
    if (!kernel) return false;
    oc_launch(kernel, every_sample(&terrain->field), terrain->field.heights, oc_value(OC_INT2, terrain->size),
              oc_float2(desc->cell_x / desc->wavelength, desc->cell_z / desc->wavelength), desc->amplitude,
              desc->octaves, desc->seed);
    oc_kernel_destroy(kernel);
    return true;
}

static bool create_parts(oc_env *env, oc_terrain *terrain, const oc_terrain_desc *desc) {
    const size_t count = desc->columns * desc->rows;
    const struct {
        oc_buffer **buffer;
        oc_buffer_desc desc;
    } parts[] = {
        { &terrain->field.heights, { .type = OC_FLOAT, .count = count, .data = desc->heights } },
        { &terrain->vertices.positions,
          { .type = OC_PACKED_FLOAT3, .count = count, .gl = desc->gl, .gl_only_reads = true } },
        { &terrain->vertices.normals, { .type = OC_CHAR4, .count = count, .gl = desc->gl, .gl_only_reads = true } },
        { &terrain->vertices.light, { .type = OC_UCHAR2, .count = count, .gl = desc->gl, .gl_only_reads = true } },
    };
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
        *parts[i].buffer = oc_buffer_create(env, &parts[i].desc);
        if (!*parts[i].buffer) return false;
    }
    terrain->write_vertices = create_kernel(env, "ocius/terrain/vertices.cl", vertices_cl);
    return terrain->write_vertices && (desc->heights || fill_with_noise(env, terrain, desc));
}

oc_terrain *oc_terrain_create(oc_env *env, const oc_terrain_desc *desc) {
    const oc_terrain_desc full = with_defaults(desc);
    if (validate(env, &full) != OC_OK) return NULL;
    oc_terrain *terrain = malloc(sizeof *terrain);
    if (!terrain) {
        oc_fail(env, OC_ERROR_MEMORY, "oc_terrain_create: the host is out of memory");
        return NULL;
    }
    float sun_length = hypotf(hypotf(full.sun[0], full.sun[1]), full.sun[2]);
    *terrain = (oc_terrain){ .field = { NULL, full.columns, full.rows, full.cell_x, full.cell_z },
                             .size = { (int32_t)full.columns, (int32_t)full.rows },
                             .sun = { full.sun[0] / sun_length, full.sun[1] / sun_length, full.sun[2] / sun_length } };
    if (create_parts(env, terrain, &full)) return terrain;
    oc_terrain_destroy(terrain);
    return NULL;
}

void oc_terrain_destroy(oc_terrain *terrain) {
    if (!terrain) return;
    oc_kernel_destroy(terrain->write_vertices);
    oc_buffer_destroy(terrain->field.heights);
    oc_buffer_destroy(terrain->vertices.positions);
    oc_buffer_destroy(terrain->vertices.normals);
    oc_buffer_destroy(terrain->vertices.light);
    free(terrain);
}

oc_future oc_terrain_update(oc_terrain *terrain) {
    if (!terrain) {
        oc_fail(NULL, OC_ERROR_NULL_HANDLE, "oc_terrain_update: the terrain");
        return oc_future_failed(NULL);
    }
    const oc_heightfield *field = &terrain->field;
    return oc_launch(terrain->write_vertices, every_sample(field), field->heights, oc_value(OC_INT2, terrain->size),
                     oc_float2(field->cell_x, field->cell_z), oc_value(OC_PACKED_FLOAT3, terrain->sun),
                     terrain->vertices.positions, terrain->vertices.normals, terrain->vertices.light);
}

oc_heightfield oc_terrain_heightfield(const oc_terrain *terrain) {
    return terrain ? terrain->field : (oc_heightfield){ NULL, 2, 2, 1, 1 };
}

oc_terrain_vertices oc_terrain_buffers(const oc_terrain *terrain) {
    return terrain ? terrain->vertices : (oc_terrain_vertices){ 0 };
}
