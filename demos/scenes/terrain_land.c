#include "scenes/terrain_land.h"

#include "support/gl_host.h"

#include <stdlib.h>

#define WIDTH 16384.0F

/* parameters[0] is the map's width. */
static const char island[] =
    "float out = length((float2)(x, z) * (2 / parameters[0]) - 1);"
    "height = height * (1 - 0.6f * smoothstep(0.3f, 1.0f, out)) + 1000 - 1900 * smoothstep(0.0f, 1.15f, out);";

void land_destroy(land *self) {
    oc_terrain_renderer_destroy(self->renderer);
    oc_terrain_destroy(self->terrain);
    oc_heightmap_free(&self->file);
}

void land_place_camera(const land *self, camera *placed) {
    const oc_heightfield field = oc_terrain_heightfield(self->terrain);
    const float middle[] = { field.cell_x * (float)(field.columns - 1) / 2,
                             field.cell_z * (float)(field.rows - 1) / 2 };
    const float distance = fmaxf(middle[0], middle[1]) * (self->is_endless ? 0.4F : 1.8F);
    *placed = (camera){ { middle[0], oc_terrain_height(self->terrain, middle[0], middle[1]) / 2, middle[1] },
                        0.3F,
                        self->is_endless ? 0.3F : 0.45F,
                        distance,
                        .min_pitch = -0.2F,
                        .min_distance = distance / 9 };
}

static bool replace(land *self, land made, const stage *on, const oc_terrain_desc *desc) {
    made.terrain = oc_terrain_create(on->env, desc);
    if (made.terrain)
        made.renderer = oc_terrain_renderer_create(made.terrain, &(oc_renderer_desc){ .gl_loader = on->loader });
    land_destroy(made.renderer ? self : &made);
    if (!made.renderer) return false;
    *self = made;
    land_place_camera(self, on->camera);
    return true;
}

bool land_generate(land *self, const stage *on, bool is_endless) {
    const size_t cells = oc_env_device(on->env)->type == OC_DEVICE_CPU || gl_is_software() ? 512 : 2048;
    oc_terrain_desc desc = { cells + 1, .cell_x = WIDTH / (float)cells,
                             .noise = { on->options->seed, .wavelength = 6000, .amplitude = 3000, .octaves = 10,
                                        .gain = 0.45F, .warp = 1500, .code = island, .parameters = { WIDTH } } };
    if (is_endless)
        desc.noise = (oc_noise){ on->options->seed,  .fractal = OC_FRACTAL_RIDGED,
                                 .wavelength = 6000, .amplitude = 650,
                                 .level = 400,       .octaves = 9,
                                 .gain = 0.47F,      .warp = 1500 };
    return replace(self, (land){ .is_endless = is_endless, .has_sea = true }, on, &desc);
}

bool land_load(land *self, const stage *on, const char *path) {
    land made = { 0 };
    if (oc_heightmap_load(path, NULL, &made.file) != OC_OK) return false;
    const oc_heightmap *map = &made.file;
    /* A picture has no scale, so it gets one that suits a landscape. */
    const float guess =
        10 * fmaxf(map->max - map->min, 1) / (float)(map->columns > map->rows ? map->columns : map->rows);
    made.has_sea = map->cell_x > 0 && map->min <= 0 && map->max > 0;
    return replace(self, made, on,
                   &(oc_terrain_desc){ map->columns, map->rows, map->cell_x > 0 ? map->cell_x : guess, map->cell_z,
                                       .heights = map->heights });
}

void land_restore(const land *self) {
    const oc_heightfield field = oc_terrain_heightfield(self->terrain);
    if (!self->file.heights) {
        oc_terrain_generate(self->terrain, NULL, oc_terrain_where(self->terrain));
        return;
    }
    oc_terrain_dry(self->terrain);
    oc_write(field.heights, self->file.heights);
    oc_terrain_changed(self->terrain, 0, 0, field.columns, field.rows);
}

bool land_save(const land *self, const char *path) {
    const oc_heightfield field = oc_terrain_heightfield(self->terrain);
    oc_terrain_dry(self->terrain);
    /* A file keeps its scale, and its place on the earth. */
    oc_heightmap map = self->file.heights ? self->file
                                          : (oc_heightmap){ .columns = field.columns,
                                                            .rows = field.rows,
                                                            .cell_x = field.cell_x,
                                                            .cell_z = field.cell_z };
    map.heights = oc_map(field.heights, 0, field.columns * field.rows, OC_MAP_READ);
    if (!map.heights) return false;
    bool saved = oc_heightmap_save(path, &map, NULL) == OC_OK;
    oc_unmap(field.heights);
    return saved;
}
