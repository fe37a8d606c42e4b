#include "bench.h"
#include "support/numbers.h"

#include <CL/cl.h>

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    void (*run)(size_t n);
    const char *what;
} benchmarks[] = {
    { "handoff", bench_handoff, "a frame of n float4 on each sharing path" },
    { "objects", bench_objects, "the same frame in 16 buffers, a wrapped buffer and a texture" },
    { "launch", bench_launch, "the host's cost of one launch of n items" },
    { "ranges", bench_ranges, "a prime number of items, and an unaligned slice" },
    { "transfer", bench_transfer, "n bytes to and from the host" },
    { "futures", bench_futures, "from a launch until the host hears of it" },
    { "startup", bench_startup, "from source to the first result, cached and cold" },
    { "map", bench_map, "these six: n uint32, beside Boost.Compute and CUB" },
    { "reduce", bench_reduce, "" },
    { "scan", bench_scan, "" },
    { "copy_if", bench_copy_if, "" },
    { "sort", bench_sort, "" },
    { "sort_by_key", bench_sort_by_key, "" },
    { "inputs", bench_inputs, "the six on other types, sizes and distributions" },
    { "others", bench_others, "the other algorithms, beside their floors" },
    { "particles_step", bench_particles_step, "a step of n live particles, beside a GL compute shader" },
    { "particles_others", bench_particles_others, "the same step with each of the other features" },
    { "particles_splat", bench_particles_splat, "a whole 1080p frame of n particles, beside GL_POINTS" },
    { "particles_sort", bench_particles_sort, "what sorting by depth adds to a step" },
    { "terrain_noise", bench_terrain_noise, "8 octaves into n vertices with normals, beside stb_perlin on every core" },
    { "terrain_erode", bench_terrain_erode, "a step of erosion on n cells" },
    { "terrain_brush", bench_terrain_brush, "a dab on n cells, until its vertices and light are there" },
    { "terrain_queries", bench_terrain_queries, "rays and heights on n cells" },
    { "multi", bench_multi, "n items on all devices beside one, and n bytes between two" },
};

void give_up(const char *message) {
    fprintf(stderr, "ocius-bench: %s\n", message);
    exit(1);
}

static int usage(FILE *out, int exit_code) {
    fprintf(out, "usage: ocius-bench [NAME...] [--n N] [--json]\n\n");
    for (size_t i = 0; i < LENGTH(benchmarks); i++)
        fprintf(out, "  %-16s %s\n", benchmarks[i].name, benchmarks[i].what);
    return exit_code;
}

/* Some ICD loaders cut this variable short in place, which would hide drivers from the processes started later. */
static void keep_driver_list(void) {
    char *list = getenv("OCL_ICD_FILENAMES");
    list = list ? strdup(list) : NULL;
    if (!list) return;
    clGetPlatformIDs(0, NULL, &(cl_uint){ 0 });
    unsetenv("OCL_ICD_FILENAMES");
    setenv("OCL_ICD_FILENAMES", list, 1);
    free(list);
}

int main(int argc, char *argv[]) {
    static const struct option flags[] = { { "n", required_argument, NULL, 'n' },
                                           { "json", no_argument, NULL, 'j' },
                                           { "help", no_argument, NULL, 'h' },
                                           { "startup-sample", required_argument, NULL, 's' },
                                           { 0 } };
    size_t n = 0;
    bool json = false;
    for (int flag = 0; (flag = getopt_long(argc, argv, "h", flags, NULL)) != -1;) {
        switch (flag) {
        case 'n':
            if (!parse_count("--n", optarg, 1, 1 << 30, &n)) return 2;
            break;
        case 'j': json = true; break;
        case 's': bench_startup_sample(optarg, n); return 0;
        case 'h': return usage(stdout, 0);
        default: return usage(stderr, 2);
        }
    }
    bool named[LENGTH(benchmarks)] = { false };
    for (int i = optind; i < argc; i++) {
        size_t which = 0;
        while (which < LENGTH(benchmarks) && strcmp(argv[i], benchmarks[which].name) != 0) which++;
        if (which == LENGTH(benchmarks)) {
            fprintf(stderr, "ocius-bench: there is no benchmark \"%s\"\n", argv[i]);
            return usage(stderr, 2);
        }
        named[which] = true;
    }
    keep_driver_list();
    for (size_t i = 0; i < LENGTH(benchmarks); i++)
        if (named[i] || optind == argc) benchmarks[i].run(n);
    algo_env_close();
    report_print(json);
    return 0;
}
