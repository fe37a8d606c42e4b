/* ocius terrain erode: rain and crumbling on a heightmap file. */
#include "support/progress.h"
#include "terrain/actions.h"
#include "terrain/reading.h"
#include "terrain/values.h"
#include "terrain/writing.h"

#include <ocius/terrain.h>

#include <math.h>
#include <stdlib.h>

typedef struct job {
    const char *device;
    size_t steps;
    oc_erosion erosion;
    oc_heightmap_load_desc reading;
    outputs wanted;
} job;

static void take_option(int option, job *asked) {
    const command *self = &terrain_erode_command;
    oc_erosion *erosion = &asked->erosion;
    switch (option) {
    case 'd': asked->device = optarg; break;
    case 'n': asked->steps = count_value(self, "--steps", optarg, 1, 100000000); break;
    case 'r': erosion->rain = float_value(self, "--rain", optarg, 0, 100); break;
    case 's': erosion->strength = float_value(self, "--strength", optarg, 0.001, 100); break;
    case 'p': erosion->deposition = float_value(self, "--deposition", optarg, 0.001, 100); break;
    case 'e': erosion->evaporation = float_value(self, "--evaporation", optarg, 0.001, 100); break;
    case 't': erosion->talus = float_value(self, "--talus", optarg, 0, 89) * (float)(M_PI / 180); break;
    case 'w': erosion->has_sea = true, erosion->sea_level = float_value(self, "--sea", optarg, -1e9, 1e9); break;
    case 'o': erosion->open_edges = true; break;
    default:
        if (!take_reading_option(self, option, &asked->reading)) take_writing_option(self, option, &asked->wanted);
    }
}

static bool take_steps(oc_terrain *terrain, const job *asked, size_t samples) {
    /* Enough for a GPU to be kept busy, and few enough for the bar to move on a CPU. */
    const size_t round = (size_t)fmin(fmax(2e8 / (double)samples, 1), 200);
    bool is_going = true;
    for (size_t done = 0; done < asked->steps && is_going; done += round) {
        progress_show("eroding", (double)done / (double)asked->steps);
        is_going = !oc_wait(
            oc_terrain_erode(terrain, &asked->erosion, asked->steps - done < round ? asked->steps - done : round));
    }
    progress_end();
    return is_going && !oc_wait(oc_terrain_dry(terrain));
}

static bool erode(const job *asked, oc_heightmap *map) {
    oc_env *env = oc_env_create(&(oc_env_desc){ .device = asked->device });
    oc_terrain *terrain = env ? oc_terrain_create(env, &(oc_terrain_desc){ map->columns, map->rows, map->cell_x,
                                                                           map->cell_z, .heights = map->heights })
                              : NULL;
    bool eroded = terrain && take_steps(terrain, asked, map->columns * map->rows) &&
                  !oc_read(oc_terrain_heightfield(terrain).heights, map->heights);
    oc_terrain_destroy(terrain);
    oc_env_destroy(env);
    return eroded;
}

static int run(int argc, char **argv) {
    static const struct option options[] = { VALUE_OPTION("steps", 'n'),
                                             VALUE_OPTION("rain", 'r'),
                                             VALUE_OPTION("strength", 's'),
                                             VALUE_OPTION("deposition", 'p'),
                                             VALUE_OPTION("evaporation", 'e'),
                                             VALUE_OPTION("talus", 't'),
                                             VALUE_OPTION("sea", 'w'),
                                             { "open-edges", no_argument, NULL, 'o' },
                                             VALUE_OPTION("device", 'd'),
                                             READING_OPTIONS,
                                             WRITING_OPTIONS,
                                             HELP_OPTION,
                                             { 0 } };
    const command *self = &terrain_erode_command;
    job asked = { .steps = 500,
                  .erosion = { .rain = 1, .talus = (float)(43 * M_PI / 180) },
                  .reading.max_side = OC_MAX_TERRAIN_SIDE };
    for (int option; (option = next_option(self, argc, argv, ":h", options)) != -1;) take_option(option, &asked);
    if (optind == argc) exit_with_usage_error(self, "it needs a file to read");
    const char *input = argv[optind++];
    oc_heightmap map;
    if (!prepare_outputs(self, &asked.wanted, input, argc - optind, argv + optind) ||
        oc_heightmap_load(input, &asked.reading, &map))
        return EXIT_FAILURE;

    int status = EXIT_FAILURE;
    /* Slopes decide everything, so a guess would give a wrong landscape. */
    if (map.cell_x == 0)
        complain("%s does not say how far apart its samples are. Give --cell, in the unit of its heights: %.3g would "
                 "make it "
                 "ten times as wide as it is high.",
                 input, 10 * fmax(map.max - map.min, 1) / (double)map.columns);
    else if (erode(&asked, &map) && write_outputs(&asked.wanted, &map))
        status = EXIT_SUCCESS;
    oc_heightmap_free(&map);
    return status;
}

const command terrain_erode_command = {
    .name = "terrain erode",
    .summary = "let rain carve a heightmap, and its steep slopes crumble",
    .help = "usage: ocius terrain erode IN OUT... [OPTION...]\n\n"
            "  --steps N             water moves one cell in each (default: 500)\n"
            "  --rain X              0 for none (default: 1, as for the next three)\n"
            "  --strength X          how readily water cuts\n"
            "  --deposition X        how readily it drops its sediment\n"
            "  --evaporation X       how soon it is gone\n"
            "  --talus DEGREES       steeper slopes crumble; 0 for none (default: 43)\n"
            "  --sea HEIGHT          rivers end at this level\n"
            "  --open-edges          water and sediment run off the map (default: all material stays)\n" DEVICE_HELP
            "\n" READING_HELP "\n" WRITING_HELP,
    .run = run,
};
