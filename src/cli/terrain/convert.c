/* ocius terrain convert: one heightmap into any number of files. */
#include "support/progress.h"
#include "terrain/actions.h"
#include "terrain/reading.h"
#include "terrain/writing.h"

#include <stdlib.h>

static int run(int argc, char **argv) {
    static const struct option options[] = { READING_OPTIONS, WRITING_OPTIONS, HELP_OPTION, { 0 } };
    const command *self = &terrain_convert_command;
    oc_heightmap_load_desc reading = { 0 };
    outputs wanted = { 0 };
    for (int option; (option = next_option(self, argc, argv, ":h", options)) != -1;)
        if (!take_reading_option(self, option, &reading)) take_writing_option(self, option, &wanted);
    if (optind == argc) exit_with_usage_error(self, "it needs a file to read");
    const char *input = argv[optind++];
    if (!prepare_outputs(self, &wanted, input, argc - optind, argv + optind)) return EXIT_FAILURE;

    oc_heightmap map;
    progress_show("reading", 0);
    const bool is_loaded = oc_heightmap_load(input, &reading, &map) == OC_OK;
    progress_end();
    const bool is_written = is_loaded && write_outputs(&wanted, &map);
    oc_heightmap_free(&map);
    return is_written ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command terrain_convert_command = {
    .name = "terrain convert",
    .summary = "write a heightmap in other formats, as a mesh or as a picture",
    .help = "usage: ocius terrain convert IN OUT... [OPTION...]\n\n" READING_HELP "\n" WRITING_HELP,
    .run = run,
};
