/*
 * The time from source text to the first result, in a new process whose context exists already. The drivers' own caches
 * are off, and PoCL gets an empty folder each time, since it finds its old files even then.
 */
#include "bench.h"
#include "raw.h"
#include "support/clock.h"
#include "support/files.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SAMPLES = 5
};

static const char source[] = "kernel void k(global float *out) {\n"
                             "    float x = get_global_id(0);\n"
                             "    out[get_global_id(0)] = sin(x) * exp(-x / get_global_size(0)) + 1;\n"
                             "}";

static void run_raw(oc_env *env, oc_buffer *out, float *result) {
    size_t n = oc_buffer_count(out);
    cl_mem memory = oc_native_buffer(out);
    raw peer = raw_open(oc_native_context(env), oc_native_device(env), source);
    clSetKernelArg(peer.kernel, 0, sizeof(cl_mem), &memory);
    clEnqueueNDRangeKernel(peer.queue, peer.kernel, 1, NULL, &n, NULL, 0, NULL, NULL);
    clEnqueueReadBuffer(peer.queue, memory, CL_TRUE, 0, oc_buffer_bytes(out), result, 0, NULL, NULL);
}

void bench_startup_sample(const char *side, size_t n) {
    oc_env *env = oc_env_create(NULL);
    oc_buffer *out = oc_buffer_create(env, &(oc_buffer_desc){ .type = OC_FLOAT, .count = n });
    float *result = calloc(n + 1, sizeof(float));
    require(out && result && oc_finish(env) == OC_OK, "cannot set the sample up");
    double start = clock_ms();
    if (strcmp(side, "raw") == 0) {
        run_raw(env, out, result);
    } else {
        oc_launch(oc_kernel_create(env, &(oc_kernel_desc){ .source = source }), oc_range1(n), out);
        oc_read(out, result);
    }
    printf("%f %s", clock_ms() - start, oc_env_device(env)->name);
    require(result[0] == 1, "the result is wrong");
    require(oc_env_cache_stats(env).disk_hits == (strcmp(side, "cached") == 0), "the cache was not as intended");
    free(result);
    oc_env_destroy(env);
}

static void point_at_new_folder(const char *variable, const char *parent) {
    char path[64];
    snprintf(path, sizeof path, "%s/XXXXXX", parent);
    require(mkdtemp(path) != NULL, "cannot make a folder");
    setenv(variable, path, 1);
}

static double sample(const char *folder, const char *device, char *side, size_t n) {
    point_at_new_folder("POCL_CACHE_DIR", folder);
    char count[32];
    snprintf(count, sizeof count, "%zu", n);
    int ends[2];
    require(pipe(ends) == 0, "cannot make a pipe");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    pid_t child = 0;
    int status = posix_spawn(&child, "/proc/self/exe", &actions, NULL,
                             (char *[]){ "ocius-bench", "--n", count, "--startup-sample", side, NULL }, environ);
    if (status == 0) waitpid(child, &status, 0);
    char printed[512] = "";
    require(status == 0 && read(ends[0], printed, sizeof printed - 1) > 0, "a start-up sample failed");
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    close(ends[1]);
    require(strstr(printed, device), "a start-up sample ran on another device");
    return strtod(printed, NULL);
}

void bench_startup(size_t n) {
    if (!n) n = 1 << 16;
    /* Made first, so that this process's driver does not pick up the settings below. */
    oc_env *env = oc_env_create(NULL);
    char folder[] = "/tmp/ocius-bench-XXXXXX";
    require(env && mkdtemp(folder), "cannot start");
    const char *device = oc_env_device(env)->name;
    setenv("POCL_KERNEL_CACHE", "0", 1);
    setenv("CUDA_CACHE_DISABLE", "1", 1);
    double cold[SAMPLES];
    double cached[SAMPLES];
    double by_hand[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        point_at_new_folder("OCIUS_CACHE_DIR", folder);
        cold[i] = sample(folder, device, "cold", n);
        cached[i] = sample(folder, device, "cached", n);
        by_hand[i] = sample(folder, device, "raw", n);
    }
    remove_tree(folder);
    report_add(
        &(row){ "startup", "cached", device, n, median(cached, SAMPLES), "cold", .peer_ms = median(cold, SAMPLES) });
    report_add(
        &(row){ "startup", "cached", device, n, median(cached, SAMPLES), "raw", .peer_ms = median(by_hand, SAMPLES) });
    oc_env_destroy(env);
}
