/* What the algorithms' benchmarks share. */
#ifndef OCIUS_BENCH_ALGO_H
#define OCIUS_BENCH_ALGO_H

#include "bench.h"
#include "peers/peer.h"

#include <ocius/algo.h>

/* One environment for them all, so that each kernel is built once. */
oc_env *algo_env(void);
bool algo_on_gpu(void);
/* How long the device takes to move that many bytes, at the rate of a large copy. */
double floor_for(double bytes);
oc_buffer *algo_buffer(oc_type type, size_t count, const void *data);
void must(oc_future future);

/* Ocius's side of a timed algorithm. `input` is a buffer of any scalar. */
typedef struct timed_job {
    timed algorithm;
    oc_buffer *input;
    oc_buffer *output;
    oc_buffer *values;
    oc_buffer *count;
} timed_job;
timed_job timed_job_open(timed algorithm, oc_buffer *input);
void timed_job_close(timed_job *job);
contestant timed_contestant(timed_job *job);
/* What it must read and write, with half of the elements kept by copy_if. */
double timed_bytes(const timed_job *job);
const char *timed_name(timed algorithm);

#endif
