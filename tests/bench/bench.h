#ifndef OCIUS_BENCH_H
#define OCIUS_BENCH_H

#include <ocius/ocius.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* One measurement beside one peer. Zero and NULL mean "not measured". */
typedef struct row {
    const char *name;
    const char *variant;
    const char *device;
    size_t n;
    double ms;
    const char *peer;
    double peer_ms;
    double floor_ms;
    struct {
        const char *name;
        double value;
    } extras[3];
} row;

void report_add(const row *measured);
void report_print(bool json);

enum {
    MOST_CONTESTANTS = 8
};

typedef struct contestant {
    void (*run)(void *state);
    void (*finish)(void *state); /* After each burst of runs, and timed with it; or NULL. */
    void *state;
    double ms;
    void (*prepare)(void *state); /* Before each run, and not timed; or NULL. */
} contestant;

/* Sets each one's median time for a run. They take turns, so that a noisy machine slows them alike. */
void time_in_turns(contestant *sides, size_t count);

/* Sorts the samples. */
double median(double *samples, size_t count);
_Noreturn void give_up(const char *message);
#define require(holds, message) ((holds) ? (void)0 : give_up(message))

/* `n` is 0 for the benchmark's own sizes. */
void bench_handoff(size_t n);
void bench_objects(size_t n);
void bench_launch(size_t n);
void bench_ranges(size_t n);
void bench_transfer(size_t n);
void bench_futures(size_t n);
void bench_startup(size_t n);
void bench_map(size_t n);
void bench_reduce(size_t n);
void bench_scan(size_t n);
void bench_copy_if(size_t n);
void bench_sort(size_t n);
void bench_sort_by_key(size_t n);
void bench_inputs(size_t n);
void bench_others(size_t n);
void bench_particles_step(size_t n);
void bench_particles_splat(size_t n);
void bench_particles_sort(size_t n);
void bench_particles_others(size_t n);
void bench_terrain_noise(size_t n);
void bench_terrain_erode(size_t n);
void bench_terrain_brush(size_t n);
void bench_terrain_queries(size_t n);
void bench_multi(size_t n);
void algo_env_close(void);
/* One sample of bench_startup, in a process of its own: prints the milliseconds. */
void bench_startup_sample(const char *side, size_t n);

/* Counts the calls that Ocius's own code makes to the allocator on this thread, between the two. */
void allocations_start(void);
size_t allocations_stop(void);

#endif
