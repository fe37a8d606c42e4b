/* ocius build: compiles kernel files as an application would, which also fills the program cache. */
#include "support/cache_folder.h"
#include "support/command.h"
#include "support/diagnostics.h"

#include <ocius/env.h>
#include <ocius/program.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct job {
    const char *device;
    char *options;
    bool several_files;
    const char *path; /* The file being built, or NULL. */
    oc_env *cached;
    oc_env *uncached; /* Made when it is first needed. */
} job;

static void log_message(oc_log_level level, const char *message, void *user) {
    const job *build = user;
    if (build->path)
        print_diagnostics(build->path, level, message);
    else
        complain("%s", without_call_name(message));
}

static void print_signature(const oc_kernel_info *kernel, void *user) {
    const job *build = user;
    if (build->several_files) printf("%s: ", build->path);
    puts(kernel->signature);
}

static oc_env *create_env(job *build, bool no_disk_cache) {
    return oc_env_create(&(oc_env_desc){
        .device = build->device, .no_disk_cache = no_disk_cache, .log = log_message, .log_user = build });
}

static bool build_file(job *build) {
    const oc_kernel_desc desc = { .path = build->path, .options = build->options };
    size_t disk_hits = oc_env_cache_stats(build->cached).disk_hits;
    if (oc_program_build(build->cached, &desc, print_signature, build) != OC_OK) return false;
    if (oc_env_cache_stats(build->cached).disk_hits == disk_hits) return true;
    /* The cache keeps no warnings, and an editor must get the same list each time. */
    if (!build->uncached) build->uncached = create_env(build, true);
    return build->uncached && oc_program_build(build->uncached, &desc, NULL, NULL) == OC_OK;
}

/* The cache key has the options as they are spelt, so "-D N" and "-DN" each stay as typed. */
static void add_flag(FILE *options, int letter, const char *value, bool spaced) {
    bool has_blanks = strpbrk(value, " \t\r\n") != NULL;
    if (!*value) exit_with_usage_error(&build_command, "-%c needs a value", letter);
    if (letter == 'D' && has_blanks)
        exit_with_usage_error(&build_command, "-D %s has a space, and drivers disagree on quoting. Use --options.",
                              value);
    if (letter == 'I' && strchr(value, '"'))
        exit_with_usage_error(&build_command, "-I cannot name a folder with a double quote: %s", value);
    const char *quote = has_blanks ? "\"" : "";
    fprintf(options, "-%c%s%s%s%s", letter, spaced ? " " : "", quote, value, quote);
}

static void read_arguments(job *build, int argc, char **argv) {
    static const struct option table[] = {
        { "device", required_argument, NULL, 'd' }, { "options", required_argument, NULL, 'o' }, HELP_OPTION, { 0 }
    };
    size_t length = 0;
    FILE *options = allocated(open_memstream(&build->options, &length));
    for (int option; (option = next_option(&build_command, argc, argv, ":hD:I:", table)) != -1;) {
        if (option == 'd') {
            build->device = optarg;
            continue;
        }
        if (ftell(options) > 0) fputc(' ', options);
        if (option == 'o')
            fputs(optarg, options);
        else
            add_flag(options, option, optarg, optarg == argv[optind - 1]);
    }
    fclose(options);
    if (optind == argc) exit_with_usage_error(&build_command, "name at least one file");
    build->several_files = argc - optind > 1;
}

static int run(int argc, char **argv) {
    job build = { 0 };
    read_arguments(&build, argc, argv);
    build.cached = create_env(&build, false);
    bool all_built = build.cached != NULL;
    for (int i = optind; i < argc && build.cached; i++) {
        build.path = argv[i];
        all_built &= build_file(&build);
    }
    build.path = NULL;
    oc_env_destroy(build.uncached);
    oc_env_destroy(build.cached);
    free(build.options);

    char problem[1024];
    if (all_built && !cache_folder_works(problem, sizeof problem))
        complain("warning: %s. " CACHE_FOLDER_REMEDY, problem);
    return all_built ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command build_command = {
    .name = "build",
    .summary = "compile kernel files, and fill the program cache",
    .help =
        "usage: ocius build FILE.cl... [--device D] [-D NAME[=VALUE]]... [-I FOLDER]... [--options \"...\"]\n\n"
        "Prints each kernel's signature, and on stderr the compiler's messages as file:line:column: error: text.\n"
        "An application then finds the program in the cache, if it spells the path and the options the same way.\n\n"
        "  --device D       an index, gpu, cpu, accelerator or part of a name (default: OCIUS_DEVICE, or the best)\n"
        "  -D NAME[=VALUE]  define a macro\n"
        "  -I FOLDER        look there for includes\n"
        "  --options \"...\"  any compiler options, as in oc_kernel_desc.options\n",
    .run = run,
};
