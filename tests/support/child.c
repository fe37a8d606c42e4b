/* A small user of Ocius, for the tests that need whole processes. It exits with 0 if all went well. */
#include <ocius/ocius.h>

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <threads.h>
#include <unistd.h>

static const char *scenario = "";
/* Kept here, so that a leak checker does not count it against the scenarios that exit without destroying it. */
static oc_env *volatile env;

static bool is_cache_entry(int file) {
    char link[64];
    char path[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    return readlink(link, path, sizeof path - 1) > 0 && strstr(path, ".ocb");
}

/* Stands in for the C library's, to stop a cache entry half-way. */
ssize_t write(int file, const void *bytes, size_t length) {
    bool killed = strcmp(scenario, "killed-while-writing") == 0;
    if ((!killed && strcmp(scenario, "disk-full") != 0) || !is_cache_entry(file))
        return syscall(SYS_write, file, bytes, length);
    syscall(SYS_write, file, bytes, length / 2);
    if (killed) raise(SIGKILL);
    errno = ENOSPC;
    return -1;
}

static bool has_loaded(const char *library) {
    char line[1024];
    bool found = false;
    FILE *maps = fopen("/proc/self/maps", "r");
    while (maps && fgets(line, sizeof line, maps)) found |= strstr(line, library) != NULL;
    if (maps) fclose(maps);
    return found;
}

int main(int argc, char *argv[]) {
    if (argc > 1) scenario = argv[1];
    env = oc_env_create(NULL);
    if (strcmp(scenario, "no-device") == 0)
        return env || oc_last_status() != OC_ERROR_NO_DEVICE || !strstr(oc_last_error(), "pocl-opencl-icd");

    oc_buffer *out = oc_buffer_create(env, &(oc_buffer_desc){ .type = OC_INT, .count = 1 });
    oc_kernel *kernel =
        oc_kernel_create(env, &(oc_kernel_desc){ .source = "kernel void k(global int *out) { *out = 42; }" });
    oc_launch(kernel, oc_range1(1), out);
    if (strcmp(scenario, "exit-while-running") == 0) {
        /* Long enough for a driver's thread to be deep in a compile. */
        thrd_sleep(&(struct timespec){ .tv_nsec = 20000000 }, NULL);
        return !kernel;
    }

    int result = 0;
    if (oc_read(out, &result) != OC_OK || result != 42) return 1;
    if (strcmp(scenario, "exit-without-cleanup") == 0) return 0;
    if (strcmp(scenario, "cached") == 0 && oc_env_cache_stats(env).builds != 0) return 1;
    if (strcmp(scenario, "no-graphics") == 0 &&
        (has_loaded("/libGL") || has_loaded("/libEGL") || has_loaded("/libvulkan")))
        return 1;
    oc_env_destroy(env);
    return 0;
}
