/*
 * n bytes between the host and a buffer. The peer is a plain blocking OpenCL call on ordinary memory, and the floor is
 * the same call on pinned memory.
 */
#include "bench.h"

#include <CL/cl.h>

#include <stdlib.h>
#include <string.h>

typedef struct move {
    oc_env *env;
    oc_buffer *buffer;
    unsigned char *host;
    bool reads;
} move;

static void by_ocius(void *state) {
    const move *job = state;
    require((job->reads ? oc_read(job->buffer, job->host) : oc_write(job->buffer, job->host)) == OC_OK, "it failed");
}

static void by_future(void *state) {
    const move *job = state;
    size_t count = oc_buffer_count(job->buffer);
    require(oc_wait(job->reads ? oc_read_async(job->buffer, 0, count, job->host)
                               : oc_write_async(job->buffer, 0, count, job->host)) == OC_OK,
            "it failed");
}

static void by_hand(void *state) {
    const move *job = state;
    cl_command_queue queue = oc_native_queue(job->env);
    cl_mem memory = oc_native_buffer(job->buffer);
    size_t bytes = oc_buffer_bytes(job->buffer);
    cl_int code = job->reads ? clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, bytes, job->host, 0, NULL, NULL)
                             : clEnqueueWriteBuffer(queue, memory, CL_TRUE, 0, bytes, job->host, 0, NULL, NULL);
    /* A blocking write may return while the data is still on its way. */
    require((code | clFinish(queue)) == CL_SUCCESS, "the peer's transfer failed");
}

static void compare(move ordinary, move pinned) {
    size_t bytes = oc_buffer_bytes(ordinary.buffer);
    contestant sides[] = { { by_ocius, .state = &ordinary },
                           { by_future, .state = &ordinary },
                           { by_ocius, .state = &pinned },
                           { by_hand, .state = &ordinary },
                           { by_hand, .state = &pinned } };
    time_in_turns(sides, LENGTH(sides));
    static const char *const variants[2][3] = { { "write", "write-async", "write-pinned" },
                                                { "read", "read-async", "read-pinned" } };
    for (size_t i = 0; i < LENGTH(variants[0]); i++)
        report_add(&(row){ "transfer",
                           variants[ordinary.reads][i],
                           oc_env_device(ordinary.env)->name,
                           bytes,
                           sides[i].ms,
                           "plain",
                           sides[3].ms,
                           sides[4].ms,
                           { { "gb_per_s", (double)bytes / sides[i].ms * 1e-6 },
                             { "peer_gb_per_s", (double)bytes / sides[3].ms * 1e-6 } } });
}

void bench_transfer(size_t n) {
    size_t bytes = n ? n : 256 << 20;
    oc_env *env = oc_env_create(NULL);
    oc_buffer *buffer = oc_buffer_create(env, &(oc_buffer_desc){ .type = OC_UCHAR, .count = bytes });
    unsigned char *ordinary = malloc(bytes);
    unsigned char *pinned = oc_pinned_alloc(env, bytes);
    require(buffer && ordinary && pinned, "cannot allocate the memory");
    for (size_t i = 0; i < bytes; i++) ordinary[i] = pinned[i] = (unsigned char)(i * 2654435761U >> 24);
    for (int reads = 0; reads < 2; reads++)
        compare((move){ env, buffer, ordinary, reads }, (move){ env, buffer, pinned, reads });

    require(oc_wait(oc_fill(buffer, 0, bytes, NULL)) == OC_OK && oc_write(buffer, ordinary) == OC_OK, "it failed");
    memset(ordinary, 0, bytes);
    require(oc_read(buffer, ordinary) == OC_OK && memcmp(ordinary, pinned, bytes) == 0, "the bytes did not come back");
    free(ordinary);
    oc_env_destroy(env);
}
