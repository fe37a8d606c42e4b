/* ocius terrain: finds the action and runs it. */
#include "terrain/actions.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const command *const actions[] = { &terrain_generate_command, &terrain_erode_command, &terrain_convert_command,
                                          &terrain_info_command };

/* An action's name is "terrain WORD", as its messages need it. */
static const char *word_of(const command *action) {
    return strchr(action->name, ' ') + 1;
}

static void print_help(FILE *out) {
    fputs(terrain_command.help, out);
    for (size_t i = 0; i < LENGTH(actions); i++) fprintf(out, "  %-9s %s\n", word_of(actions[i]), actions[i]->summary);
    fputs("\n`ocius terrain ACTION --help` says more.\n", out);
}

static int run(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    const char *word = argv[1];
    for (size_t i = 0; i < LENGTH(actions); i++)
        if (strcmp(word, word_of(actions[i])) == 0) return actions[i]->run(argc - 1, argv + 1);
    if (strcmp(word, "--help") != 0 && strcmp(word, "-h") != 0)
        exit_with_usage_error(&terrain_command, "unknown %s %s", word[0] == '-' ? "option" : "action", word);
    print_help(stdout);
    return EXIT_SUCCESS;
}

const command terrain_command = {
    .name = "terrain",
    .summary = "generate, erode and convert heightmaps",
    .help = "usage: ocius terrain ACTION [OPTION...]\n\n",
    .run = run,
};
