/* ocius terrain info: a heightmap's size and figures. */
#include "support/json.h"
#include "terrain/actions.h"
#include "terrain/reading.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const unit_names[] = { [OC_UNIT_METRES] = "m", [OC_UNIT_FEET] = "ft", [OC_UNIT_US_FEET] = "us-ft" };

static void print_text(const oc_heightmap *map) {
    const char *gap = map->unit ? " " : "", *unit = map->unit ? unit_names[map->unit] : "";
    printf("Size:    %zu x %zu\n", map->columns, map->rows);
    if (map->cell_x > 0)
        printf("Cell:    %g x %g%s%s\n", map->cell_x, map->cell_z, gap, unit);
    else
        puts("Cell:    unknown");
    printf("Heights: %.7g to %.7g%s%s, mean %.7g\n", map->min, map->max, gap, unit, map->mean);
    printf("Voids:   %zu\n", map->voids);
}

static void add_cell(cJSON *object, const char *name, float cell) {
    cJSON_AddItemToObject(object, name, cell > 0 ? cJSON_CreateNumber(cell) : cJSON_CreateNull());
}

static void print_json(const oc_heightmap *map) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "width", (double)map->columns);
    cJSON_AddNumberToObject(root, "height", (double)map->rows);
    cJSON_AddNumberToObject(root, "min", map->min);
    cJSON_AddNumberToObject(root, "max", map->max);
    cJSON_AddNumberToObject(root, "mean", map->mean);
    cJSON_AddNumberToObject(root, "voids", (double)map->voids);
    add_cell(root, "cell_x", map->cell_x);
    add_cell(root, "cell_z", map->cell_z);
    json_add_string(root, "unit", unit_names[map->unit]);
    json_print(root);
}

static int run(int argc, char **argv) {
    static const struct option options[] = { { "json", no_argument, NULL, 'j' }, READING_OPTIONS, HELP_OPTION, { 0 } };
    const command *self = &terrain_info_command;
    oc_heightmap_load_desc reading = { 0 };
    bool json = false;
    for (int option; (option = next_option(self, argc, argv, ":h", options)) != -1;)
        if (!take_reading_option(self, option, &reading)) json = true;
    if (optind == argc) exit_with_usage_error(self, "it needs a file to read");
    if (optind + 1 < argc) exit_with_usage_error(self, "unexpected argument %s", argv[optind + 1]);

    oc_heightmap map;
    if (oc_heightmap_load(argv[optind], &reading, &map) != OC_OK) return EXIT_FAILURE;
    (json ? print_json : print_text)(&map);
    oc_heightmap_free(&map);
    return EXIT_SUCCESS;
}

const command terrain_info_command = {
    .name = "terrain info",
    .summary = "show a heightmap's size, cell size, heights and voids",
    .help = "usage: ocius terrain info FILE [--json] [OPTION...]\n\n"
            "  --json                an object with width, height, min, max, mean, voids, cell_x, cell_z and "
            "unit\n\n" READING_HELP,
    .run = run,
};
