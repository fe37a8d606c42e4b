#include "terrain/writing.h"

#include "support/progress.h"
#include "terrain/values.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef struct output {
    const char *path;
    oc_heightmap_save_desc desc;
} output;

static bool ends_with(const char *path, const char *ending) {
    return strlen(path) >= strlen(ending) && strcasecmp(path + strlen(path) - strlen(ending), ending) == 0;
}

static const char *png_value(const command *self, const char *option, const char *path) {
    if (!ends_with(path, ".png"))
        exit_with_usage_error(self, "%s needs a name that ends in .png, not \"%s\"", option, path);
    return path;
}

bool take_writing_option(const command *self, int option, outputs *wanted) {
    oc_heightmap_save_desc *desc = &wanted->desc;
    switch (option) {
    case WRITE_PREVIEW: wanted->preview = png_value(self, "--preview", optarg); break;
    case WRITE_NORMALS: wanted->normals = png_value(self, "--normals", optarg); break;
    case WRITE_RANGE: range_value(self, "--out-range", optarg, &desc->low, &desc->high); break;
    case WRITE_STRETCH: desc->stretch = true; break;
    case WRITE_MESH_SIDE: desc->mesh_side = count_value(self, "--mesh-side", optarg, 2, OC_HEIGHTMAP_MAX_SIDE); break;
    default: return false;
    }
    return true;
}

static size_t count_outputs(const outputs *wanted) {
    return wanted->path_count + (wanted->normals != NULL) + (wanted->preview != NULL);
}

static output output_at(const outputs *wanted, size_t index) {
    if (index < wanted->path_count) return (output){ wanted->paths[index], wanted->desc };
    if (index == wanted->path_count && wanted->normals)
        return (output){ wanted->normals, { .format = OC_HEIGHTMAP_NORMALS } };
    return (output){ wanted->preview, { .format = OC_HEIGHTMAP_HILLSHADE } };
}

bool prepare_outputs(const command *self, outputs *wanted, int count, char **paths) {
    wanted->paths = paths;
    wanted->path_count = (size_t)count;
    if (!count_outputs(wanted)) exit_with_usage_error(self, "it needs a file to write");
    if (wanted->desc.stretch && wanted->desc.low != wanted->desc.high)
        exit_with_usage_error(self, "give --stretch or --out-range, not both");
    for (size_t i = 0; i < count_outputs(wanted); i++) {
        const output next = output_at(wanted, i);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (strcmp(output_at(wanted, earlier).path, next.path) == 0)
                exit_with_usage_error(self, "%s would be written twice", next.path);
        if (oc_heightmap_check_save(next.path, &next.desc) != OC_OK) return false;
    }
    return true;
}

bool write_outputs(const outputs *wanted, const oc_heightmap *map) {
    bool all_written = true;
    for (size_t i = 0; i < count_outputs(wanted); i++) {
        const output next = output_at(wanted, i);
        if (map->cell_x == 0 && (next.desc.format || ends_with(next.path, ".glb")))
            fprintf(stderr, "ocius: the cell size is unknown, so the slopes in %s are a guess. --cell gives it.\n",
                    next.path);
        progress_show("writing", (double)i / (double)count_outputs(wanted));
        all_written &= oc_heightmap_save(next.path, map, &next.desc) == OC_OK;
        progress_end();
    }
    return all_written;
}
