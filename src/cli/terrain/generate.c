/* ocius terrain generate: a heightmap from noise. */
#include "support/progress.h"
#include "terrain/actions.h"
#include "terrain/values.h"
#include "terrain/writing.h"

#include <ocius/terrain.h>

#include <errno.h>
#include <stdlib.h>

static oc_terrain_origin origin_value(const char *text) {
    char *comma = NULL;
    char *end = NULL;
    errno = 0;
    oc_terrain_origin origin = { .column = strtoll(text, &comma, 10) };
    if (comma != text && *comma == ',') origin.row = strtoll(comma + 1, &end, 10);
    if (errno || !end || end == comma + 1 || *end)
        exit_with_usage_error(&terrain_generate_command, "--origin needs a column and a row, as in 1024,-2048, not %s",
                              text);
    return origin;
}

static bool take_option(int option, oc_terrain_desc *desc) {
    const command *self = &terrain_generate_command;
    oc_noise *noise = &desc->noise;
    switch (option) {
    case 'z': size_value(self, "--size", optarg, &desc->columns, &desc->rows); break;
    case 'c': cell_value(self, "--cell", optarg, &desc->cell_x, &desc->cell_z); break;
    case 'o': desc->origin = origin_value(optarg); break;
    case 's': noise->seed = (uint32_t)count_value(self, "--seed", optarg, 0, UINT32_MAX); break;
    case 'b':
        noise->basis = (oc_noise_basis)(word_value(self, "--basis", optarg, "gradient, simplex, cellular") - 1);
        break;
    case 'f':
        noise->fractal = (oc_noise_fractal)(word_value(self, "--fractal", optarg, "fbm, ridged, billow") - 1);
        break;
    case 'n': noise->octaves = (unsigned)count_value(self, "--octaves", optarg, 1, OC_MAX_OCTAVES); break;
    case 'w': noise->wavelength = float_value(self, "--wavelength", optarg, 1e-6, 1e9); break;
    case 'a': noise->amplitude = float_value(self, "--amplitude", optarg, 1e-6, 5e8); break;
    case 'l': noise->level = float_value(self, "--level", optarg, -5e8, 5e8); break;
    case 'u': noise->lacunarity = float_value(self, "--lacunarity", optarg, 1, 4); break;
    case 'g': noise->gain = float_value(self, "--gain", optarg, 1e-6, 1); break;
    case 'p': noise->warp = float_value(self, "--warp", optarg, 0, 1e9); break;
    case 't': noise->terrace = float_value(self, "--terrace", optarg, 0, 1e9); break;
    case 'k': noise->code = optarg; break;
    default: return false;
    }
    return true;
}

static bool generate(const char *device, const oc_terrain_desc *desc, const outputs *wanted) {
    oc_env *env = oc_env_create(&(oc_env_desc){ .device = device });
    oc_terrain *terrain = env ? oc_terrain_create(env, desc) : NULL;
    const oc_heightfield field = oc_terrain_heightfield(terrain);
    if (terrain) progress_show("generating", 0);
    float *heights = terrain ? oc_map(field.heights, 0, field.columns * field.rows, OC_MAP_READ) : NULL;
    progress_end();
    bool written = heights && write_outputs(wanted, &(oc_heightmap){ heights, field.columns, field.rows, field.cell_x,
                                                                     .cell_z = field.cell_z });
    if (heights) oc_unmap(field.heights);
    oc_terrain_destroy(terrain);
    oc_env_destroy(env);
    return written;
}

static int run(int argc, char **argv) {
    static const struct option options[] = { VALUE_OPTION("size", 'z'),
                                             VALUE_OPTION("cell", 'c'),
                                             VALUE_OPTION("origin", 'o'),
                                             VALUE_OPTION("seed", 's'),
                                             VALUE_OPTION("basis", 'b'),
                                             VALUE_OPTION("fractal", 'f'),
                                             VALUE_OPTION("octaves", 'n'),
                                             VALUE_OPTION("wavelength", 'w'),
                                             VALUE_OPTION("amplitude", 'a'),
                                             VALUE_OPTION("level", 'l'),
                                             VALUE_OPTION("lacunarity", 'u'),
                                             VALUE_OPTION("gain", 'g'),
                                             VALUE_OPTION("warp", 'p'),
                                             VALUE_OPTION("terrace", 't'),
                                             VALUE_OPTION("code", 'k'),
                                             VALUE_OPTION("device", 'd'),
                                             WRITING_OPTIONS,
                                             HELP_OPTION,
                                             { 0 } };
    const command *self = &terrain_generate_command;
    const char *device = NULL;
    oc_terrain_desc desc = { .columns = 1025 };
    outputs wanted = { 0 };
    for (int option; (option = next_option(self, argc, argv, ":h", options)) != -1;) {
        if (option == 'd') device = optarg;
        if (!take_option(option, &desc)) take_writing_option(self, option, &wanted);
    }
    return prepare_outputs(self, &wanted, NULL, argc - optind, argv + optind) && generate(device, &desc, &wanted)
               ? EXIT_SUCCESS
               : EXIT_FAILURE;
}

const command terrain_generate_command = {
    .name = "terrain generate",
    .summary = "make a heightmap from noise",
    .help =
        "usage: ocius terrain generate OUT... [OPTION...]\n\n"
        "  --size WxH            samples (default: 1025)\n"
        "  --cell X[xZ]          the distance between them (default: 1)\n"
        "  --origin COLUMN,ROW   where in the endless world the first lies. Tiles that share an edge meet exactly;\n"
        "                        in 16 bits, give them one --out-range\n"
        "  --seed N\n"
        "  --basis NAME          gradient (default), simplex or cellular\n"
        "  --fractal NAME        fbm (default), ridged or billow\n"
        "  --wavelength X        of the largest features (default: 256 cells)\n"
        "  --amplitude X         heights stay within this of the level (default: a quarter of the wavelength)\n"
        "  --level X             (default: 0)\n"
        "  --octaves N           up to 16 (default: 8)\n"
        "  --lacunarity X        each octave is this much finer (default: 2)\n"
        "  --gain X              and this many times as high (default: 0.5)\n"
        "  --warp X              bend the pattern sideways by up to this distance\n"
        "  --terrace X           cut slopes into steps of this height\n"
        "  --code TEXT           OpenCL C that changes `height`, given `x` and `z`\n" DEVICE_HELP "\n" WRITING_HELP,
    .run = run,
};
