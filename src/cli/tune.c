/* ocius tune: times the algorithms' kernels in other shapes, and stores the fastest in the cache. */
#include "support/cache_folder.h"
#include "support/command.h"

#include <ocius/algo/tuning.h>
#include <ocius/env.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct table {
    bool shows_all;
    bool has_row;
    oc_tuning_trial usual;
    oc_tuning_trial best;
} table;

static void print_trial(const char *label, const oc_tuning_trial *trial) {
    printf("%-11s %5u %7u %10.4f", label, trial->shape.group, trial->shape.bytes, trial->ms);
}

static void end_row(const table *shown) {
    if (!shown->has_row) return;
    print_trial(oc_core_name(shown->best.core), &shown->best);
    if (shown->best.ms < shown->usual.ms)
        printf("  %.2fx the default's speed\n", shown->usual.ms / shown->best.ms);
    else
        puts("  the default");
}

static void note_trial(const oc_tuning_trial *trial, void *user) {
    table *shown = user;
    if (!shown->has_row || trial->core != shown->usual.core) {
        end_row(shown);
        shown->usual = *trial;
    }
    shown->has_row = true;
    if (trial->is_best) shown->best = *trial;
    if (shown->shows_all) {
        print_trial("  trying", trial);
        putchar('\n');
    }
    fflush(stdout);
}

static size_t read_count(const char *text) {
    char *end = NULL;
    errno = 0;
    long long count = strtoll(text, &end, 10);
    if (errno || *end || count < 1)
        exit_with_usage_error(&tune_command, "--n needs a positive whole number, not %s", text);
    return (size_t)count;
}

static int run(int argc, char **argv) {
    static const struct option options[] = { { "device", required_argument, NULL, 'd' },
                                             { "n", required_argument, NULL, 'n' },
                                             { "verbose", no_argument, NULL, 'v' },
                                             HELP_OPTION,
                                             { 0 } };
    table shown = { 0 };
    oc_env_desc wanted = { .log = log_nothing };
    oc_tune_desc desc = { .report = note_trial, .user = &shown };
    for (int option; (option = next_option(&tune_command, argc, argv, ":h", options)) != -1;) {
        if (option == 'd') wanted.device = optarg;
        if (option == 'n') desc.count = read_count(optarg);
        shown.shows_all |= option == 'v';
    }
    if (optind < argc) exit_with_usage_error(&tune_command, "it takes no argument, but is given %s", argv[optind]);
    char problem[1024];
    if (!cache_folder_works(problem, sizeof problem)) return complain("%s. " CACHE_FOLDER_REMEDY, problem);

    oc_env *env = oc_env_create(&wanted);
    if (env) printf("%s\n%-11s %5s %7s %10s\n", oc_env_device(env)->name, "kernel", "group", "bytes", "ms");
    bool is_stored = env && oc_tune(env, &desc) == OC_OK;
    end_row(&shown);
    if (is_stored) puts("Stored in the cache for this device. `ocius cache clear` brings the defaults back.");
    int status = is_stored ? EXIT_SUCCESS : complain("%s", without_call_name(oc_last_error()));
    oc_env_destroy(env);
    return status;
}

const command tune_command = {
    .name = "tune",
    .summary = "find the fastest shapes for the algorithms on a device",
    .help =
        "usage: ocius tune [--device D] [--n N] [--verbose]\n\n"
        "Takes about a minute, and wants an idle device. Applications that use the same cache then get the result.\n\n"
        "  --device D  an index, gpu, cpu, accelerator or part of a name (default: OCIUS_DEVICE, or the best)\n"
        "  --n N       elements to time on (default: 2^25 on a GPU, 2^22 on a CPU)\n"
        "  --verbose   show every shape that it tries\n",
    .run = run,
};
