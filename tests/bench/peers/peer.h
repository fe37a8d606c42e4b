/* A library that runs the six timed algorithms on uint32. Each is a module that ocius-bench loads if it was built. */
#ifndef OCIUS_BENCH_PEER_H
#define OCIUS_BENCH_PEER_H

#include <stddef.h>
#include <stdint.h>

typedef enum timed {
    MAP, /* 3 * x + 1 */
    REDUCE,
    SCAN,    /* Exclusive. */
    COPY_IF, /* The odd ones. */
    SORT,
    SORT_BY_KEY, /* The values count from 0. */
    TIMED_COUNT
} timed;

typedef struct peer_task {
    timed algorithm;
    size_t n;
    const uint32_t *input;
    const uint32_t *indices;
    void *queue; /* A cl_command_queue. */
    const char *device;
} peer_task;

typedef struct peer {
    /* NULL if it cannot run on that device. */
    void *(*open)(const peer_task *task);
    /* Both wait for the device. The first puts back what a sort has changed. */
    void (*prepare)(void *state);
    void (*run)(void *state);
    /* Returns how many elements it has given. */
    size_t (*read)(void *state, uint32_t *output, uint32_t *values);
    void (*close)(void *state);
} peer;

#endif
