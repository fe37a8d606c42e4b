/* The ocius command: finds the subcommand and runs it. */
#include "support/command.h"
#include "support/json.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const command *const commands[] = {
    &devices_command, &doctor_command, &build_command, &cache_command, &tune_command,
#ifdef HAS_TERRAIN_COMMAND
    &terrain_command,
#endif
};

static void print_help(FILE *out) {
    fputs("usage: ocius COMMAND [OPTION...]\n"
          "       ocius --help | --version\n\n",
          out);
    for (size_t i = 0; i < LENGTH(commands); i++) fprintf(out, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\n`ocius COMMAND --help` says more. Exit status: 0 on success, 1 on failure, 2 on wrong usage.\n", out);
}

static int run(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    const char *word = argv[1];
    for (size_t i = 0; i < LENGTH(commands); i++)
        if (strcmp(word, commands[i]->name) == 0) return commands[i]->run(argc - 1, argv + 1);
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
        print_help(stdout);
    else if (strcmp(word, "--version") == 0)
        puts("ocius " OC_VERSION);
    else if (strcmp(word, "terrain") == 0)
        return complain("this ocius was built without libpng or libtiff, which `ocius terrain` needs");
    else
        exit_with_usage_error(NULL, "unknown %s %s", word[0] == '-' ? "option" : "command", word);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    /* Or the next file that a driver opens would get the output. */
    if (fcntl(STDOUT_FILENO, F_GETFD) < 0) return complain("cannot write the output: stdout is closed");
    json_start();
    exit_checking_output(run(argc, argv));
}
