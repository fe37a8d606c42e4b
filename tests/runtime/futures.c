#include "support/check.h"

#include <CL/cl.h>

TestSuite(futures, .init = open_default_env, .fini = close_env, .timeout = SECONDS_ALLOWED);

static const char increment[] = "kernel void k(global int *counter) { ++*counter; }";

/* The second launch is behind a gate that opens only after the wait, so waiting for it would never end. */
Test(futures, waiting_does_not_wait_for_later_commands) {
    oc_kernel *kernel = kernel_from(increment);
    oc_buffer *counter = buffer_of(OC_INT, 1, NULL);
    oc_future first = oc_launch(kernel, oc_range1(1), counter);
    cl_event gate = clCreateUserEvent(oc_native_context(env), NULL);
    cr_assert_eq(clEnqueueBarrierWithWaitList(oc_native_queue(env), 1, &gate, NULL), CL_SUCCESS);
    oc_future second = oc_launch(kernel, oc_range1(1), counter);
    assert_ok(oc_wait(first));
    clSetUserEventStatus(gate, CL_COMPLETE);
    assert_ok(oc_wait(second));
    clReleaseEvent(gate);
    cr_assert_eq(*(const int *)contents_of(counter), 2);
}

Test(futures, outlive_the_ring) {
    oc_kernel *kernel = kernel_from(increment);
    oc_buffer *counter = buffer_of(OC_INT, 1, NULL);
    oc_future first = oc_launch(kernel, oc_range1(1), counter);
    for (int i = 1; i < 5000; i++) oc_launch(kernel, oc_range1(1), counter);
    assert_ok(oc_wait(first));
    cr_assert_eq(*(const int *)contents_of(counter), 5000);
    assert_ok(oc_wait(first));
}

Test(futures, made_up_ones_are_refused) {
    assert_fails(oc_wait((oc_future){ env, 1000 }), OC_ERROR_INVALID, "no such future");
    assert_fails(oc_wait((oc_future){ NULL, 1 }), OC_ERROR_NULL_HANDLE, "NULL");
}

static oc_kernel *shared_kernel;
static unsigned thread_sums[8];

static void *launch_many(void *index) {
    unsigned thread = *(unsigned *)index;
    oc_buffer *sum = oc_buffer_create(env, &(oc_buffer_desc){ .type = OC_UINT, .count = 1 });
    for (int i = 0; i < 500; i++) {
        oc_future future = oc_launch(shared_kernel, oc_range1(1), sum, thread + 1);
        if (i % 100 == 0) oc_wait(future);
    }
    oc_read(sum, &thread_sums[thread]);
    return NULL;
}

Test(futures, eight_threads_launch_one_kernel) {
    shared_kernel = kernel_from("kernel void k(global uint *sum, uint amount) { *sum += amount; }");
    run_threads(LENGTH(thread_sums), launch_many);
    for (unsigned i = 0; i < LENGTH(thread_sums); i++) cr_assert_eq(thread_sums[i], 500 * (i + 1));
}
