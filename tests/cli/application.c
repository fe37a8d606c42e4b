/*
 * `application PATH OPTIONS` runs the file's kernel `fill`, and prints its value and where the program came from.
 * With no arguments, it checks the parts of cache.h and program.h that the command does not reach.
 */
#include <ocius/ocius.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int failures;

static void check(bool holds, const char *condition) {
    if (!holds) fprintf(stderr, "does not hold: %s\n", condition);
    failures += !holds;
}

#define CHECK(condition) check(condition, #condition)

static void count_entry(const oc_cache_entry *entry, void *count) {
    *(int *)count += entry->bytes > 0;
}

static int count_entries(const oc_env_desc *desc) {
    int count = 0;
    return oc_cache_visit(desc, count_entry, &count) == OC_OK ? count : -1;
}

static const char two_kernels[] =
    "kernel void a(global int *p) { *p = 1; } kernel void step(global int *p) { *p = 2; }";

static void create_kernel(const oc_kernel_info *kernel, void *env) {
    CHECK(oc_kernel_create(env, &(oc_kernel_desc){ .source = two_kernels, .name = kernel->name }) != NULL);
}

static void check_calls(void) {
    const oc_env_desc own = { .cache_dir = "own cache" };
    const oc_env_desc off = { .cache_dir = "own cache", .no_disk_cache = true };
    char start[4];
    CHECK(oc_cache_folder(&own, start, sizeof start) == strlen("own cache") && strcmp(start, "own") == 0);
    CHECK(oc_cache_folder(&off, start, sizeof start) == 0 && start[0] == '\0');

    oc_env *env = oc_env_create(&own);
    CHECK(oc_program_build(env, &(oc_kernel_desc){ .source = two_kernels }, create_kernel, env) == OC_OK);
    CHECK(oc_env_cache_stats(env).builds == 1 && oc_env_cache_stats(env).memory_hits == 2);
    CHECK(oc_program_build(env, NULL, NULL, NULL) == OC_ERROR_INVALID);
    CHECK(oc_program_build(NULL, &(oc_kernel_desc){ .source = two_kernels }, NULL, NULL) == OC_ERROR_NULL_HANDLE);
    oc_env_destroy(env);

    CHECK(oc_cache_visit(&own, NULL, NULL) == OC_ERROR_INVALID);
    CHECK(count_entries(&off) == 0 && oc_cache_clear(&off) == OC_OK && count_entries(&own) == 1);
    CHECK(oc_cache_clear(&own) == OC_OK && count_entries(&own) == 0);
}

static void run_kernel(const char *path, const char *options) {
    oc_env *env = oc_env_create(NULL);
    oc_buffer *buffer = oc_buffer_create(env, &(oc_buffer_desc){ .type = OC_INT, .count = 1 });
    oc_kernel *fill = oc_kernel_create(env, &(oc_kernel_desc){ .path = path, .name = "fill", .options = options });
    oc_launch(fill, oc_range1(1), buffer);
    int value = 0;
    CHECK(oc_read(buffer, &value) == OC_OK);
    oc_cache_stats stats = oc_env_cache_stats(env);
    printf("value %d, disk hits %zu, builds %zu\n", value, stats.disk_hits, stats.builds);
    oc_env_destroy(env);
}

int main(int argc, char **argv) {
    if (argc == 3)
        run_kernel(argv[1], argv[2]);
    else
        check_calls();
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
