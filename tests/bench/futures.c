/* From a small launch until the host hears of it, in each way, beside an OpenCL event callback. The floor is oc_wait.
 */
#include "bench.h"

#include <CL/cl.h>

#include <poll.h>
#include <semaphore.h>
#include <unistd.h>

typedef struct job {
    oc_kernel *kernel;
    oc_buffer *buffer;
    sem_t heard;
} job;

static oc_future launch(const job *with) {
    return oc_launch(with->kernel, oc_range1(oc_buffer_count(with->buffer)), with->buffer);
}

static void by_wait(void *state) {
    require(oc_wait(launch(state)) == OC_OK, "the launch failed");
}

static void by_timed_wait(void *state) {
    require(oc_wait_for(launch(state), 60) == OC_OK, "the launch failed");
}

static void post(oc_status status, void *semaphore) {
    require(status == OC_OK, "the launch failed");
    sem_post(semaphore);
}

static void by_callback(void *state) {
    job *with = state;
    oc_on_done(launch(with), post, &with->heard);
    sem_wait(&with->heard);
}

static void by_descriptor(void *state) {
    struct pollfd ready = { .fd = oc_future_descriptor(launch(state)), .events = POLLIN };
    require(poll(&ready, 1, -1) == 1, "the descriptor did not become readable");
    close(ready.fd);
}

static void CL_CALLBACK post_for_event(cl_event event, cl_int state, void *semaphore) {
    (void)event, (void)state;
    sem_post(semaphore);
}

static void by_event_callback(void *state) {
    job *with = state;
    cl_event event = oc_native_event(launch(with));
    require(clSetEventCallback(event, CL_COMPLETE, post_for_event, &with->heard) == CL_SUCCESS, "no callback");
    sem_wait(&with->heard);
    clReleaseEvent(event);
}

void bench_futures(size_t n) {
    oc_env *env = oc_env_create(NULL);
    job with = { .kernel = oc_kernel_create(
                     env, &(oc_kernel_desc){ .source = "kernel void k(global int *n) { n[get_global_id(0)]++; }" }),
                 .buffer = oc_buffer_create(env, &(oc_buffer_desc){ .type = OC_INT, .count = n ? n : 256 }) };
    sem_init(&with.heard, 0, 0);
    contestant sides[] = { { by_timed_wait, .state = &with },
                           { by_callback, .state = &with },
                           { by_descriptor, .state = &with },
                           { by_event_callback, .state = &with },
                           { by_wait, .state = &with } };
    time_in_turns(sides, LENGTH(sides));
    static const char *const variants[] = { "wait_for", "on_done", "descriptor" };
    for (size_t i = 0; i < LENGTH(variants); i++)
        report_add(&(row){ "futures", variants[i], oc_env_device(env)->name, oc_buffer_count(with.buffer), sides[i].ms,
                           "cl-callback", sides[3].ms, .floor_ms = sides[4].ms });
    oc_env_destroy(env);
    sem_destroy(&with.heard);
}
