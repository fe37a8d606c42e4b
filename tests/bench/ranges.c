/*
 * A light kernel over a prime number of items, beside the nearest multiple of 1024; and on a slice that starts at
 * element 1, beside a whole buffer. The peer "raw" leaves the prime range to the driver.
 */
#include "bench.h"

#include <CL/cl.h>

#include <stdlib.h>

static const char source[] = "kernel void k(global const float *in, global float *out, float scale) {\n"
                             "    size_t i = get_global_id(0);\n"
                             "    out[i] = in[i] * scale + 1;\n"
                             "}";

typedef struct job {
    oc_env *env;
    oc_kernel *kernel;
    cl_kernel raw_kernel;
    oc_buffer *in;
    oc_buffer *out;
    size_t n;
} job;

static void launch(void *state) {
    const job *with = state;
    oc_launch(with->kernel, oc_range1(with->n), with->in, with->out, 2);
}

static void launch_raw(void *state) {
    const job *with = state;
    clEnqueueNDRangeKernel(oc_native_queue(with->env), with->raw_kernel, 1, NULL, &with->n, NULL, 0, NULL, NULL);
}

static void finish(void *state) {
    require(oc_finish(((job *)state)->env) == OC_OK, "a launch failed");
}

static size_t prime_from(size_t n) {
    for (size_t divisor = 2; divisor * divisor <= n; divisor++) {
        if (n % divisor) continue;
        n++;
        divisor = 1;
    }
    return n;
}

static void verify(job *prime) {
    oc_fill(prime->out, 0, prime->n + 1, NULL);
    launch(prime);
    float last[2] = { 0 };
    require(oc_read_range(prime->out, prime->n - 1, 2, last) == OC_OK && last[0] == 7 && last[1] == 0,
            "the prime range did not end where it should");
}

static void compare(job round) {
    job prime = round;
    prime.n = prime_from(round.n);
    const oc_buffer_desc desc = { .type = OC_FLOAT, .count = prime.n + 1 };
    round.in = prime.in = oc_buffer_create(round.env, &desc);
    round.out = prime.out = oc_buffer_create(round.env, &desc);
    oc_fill(round.in, 0, desc.count, &(float){ 3 });
    job sliced = round;
    sliced.in = oc_buffer_slice(round.in, 1, round.n);
    sliced.out = oc_buffer_slice(round.out, 1, round.n);
    clSetKernelArg(prime.raw_kernel, 0, sizeof(cl_mem), &(cl_mem){ oc_native_buffer(prime.in) });
    clSetKernelArg(prime.raw_kernel, 1, sizeof(cl_mem), &(cl_mem){ oc_native_buffer(prime.out) });
    clSetKernelArg(prime.raw_kernel, 2, sizeof(float), &(float){ 2 });

    contestant sides[] = { { launch, finish, &prime, 0, NULL },
                           { launch, finish, &round, 0, NULL },
                           { launch_raw, finish, &prime, 0, NULL },
                           { launch, finish, &sliced, 0, NULL } };
    time_in_turns(sides, LENGTH(sides));
    verify(&prime);
    const char *device = oc_env_device(round.env)->name;
    report_add(&(row){ "ranges", "prime", device, prime.n, sides[0].ms, "round", .peer_ms = sides[1].ms });
    report_add(&(row){ "ranges", "prime", device, prime.n, sides[0].ms, "raw", .peer_ms = sides[2].ms });
    report_add(&(row){ "ranges", "slice", device, round.n, sides[3].ms, "round", .peer_ms = sides[1].ms });
    oc_buffer *made[] = { sliced.in, sliced.out, round.in, round.out };
    for (size_t i = 0; i < LENGTH(made); i++) oc_buffer_destroy(made[i]);
}

void bench_ranges(size_t n) {
    job round = { .env = oc_env_create(NULL) };
    round.kernel = oc_kernel_create(round.env, &(oc_kernel_desc){ .source = source });
    require(round.kernel, "cannot build the kernel");
    round.raw_kernel = clCreateKernel(oc_native_program(round.kernel), "k", NULL);
    const size_t sizes[] = { n ? (n + 1023) / 1024 * 1024 : 1 << 13, 1 << 16, 1 << 20, 1 << 24 };
    for (size_t i = 0; i < (n ? 1 : LENGTH(sizes)); i++) {
        round.n = sizes[i];
        compare(round);
    }
    clReleaseKernel(round.raw_kernel);
    oc_env_destroy(round.env);
}
