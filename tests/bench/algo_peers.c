/* Six algorithms on random uint32, beside Boost.Compute and CUB. Each time includes the wait, and each output is
 * checked. */
#include "algo.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const peer_names[] = { "boost", "cub" };

static uint64_t mix(uint64_t x) {
    x = (x ^ x >> 31) * 0x9E3779B97F4A7C15U;
    x = (x ^ x >> 29) * 0xBF58476D1CE4E5B9U;
    return x ^ x >> 32;
}

static bool is_sorted_input(const peer_task *task, const uint32_t *keys, const uint32_t *values) {
    bool has_values = task->algorithm == SORT_BY_KEY;
    uint64_t difference = 0;
    uint64_t last = 0;
    for (size_t i = 0; i < task->n; i++) {
        uint64_t pair = (uint64_t)keys[i] << 32 | (has_values ? values[i] : 0);
        if (pair < last) return false;
        last = pair;
        difference += mix(pair) - mix((uint64_t)task->input[i] << 32 | (has_values ? i : 0));
    }
    return difference == 0;
}

static bool is_right(const peer_task *task, const uint32_t *output, const uint32_t *values, size_t count) {
    if (task->algorithm >= SORT) return is_sorted_input(task, output, values);
    bool right = true;
    uint32_t sum = 0;
    size_t odd = 0;
    for (size_t i = 0; i < task->n; i++) {
        uint32_t x = task->input[i];
        if (task->algorithm == MAP) right &= output[i] == 3 * x + 1;
        if (task->algorithm == SCAN) right &= output[i] == sum;
        if (task->algorithm == COPY_IF) right &= (x % 2 == 0) | (output[odd] == x);
        odd += x % 2;
        sum += x;
    }
    return right && (task->algorithm != REDUCE || output[0] == sum) && (task->algorithm != COPY_IF || count == odd);
}

static const peer *load_peer(const char *name) {
    char folder[PATH_MAX] = "";
    char path[PATH_MAX + 32];
    require(readlink("/proc/self/exe", folder, sizeof folder - 1) > 0, "cannot find this program");
    snprintf(path, sizeof path, "%.*s/ocius-peer-%s.so", (int)(strrchr(folder, '/') - folder), folder, name);
    void *module = dlopen(path, RTLD_NOW);
    return module ? dlsym(module, "ocius_peer") : NULL;
}

static void check_own(const peer_task *task, const timed_job *job, uint32_t *output, uint32_t *values) {
    uint32_t count = 0;
    require(!oc_read(job->output, output) && !oc_read(job->values, values) && !oc_read(job->count, &count),
            "a read failed");
    require(is_right(task, output, values, count), "Ocius's output is wrong");
}

static void race(const peer_task *task, uint32_t *output, uint32_t *values) {
    oc_buffer *input = algo_buffer(OC_UINT, task->n, task->input);
    timed_job job = timed_job_open(task->algorithm, input);
    contestant sides[1 + LENGTH(peer_names)] = { timed_contestant(&job) };
    const peer *peers[LENGTH(sides)] = { NULL };
    const char *names[LENGTH(sides)] = { NULL };
    size_t count = 1;
    for (size_t i = 0; i < LENGTH(peer_names); i++) {
        peers[count] = load_peer(names[count] = peer_names[i]);
        void *state = peers[count] ? peers[count]->open(task) : NULL;
        if (state) sides[count] = (contestant){ peers[count]->run, .state = state, .prepare = peers[count]->prepare };
        count += state != NULL;
    }
    time_in_turns(sides, count);
    check_own(task, &job, output, values);

    row measured = { timed_name(task->algorithm),
                     "uint32",
                     task->device,
                     task->n,
                     sides[0].ms,
                     "floor",
                     .floor_ms = floor_for(timed_bytes(&job)) };
    measured.peer_ms = measured.floor_ms;
    if (count == 1) report_add(&measured);
    for (size_t i = 1; i < count; i++) {
        require(is_right(task, output, values, peers[i]->read(sides[i].state, output, values)),
                "a peer's output is wrong");
        peers[i]->close(sides[i].state);
        measured.peer = names[i];
        measured.peer_ms = sides[i].ms;
        report_add(&measured);
    }
    timed_job_close(&job);
    oc_buffer_destroy(input);
}

static void race_at(timed algorithm, size_t n) {
    uint32_t *memory = calloc(4 * n, sizeof *memory);
    require(memory, "the host is out of memory");
    for (size_t i = 0; i < n; i++) {
        memory[i] = (uint32_t)mix(i + 1);
        memory[n + i] = (uint32_t)i;
    }
    race(&(peer_task){ algorithm, n, memory, memory + n, oc_native_queue(algo_env()), oc_env_device(algo_env())->name },
         memory + 2 * n, memory + 3 * n);
    free(memory);
}

static void race_sizes(timed algorithm, size_t n) {
    static const unsigned powers[] = { 10, 12, 14, 16, 18, 20, 24, 26, 28 };
    if (n) race_at(algorithm, n);
    for (size_t i = 0; i < LENGTH(powers) && !n; i++) {
        size_t size = (size_t)1 << powers[i];
        if (powers[i] <= 24 || (algo_on_gpu() && size * 128 < oc_env_device(algo_env())->memory))
            race_at(algorithm, size);
    }
}

#define BENCHMARK(name, algorithm)                                                                                     \
    void bench_##name(size_t n) {                                                                                      \
        race_sizes(algorithm, n);                                                                                      \
    }
BENCHMARK(map, MAP)
BENCHMARK(reduce, REDUCE)
BENCHMARK(scan, SCAN)
BENCHMARK(copy_if, COPY_IF)
BENCHMARK(sort, SORT)
BENCHMARK(sort_by_key, SORT_BY_KEY)
