#include "scenes/volcano_ground.h"

#include "embedded/hash_h.h"
#include "embedded/heightfield_h.h"
#include "embedded/volcano_cl.h"

#include <ocius/ocius.h>
#include <ocius/terrain_io.h>

#include <limits.h>
#include <stdio.h>

/* Every ground is scaled to about this height, so that one set of shaders and emitters fits all. */
#define SUMMIT 1500.0F
/* True proportions look flat from the air. */
#define EXAGGERATION 2.0F

enum {
    ISLAND_SIDE = 1024,
    MAX_SIDE = 4096,
    LAVA_STREAMS = 64
};

static oc_kernel *load_kernel(oc_env *env, const char *folder, const char *name) {
    char path[PATH_MAX];
    char include[PATH_MAX];
    snprintf(path, sizeof path, "%s/demos/volcano.cl", folder);
    snprintf(include, sizeof include, "-I \"%s/common\"", folder);
    return oc_kernel_create(env, &(oc_kernel_desc){ .path = path, .name = name, .options = include });
}

/* With no `folder`, from the embedded copy. */
static oc_kernel *create_kernel(oc_env *env, const char *folder, const char *name) {
    if (folder) return load_kernel(env, folder, name);
    const oc_header headers[] = { { "hash.h", hash_h }, { "heightfield.h", heightfield_h } };
    return oc_kernel_create(
        env, &(oc_kernel_desc){
                 .path = "volcano.cl", .source = volcano_cl, .name = name, .headers = headers, .header_count = 2 });
}

/* Low, and from the side and a little ahead, where it shows the most relief. */
static void place_sun(ground *self, oc_terrain_desc *desc) {
    float bearing = self->camera.yaw + 4.35F;
    glm_vec3_normalize_to((vec3){ sinf(bearing), 0.2F, cosf(bearing) }, self->light.sun);
    glm_vec3_copy(self->light.sun, desc->sun);
}

static bool raise_island(ground *self, oc_env *env, const options *with) {
    const float cell = 11;
    const float middle = cell * ISLAND_SIDE / 2;
    self->camera = (camera){ { middle, SUMMIT, middle }, 0.5F, 0.03F, 6100, .min_pitch = -0.1F, .min_distance = 2200 };
    self->light = (lighting){ .sun[3] = 1, .vent = { middle, 0.93F * SUMMIT, middle } };
    oc_terrain_desc desc = {
        .columns = ISLAND_SIDE, .cell_x = cell, .noise = { with->seed, .wavelength = 2400, .amplitude = 1 }, .gl = true
    };
    place_sun(self, &desc);
    self->terrain = oc_terrain_create(env, &desc);
    if (!self->terrain) return false;

    /* Shaping reads a sample's neighbours, so it works from a copy of the noise. */
    oc_buffer *heights = oc_terrain_heightfield(self->terrain).heights;
    self->noise = oc_buffer_create(env, &(oc_buffer_desc){ .type = OC_FLOAT, .count = oc_buffer_count(heights) });
    if (!self->noise) return false;
    oc_copy(self->noise, 0, heights, 0, oc_buffer_count(heights));
    self->shape_island = create_kernel(env, with->kernels, "shape_island");
    return self->shape_island != NULL;
}

static void thin_out(oc_heightmap *map) {
    size_t stride = ((map->columns > map->rows ? map->columns : map->rows) + MAX_SIDE - 1) / MAX_SIDE;
    size_t columns = (map->columns + stride - 1) / stride;
    size_t rows = (map->rows + stride - 1) / stride;
    for (size_t i = 0; i < columns * rows; i++)
        map->heights[i] = map->heights[(i / columns * map->columns + i % columns) * stride];
    map->columns = columns;
    map->rows = rows;
    map->cell_x *= (float)stride;
    map->cell_z *= (float)stride;
}

static bool load_heightmap(ground *self, oc_env *env, const char *path) {
    oc_heightmap map;
    if (oc_heightmap_load(path, NULL, &map) != OC_OK) return false;
    thin_out(&map);
    if (map.columns < 2 || map.rows < 2) {
        fprintf(stderr, "ocius-demo: %s is too narrow to make a terrain\n", path);
        oc_heightmap_free(&map);
        return false;
    }
    /* A file in metres keeps its sea level. For a picture, black is the floor, and the width is a guess. */
    bool in_metres = map.cell_x > 0;
    float base = in_metres && map.max > 0 ? 0 : map.min;
    float scale = SUMMIT / fmaxf(map.max - base, in_metres ? 500 : 1);
    size_t peak = 0;
    for (size_t i = 0; i < map.columns * map.rows; i++) {
        map.heights[i] = (map.heights[i] - base) * scale;
        if (map.heights[i] > map.heights[peak]) peak = i;
    }
    float guess = 10 * SUMMIT / (float)(map.columns > map.rows ? map.columns : map.rows);
    oc_terrain_desc desc = { map.columns,
                             map.rows,
                             in_metres ? map.cell_x * scale / EXAGGERATION : guess,
                             in_metres ? map.cell_z * scale / EXAGGERATION : guess,
                             map.heights,
                             .gl = true };

    const size_t peak_row = peak / map.columns;
    const vec3 vent = { (float)(peak % map.columns) * desc.cell_x, map.heights[peak], (float)peak_row * desc.cell_z };
    /* Looking across the peak to the middle of the map keeps its edge out of view. */
    float yaw = atan2f(vent[0] - desc.cell_x * (float)map.columns / 2, vent[2] - desc.cell_z * (float)map.rows / 2);
    self->camera =
        (camera){ { vent[0], vent[1], vent[2] }, yaw, 0.17F, 7600, .min_pitch = 0.03F, .min_distance = 2200 };
    self->light =
        (lighting){ .sun[3] = in_metres && map.min <= 0 ? 1.0F : 0.0F, .vent = { vent[0], vent[1], vent[2] } };
    place_sun(self, &desc);
    self->terrain = oc_terrain_create(env, &desc);
    oc_heightmap_free(&map);
    return self->terrain != NULL;
}

void ground_shape(const ground *self) {
    const oc_heightfield field = oc_terrain_heightfield(self->terrain);
    if (self->noise)
        oc_launch(self->shape_island, oc_range2(field.columns, field.rows), self->noise, field.heights, field.cell_x,
                  SUMMIT, self->seed);
    oc_terrain_changed(self->terrain, 0, 0, field.columns, field.rows);
    oc_terrain_update(self->terrain);

    const int32_t size[] = { (int32_t)field.columns, (int32_t)field.rows };
    oc_fill(self->lava, 0, oc_buffer_count(self->lava), NULL);
    oc_launch(self->pour_lava, oc_range1(LAVA_STREAMS), field.heights, oc_value(OC_INT2, size),
              oc_float2(field.cell_x, field.cell_z), oc_float2(self->light.vent[0], self->light.vent[2]), self->seed,
              self->lava);
}

bool ground_create(ground *self, oc_env *env, const options *with) {
    *self = (ground){ .seed = with->seed };
    if (!(with->heightmap ? load_heightmap(self, env, with->heightmap) : raise_island(self, env, with))) return false;

    const oc_heightfield field = oc_terrain_heightfield(self->terrain);
    self->lava = oc_buffer_create(
        env,
        &(oc_buffer_desc){ .type = OC_FLOAT, .count = field.columns * field.rows, .gl = true, .gl_only_reads = true });
    self->pour_lava = self->lava ? create_kernel(env, with->kernels, "pour_lava") : NULL;
    if (self->pour_lava) ground_shape(self);
    return self->pour_lava != NULL;
}
