/*
 * The six on other inputs. The peer "uint32" is Ocius on random uint32, scaled to the bytes that the variant moves: a
 * sort moves its rows once for each byte of the key. Sorts also give their scratch as a share of their data, and the
 * bytes that a second call took from the driver.
 */
#include "algo.h"

typedef struct variant {
    const char *name;
    oc_type type;
    size_t more; /* Elements, beside the power of two. */
    size_t skipped;
    const char *shape; /* Of the random x. */
} variant;

static const variant variants[] = {
    { "float", OC_FLOAT, 0, 0, "x" },
    { "uint64", OC_ULONG, 0, 0, "x" },
    { "odd size", OC_UINT, 12345, 0, "x" },
    { "slice at 1", OC_UINT, 0, 1, "x" },
    { "sorted", OC_UINT, 0, 0, "i" },
    { "all equal", OC_UINT, 0, 0, "12345" },
    { "16 values", OC_UINT, 0, 0, "x % 16 * 0x11111111" },
    { "few bits set", OC_UINT, 0, 0, "x & oc_philox(2, i).x & oc_philox(2, i).y" },
};

static void randomise(oc_buffer *buffer) {
    oc_type type = oc_buffer_type(buffer);
    must(type == OC_FLOAT ? oc_random_normal(buffer, 1, 0, 1)
                          : oc_random_uniform(buffer, 1, 0, type == OC_UINT ? UINT32_MAX : UINT64_MAX));
}

static double bytes_moved(const timed_job *job) {
    size_t key = oc_type_size(oc_buffer_type(job->input));
    return timed_bytes(job) * (job->algorithm >= SORT ? (double)key : 1);
}

static void add_memory(row *measured, contestant side, const timed_job *job) {
    bool is_sorted = false;
    must(oc_is_sorted(job->output, &is_sorted, NULL));
    require(is_sorted, "a sort's output is not sorted");
    oc_env_trim(algo_env());
    side.run(side.state);
    oc_memory_usage first = oc_env_memory(algo_env());
    side.run(side.state);
    oc_memory_usage second = oc_env_memory(algo_env());
    measured->extras[0].name = "scratch";
    measured->extras[0].value = (double)first.pooled / (timed_bytes(job) / 2);
    measured->extras[1].name = "bytes_again";
    measured->extras[1].value = (double)(second.used + second.pooled) - (double)(first.used + first.pooled);
}

static void time_variant(timed_job *usual, const variant *kind) {
    size_t n = oc_buffer_count(usual->input) + kind->more;
    oc_buffer *whole = algo_buffer(kind->type, n + kind->skipped, NULL);
    oc_buffer *input = oc_buffer_slice(whole, kind->skipped, n);
    randomise(input);
    must(oc_transform(input, kind->shape, input));
    timed_job job = timed_job_open(usual->algorithm, input);
    oc_buffer *outputs = algo_buffer(kind->type, n + kind->skipped, NULL);
    oc_buffer_destroy(job.output);
    job.output = oc_buffer_slice(outputs, kind->skipped, n);

    contestant sides[] = { timed_contestant(&job), timed_contestant(usual) };
    time_in_turns(sides, LENGTH(sides));
    double moved = bytes_moved(&job);
    uint32_t kept = 0;
    require(oc_read(job.count, &kept) == OC_OK, "a read failed");
    if (job.algorithm == COPY_IF) moved = (double)(n + kept) * (double)oc_type_size(kind->type);
    row measured = { timed_name(job.algorithm),
                     kind->name,
                     oc_env_device(algo_env())->name,
                     n,
                     sides[0].ms,
                     "uint32",
                     sides[1].ms * moved / bytes_moved(usual),
                     .floor_ms = floor_for(job.algorithm == COPY_IF ? moved : timed_bytes(&job)) };
    if (job.algorithm >= SORT) add_memory(&measured, sides[0], &job);
    report_add(&measured);
    timed_job_close(&job);
    oc_buffer *own[] = { outputs, input, whole };
    for (size_t i = 0; i < LENGTH(own); i++) oc_buffer_destroy(own[i]);
}

void bench_inputs(size_t n) {
    oc_buffer *input = algo_buffer(OC_UINT, n ? n : (size_t)1 << (algo_on_gpu() ? 26 : 24), NULL);
    randomise(input);
    for (int algorithm = 0; algorithm < TIMED_COUNT; algorithm++) {
        timed_job usual = timed_job_open((timed)algorithm, input);
        for (size_t i = 0; i < LENGTH(variants); i++) time_variant(&usual, &variants[i]);
        timed_job_close(&usual);
    }
    oc_buffer_destroy(input);
}
