#include "algo.h"

#include <math.h>

static oc_env *env;

oc_env *algo_env(void) {
    if (!env) env = oc_env_create(NULL);
    require(env, "there is no device");
    return env;
}

void algo_env_close(void) {
    oc_env_destroy(env);
}

bool algo_on_gpu(void) {
    return oc_env_device(algo_env())->type != OC_DEVICE_CPU;
}

oc_buffer *algo_buffer(oc_type type, size_t count, const void *data) {
    oc_buffer *buffer = oc_buffer_create(algo_env(), &(oc_buffer_desc){ .type = type, .count = count, .data = data });
    require(buffer, "a buffer does not fit");
    return buffer;
}

void must(oc_future future) {
    require(oc_wait(future) == OC_OK, "an algorithm failed");
}

typedef struct copier {
    oc_kernel *kernel;
    oc_buffer *from;
    oc_buffer *to;
} copier;

static void copy_by_kernel(void *state) {
    const copier *with = state;
    must(oc_launch(with->kernel, oc_range1(oc_buffer_count(with->to)), with->from, with->to));
}

static void copy_by_algorithm(void *state) {
    const copier *with = state;
    must(oc_convert(with->from, with->to));
}

double floor_for(double bytes) {
    static const char source[] = "kernel void copy(global const uint4 *from, global uint4 *to) {\n"
                                 "    to[get_global_id(0)] = from[get_global_id(0)];\n"
                                 "}";
    static double ms_per_byte;
    if (ms_per_byte == 0) {
        size_t count = (size_t)1 << (algo_on_gpu() ? 26 : 23);
        while (count * 64 > oc_env_device(env)->memory) count /= 2;
        copier with = { oc_kernel_create(env, &(oc_kernel_desc){ .source = source }),
                        algo_buffer(OC_UINT4, count, NULL), algo_buffer(OC_UINT4, count, NULL) };
        must(oc_random_uniform(with.from, 1, 0, UINT32_MAX));
        contestant sides[] = { { copy_by_kernel, .state = &with }, { copy_by_algorithm, .state = &with } };
        time_in_turns(sides, LENGTH(sides));
        ms_per_byte = fmin(sides[0].ms, sides[1].ms) / (2.0 * (double)oc_buffer_bytes(with.to));
        oc_buffer_destroy(with.from);
        oc_buffer_destroy(with.to);
    }
    return bytes * ms_per_byte;
}

timed_job timed_job_open(timed algorithm, oc_buffer *input) {
    size_t n = oc_buffer_count(input);
    return (timed_job){ algorithm, input, algo_buffer(oc_buffer_type(input), n, NULL),
                        algo_buffer(OC_UINT, algorithm == SORT_BY_KEY ? n : 1, NULL), algo_buffer(OC_UINT, 1, NULL) };
}

void timed_job_close(timed_job *job) {
    oc_buffer_destroy(job->output);
    oc_buffer_destroy(job->values);
    oc_buffer_destroy(job->count);
    oc_env_trim(env);
}

static void prepare(void *state) {
    const timed_job *job = state;
    if (job->algorithm == SORT_BY_KEY) must(oc_iota(job->values, 0, 1));
    if (job->algorithm >= SORT) must(oc_copy(job->output, 0, job->input, 0, oc_buffer_count(job->input)));
}

static void run(void *state) {
    const timed_job *job = state;
    const char *is_odd = oc_buffer_type(job->input) == OC_FLOAT ? "as_uint(x) & 256" : "x & 1";
    switch (job->algorithm) {
    case MAP: must(oc_transform(job->input, "3 * x + 1", job->output)); break;
    case REDUCE: must(oc_reduce(job->input, OC_SUM, job->output)); break;
    case SCAN: must(oc_exclusive_scan(0, job->input, OC_SUM, job->output)); break;
    case COPY_IF: must(oc_copy_if(job->input, is_odd, job->output, job->count)); break;
    case SORT: must(oc_sort(job->output, NULL)); break;
    default: must(oc_sort_by_key(job->output, job->values, NULL));
    }
}

contestant timed_contestant(timed_job *job) {
    return (contestant){ run, .state = job, .prepare = prepare };
}

double timed_bytes(const timed_job *job) {
    static const double times[] = {
        [MAP] = 2, [REDUCE] = 1, [SCAN] = 2, [COPY_IF] = 1.5, [SORT] = 2, [SORT_BY_KEY] = 2
    };
    return times[job->algorithm] * (double)(oc_buffer_bytes(job->input) + oc_buffer_bytes(job->values));
}

const char *timed_name(timed algorithm) {
    static const char *const names[] = { "map", "reduce", "scan", "copy_if", "sort", "sort_by_key" };
    return names[algorithm];
}
