/*
 * The host's time for one launch, against clSetKernelArg for each argument and an enqueue that returns an event. Both
 * sides use one queue, in alternating bursts, and each pays for its wait and for releasing its events.
 */
#include "bench.h"
#include "raw.h"
#include "support/clock.h"

enum {
    BURST = 2048,
    ROUNDS = 101
};

static const char source[] = "kernel void k(global const float *in, global float *out, float scale, uint offset) {\n"
                             "    out[get_global_id(0)] = in[get_global_id(0)] * scale + offset;\n"
                             "}";

typedef struct setup {
    size_t n;
    oc_env *env;
    oc_kernel *kernel;
    cl_kernel raw_kernel;
    oc_buffer *buffers[2];
    /* 1 if every argument changes on every launch, so that Ocius can skip none; 0 if only the float does. */
    unsigned changing;
} setup;

static double time_ocius(const setup *with) {
    double start = clock_ms();
    for (unsigned i = 0; i < BURST; i++) {
        unsigned turn = i & with->changing;
        oc_launch(with->kernel, oc_range1(with->n), with->buffers[turn], with->buffers[!turn], 1.0 / (i + 1), turn);
    }
    require(oc_finish(with->env) == OC_OK, "a launch failed");
    return (clock_ms() - start) / BURST;
}

static double time_raw(const setup *with) {
    cl_command_queue queue = oc_native_queue(with->env);
    const cl_mem buffers[] = { oc_native_buffer(with->buffers[0]), oc_native_buffer(with->buffers[1]) };
    cl_int code = CL_SUCCESS;
    double start = clock_ms();
    for (unsigned i = 0; i < BURST; i++) {
        cl_uint turn = i & with->changing;
        cl_event event = NULL;
        code |= clSetKernelArg(with->raw_kernel, 0, sizeof(cl_mem), &buffers[turn]);
        code |= clSetKernelArg(with->raw_kernel, 1, sizeof(cl_mem), &buffers[!turn]);
        code |= clSetKernelArg(with->raw_kernel, 2, sizeof(float), &(float){ (float)(1.0 / (i + 1)) });
        code |= clSetKernelArg(with->raw_kernel, 3, sizeof turn, &turn);
        code |= clEnqueueNDRangeKernel(queue, with->raw_kernel, 1, NULL, &with->n, NULL, 0, NULL, &event);
        code |= clReleaseEvent(event);
    }
    require((code | clFinish(queue)) == CL_SUCCESS, "the peer's launch failed");
    return (clock_ms() - start) / BURST;
}

static void compare(const setup *with) {
    double ours[ROUNDS];
    double theirs[ROUNDS];
    double differences[ROUNDS];
    time_ocius(with);
    time_raw(with);
    for (size_t i = 0; i < ROUNDS; i++) {
        if (i % 2) theirs[i] = time_raw(with);
        ours[i] = time_ocius(with);
        if (i % 2 == 0) theirs[i] = time_raw(with);
        differences[i] = ours[i] - theirs[i];
    }
    allocations_start();
    time_ocius(with);
    size_t allocations = allocations_stop();
    report_add(&(row){
        "launch", with->changing ? "all-new" : "one-new", oc_env_device(with->env)->name, with->n, median(ours, ROUNDS),
        "raw", median(theirs, ROUNDS),
        .extras = { { "overhead_us", median(differences, ROUNDS) * 1e3 }, { "allocations", (double)allocations } } });
}

void bench_launch(size_t n) {
    setup with = { .n = n ? n : 64, .env = oc_env_create(NULL) };
    with.kernel = oc_kernel_create(with.env, &(oc_kernel_desc){ .source = source });
    allocations_start();
    for (size_t i = 0; i < LENGTH(with.buffers); i++)
        with.buffers[i] = oc_buffer_create(with.env, &(oc_buffer_desc){ .type = OC_FLOAT, .count = with.n });
    size_t seen = allocations_stop();
    require(with.kernel && with.buffers[0] && with.buffers[1], "cannot set the launches up");
    require(seen > 0, "the counter misses Ocius's allocations");
    with.raw_kernel = clCreateKernel(oc_native_program(with.kernel), "k", NULL);
    with.changing = 1;
    compare(&with);
    with.changing = 0;
    compare(&with);
    clReleaseKernel(with.raw_kernel);
    oc_env_destroy(with.env);
}
