#include "terrain/writing.h"

#include "support/progress.h"
#include "terrain/values.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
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

/* Of a file that need not exist yet. */
static void resolve(const char *path, char resolved[PATH_MAX]) {
    char folder[PATH_MAX];
    const char *slash = strrchr(path, '/');
    if (realpath(path, resolved)) return;
    snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    size_t length = realpath(folder, resolved) ? strlen(resolved) : 0;
    snprintf(resolved + length, PATH_MAX - length, "/%s", length && slash ? slash + 1 : path);
}

static bool is_same_file(const char *one, const char *other) {
    char resolved[2][PATH_MAX];
    resolve(one, resolved[0]);
    resolve(other, resolved[1]);
    return strcmp(resolved[0], resolved[1]) == 0;
}

bool prepare_outputs(const command *self, outputs *wanted, const char *input, int count, char **paths) {
    wanted->paths = paths;
    wanted->path_count = (size_t)count;
    if (!count_outputs(wanted)) exit_with_usage_error(self, "it needs a file to write");
    if (wanted->desc.stretch && wanted->desc.low != wanted->desc.high)
        exit_with_usage_error(self, "give --stretch or --out-range, not both");
    for (size_t i = 0; i < count_outputs(wanted); i++) {
        const output next = output_at(wanted, i);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (is_same_file(output_at(wanted, earlier).path, next.path))
                exit_with_usage_error(self, "%s would be written twice", next.path);
        if (input && next.desc.format && is_same_file(input, next.path))
            exit_with_usage_error(self, "the picture would replace the heightmap %s", input);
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
