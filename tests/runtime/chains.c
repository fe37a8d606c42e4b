/* Futures that follow and combine others. */
#include "support/check.h"

#include <CL/cl.h>

#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

static oc_kernel *append;
static oc_buffer *digits;
static oc_env *other;

static void set_up(void) {
    open_default_env();
    append = kernel_from("kernel void k(global uint *number, uint digit) { *number = *number * 10 + digit; }");
    digits = buffer_of(OC_UINT, 1, NULL);
    assert_ok(oc_wait(oc_launch(append, oc_range1(1), digits, 0)));
    other = oc_env_create(&(oc_env_desc){ .log = log_quietly });
}

static void tear_down(void) {
    oc_env_destroy(other);
    close_env();
}

TestSuite(chains, .init = set_up, .fini = tear_down, .timeout = SECONDS_ALLOWED);

static unsigned number(void) {
    return *(unsigned *)contents_of(digits);
}

static oc_future append_digit(oc_env *owner, void *digit) {
    (void)owner;
    return oc_launch(append, oc_range1(1), digits, *(const char *)digit - '0');
}

static oc_future launch_wrongly(oc_env *owner, void *user) {
    (void)owner, (void)user;
    return oc_launch(append, oc_range1(1), digits);
}

typedef struct heard {
    atomic_int calls;
    oc_status status;
    char message[256];
} heard;

static void hear(oc_status status, void *user) {
    heard *result = user;
    result->status = status;
    snprintf(result->message, sizeof result->message, "%s", status ? oc_last_error() : "");
    result->calls++;
}

Test(chains, ready_and_timed_waits) {
    hold held = hold_of(env);
    oc_after(env, held.future);
    oc_future launch = oc_launch(append, oc_range1(1), digits, 1);
    cr_assert(!oc_ready(launch) && !oc_ready(held.future));
    assert_fails(oc_wait_for(launch, 0), OC_ERROR_TIMEOUT, "not ready");
    assert_fails(oc_wait_for(launch, 0.02), OC_ERROR_TIMEOUT, "not ready");
    assert_fails(oc_wait_for(held.future, -1), OC_ERROR_TIMEOUT, "not ready");
    cr_assert_eq(logged.errors, 0);
    release_hold(held, CL_COMPLETE);
    assert_ok(oc_wait_for(launch, 1e300));
    cr_assert(oc_ready(launch) && oc_ready(held.future) && oc_ready((oc_future){ env, 0 }));
    assert_fails(oc_wait((oc_future){ env, held.future.serial + 99 }), OC_ERROR_INVALID, "no such future");
}

Test(chains, an_earlier_command_is_not_kept_waiting_by_a_later_one) {
    hold first = hold_of(env);
    hold second = hold_of(env);
    oc_future early = oc_after(env, first.future);
    oc_future late = oc_then(oc_after(env, second.future), append_digit, "2");
    sleep_ms(20);
    oc_future followed = oc_all(&early, 1);
    release_hold(first, CL_COMPLETE);
    assert_ok(oc_wait_for(followed, 60));
    cr_assert_not(oc_ready(late));
    release_hold(second, CL_COMPLETE);
    assert_ok(oc_wait(late));
}

Test(chains, steps_enqueue_and_run_in_order) {
    hold held = hold_of(env);
    oc_future last = oc_then(oc_then(oc_then(held.future, append_digit, "2"), append_digit, "3"), append_digit, "4");
    assert_ok(oc_wait(append_digit(env, "1")));
    release_hold(held, CL_COMPLETE);
    assert_ok(oc_wait(last));
    cr_assert_eq(number(), 1234);
}

static oc_future wait_for_another_step(oc_env *owner, void *seen) {
    assert_ok(oc_wait(oc_then(append_digit(owner, "5"), append_digit, "6")));
    assert_ok(oc_read(digits, seen));
    return (oc_future){ 0 };
}

Test(chains, a_step_may_block_even_on_another_step) {
    unsigned seen = 0;
    assert_ok(oc_wait(oc_then((oc_future){ env, 0 }, wait_for_another_step, &seen)));
    cr_assert_eq(seen, 56);
}

Test(chains, failure_skips_the_rest_and_reaches_the_end) {
    heard end = { 0 };
    oc_future failed = oc_then(oc_then(append_digit(env, "1"), launch_wrongly, NULL), append_digit, "2");
    assert_fails(oc_wait(oc_on_done(failed, hear, &end)), OC_ERROR_SIGNATURE, "takes 2 arguments");
    cr_assert(end.calls == 1 && end.status == OC_ERROR_SIGNATURE);
    assert_contains(end.message, "takes 2 arguments");
    assert_fails(oc_wait(failed), OC_ERROR_SIGNATURE, "takes 2 arguments");
    cr_assert_eq(number(), 1);
    assert_ok(oc_wait(oc_then(append_digit(env, "3"), append_digit, "4")));
    cr_assert_eq(logged.errors, 1);
}

Test(chains, an_unchecked_failure_does_not_pass_as_success) {
    launch_wrongly(env, NULL);
    oc_future chain = oc_then(append_digit(env, "1"), append_digit, "2");
    assert_fails(oc_wait(chain), OC_ERROR_SIGNATURE, "takes 2 arguments");
    cr_assert_eq(number(), 1);

    heard end = { 0 };
    oc_on_done(oc_launch(NULL, oc_range1(1)), hear, &end);
    cr_assert(end.calls == 1 && end.status == OC_ERROR_NULL_HANDLE);
}

Test(chains, all_and_any_span_environments) {
    hold slow = hold_of(other);
    const oc_future both[] = { append_digit(env, "1"), slow.future };
    oc_future all = oc_all(both, 2);
    assert_ok(oc_wait(oc_any(both, 2)));
    cr_assert_not(oc_ready(all));
    release_hold(slow, CL_COMPLETE);
    assert_ok(oc_wait(all));

    slow = hold_of(other);
    hold failing = hold_of(other);
    const oc_future mixed[] = { { env, 0 }, failing.future, slow.future };
    all = oc_all(mixed, 3);
    release_hold(failing, CL_OUT_OF_RESOURCES);
    assert_fails(oc_wait(oc_any(mixed + 1, 2)), OC_ERROR_DRIVER, "an adopted event ended with");
    cr_assert_not(oc_ready(all), "what still runs may use memory that the caller would free");
    release_hold(slow, CL_COMPLETE);
    assert_fails(oc_wait(all), OC_ERROR_DRIVER, "an adopted event ended with");
    assert_fails(oc_wait(oc_all(both, 0)), OC_ERROR_INVALID, "no future");
}

Test(chains, a_long_one_needs_no_deep_stack) {
    hold held = hold_of(env);
    oc_future last = held.future;
    for (int i = 0; i < 200000; i++) last = oc_all(&last, 1);
    release_hold(held, CL_COMPLETE);
    assert_ok(oc_wait(last));
}

Test(chains, a_forgotten_failure_never_becomes_a_success) {
    oc_future refused = { env, -OC_ERROR_RANGE };
    oc_future first = oc_all(&refused, 1);
    oc_future last = first;
    for (int i = 0; i < 2000; i++) last = oc_all(&refused, 1);
    assert_fails(oc_wait(last), OC_ERROR_RANGE, "never ran");
    assert_fails(oc_wait(first), OC_ERROR_INVALID, "no longer known");
}

Test(chains, one_environment_waits_for_another) {
    oc_buffer *source =
        oc_buffer_create(other, &(oc_buffer_desc){ .type = OC_UINT, .count = 1, .data = &(unsigned){ 7 } });
    unsigned relay = 0;
    hold held = hold_of(other);
    oc_after(other, held.future);
    oc_after(env, oc_read_async(source, 0, 1, &relay));
    oc_write_async(digits, 0, 1, &relay);
    oc_future last = append_digit(env, "8");
    cr_assert_eq(oc_wait_for(last, 0.02), OC_ERROR_TIMEOUT);
    release_hold(held, CL_COMPLETE);
    cr_assert_eq(number(), 78);

    oc_after(env, oc_read_async(source, 1, 1, &relay));
    assert_fails(oc_read(digits, &relay), OC_ERROR_RANGE, "oc_read_async");
    cr_assert_eq(number(), 78);
}

Test(chains, descriptors_and_events_follow_a_future) {
    hold held = hold_of(env);
    oc_after(env, held.future);
    const oc_future futures[] = { append_digit(env, "1"), oc_then(held.future, append_digit, "2") };
    struct pollfd descriptors[2];
    cl_event events[2];
    for (size_t i = 0; i < 2; i++) {
        descriptors[i] = (struct pollfd){ oc_future_descriptor(futures[i]), POLLIN, 0 };
        events[i] = oc_native_event(futures[i]);
        cl_int state = CL_COMPLETE;
        clGetEventInfo(events[i], CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
        cr_assert_gt(state, CL_COMPLETE);
    }
    close(oc_future_descriptor(futures[0]));
    cr_assert_eq(poll(descriptors, 2, 20), 0);
    oc_future back = oc_future_adopt(other, events[1]);
    release_hold(held, CL_COMPLETE);
    for (size_t i = 0; i < 2; i++) {
        cr_assert_eq(poll(&descriptors[i], 1, -1), 1);
        cr_assert_eq(clWaitForEvents(1, &events[i]), CL_SUCCESS);
        close(descriptors[i].fd);
        clReleaseEvent(events[i]);
    }
    assert_ok(oc_wait(back));
    cr_assert_eq(number(), 12);
    cl_event late = oc_native_event(futures[0]);
    cr_assert_eq(clWaitForEvents(1, &late), CL_SUCCESS);
    clReleaseEvent(late);
}

static struct {
    pthread_mutex_t lock;
    void (*run)(void *job);
    void *jobs[4];
    size_t count;
} mailbox = { .lock = PTHREAD_MUTEX_INITIALIZER };

static void post(void (*run)(void *job), void *job, void *user) {
    cr_assert_eq(user, &mailbox);
    pthread_mutex_lock(&mailbox.lock);
    mailbox.run = run;
    mailbox.jobs[mailbox.count++] = job;
    pthread_mutex_unlock(&mailbox.lock);
}

Test(chains, an_executor_runs_the_functions_and_may_outlast_the_environment) {
    oc_env *posting = oc_env_create(&(oc_env_desc){ .executor = post, .executor_user = &mailbox });
    heard first = { 0 };
    heard second = { 0 };
    oc_future done = oc_on_done((oc_future){ posting, 0 }, hear, &first);
    oc_on_done((oc_future){ posting, 0 }, hear, &second);
    cr_assert_eq(oc_wait_for(done, 0.02), OC_ERROR_TIMEOUT);
    cr_assert_eq(mailbox.count, 2);
    mailbox.run(mailbox.jobs[0]);
    cr_assert(first.calls == 1 && second.calls == 0 && oc_ready(done));
    oc_env_destroy(posting);
    cr_assert_eq(second.calls, 1);
    mailbox.run(mailbox.jobs[1]);
    cr_assert_eq(second.calls, 1);
}

static oc_future renew(oc_env *owner, void *rounds) {
    ++*(atomic_int *)rounds;
    oc_then((oc_future){ owner, 0 }, renew, rounds);
    return (oc_future){ 0 };
}

static oc_future destroy_own(oc_env *owner, void *user) {
    (void)user;
    oc_env_destroy(owner);
    return (oc_future){ 0 };
}

Test(chains, destroying_finishes_its_own_and_cancels_the_rest) {
    assert_ok(oc_wait(oc_then((oc_future){ env, 0 }, destroy_own, NULL)));
    assert_contains(logged.last, "from its own callback");
    heard own = { 0 };
    heard outside = { 0 };
    heard downstream = { 0 };
    atomic_int rounds = 0;
    hold never = hold_of(other);
    oc_future stuck = oc_on_done(oc_all((oc_future[]){ { env, 0 }, never.future }, 2), hear, &outside);
    oc_future heard_of = oc_on_done(oc_all((oc_future[]){ { other, 0 }, stuck }, 2), hear, &downstream);
    oc_on_done(append_digit(env, "1"), hear, &own);
    renew(env, &rounds);
    close_env();
    cr_assert(own.calls == 1 && own.status == OC_OK && outside.calls == 1 && outside.status == OC_ERROR_CANCELLED);
    assert_fails(oc_wait(heard_of), OC_ERROR_CANCELLED, "destroyed");
    release_hold(never, CL_COMPLETE);
}

static atomic_int steps;

static oc_future count_step(oc_env *owner, void *buffer) {
    (void)owner;
    steps++;
    return oc_fill(buffer, 0, 1, NULL);
}

static void *chain_busily(void *index) {
    oc_env *owner = *(unsigned *)index % 2 ? other : env;
    oc_env *peer = owner == env ? other : env;
    for (int round = 0; round < 100; round++) {
        oc_buffer *buffer =
            oc_buffer_create(owner, &(oc_buffer_desc){ .type = OC_INT, .count = 9, .scratch = round % 2 });
        oc_buffer *slice = oc_buffer_slice(buffer, 1, 4);
        oc_future filled = oc_fill(slice, 0, 4, &round);
        oc_after(peer, filled);
        const oc_future parts[] = { oc_then(filled, count_step, buffer), { peer, 0 } };
        oc_ready(oc_any(parts, 2));
        assert_ok(oc_wait_for(oc_all(parts, 2), 100));
        int values[2] = { -1, -1 };
        assert_ok(oc_read_range(buffer, 0, 2, values));
        cr_assert(values[0] == 0 && values[1] == round);
        oc_buffer_destroy(buffer);
        oc_buffer_destroy(slice);
        oc_env_memory(peer);
    }
    return NULL;
}

Test(chains, many_threads_on_two_environments) {
    run_threads(6, chain_busily);
    cr_assert_eq(steps, 600);
}

/* A driver that holds commands back must have copied all that they were given. */
Test(chains, every_kind_of_command_can_wait_for_the_host) {
    hold held = hold_of(env);
    oc_after(env, held.future);
    oc_buffer *triples = oc_buffer_create(env, &(oc_buffer_desc){ OC_PACKED_UINT3, .count = 100000, .scratch = true });
    oc_buffer *values = counting_buffer(8, 1);
    oc_image *image = oc_image_create(env, &(oc_image_desc){ OC_R32UI, 4, .height = 2 });
    oc_fill(triples, 0, 100000, (unsigned[]){ 1, 2, 3 });
    oc_fill(values, 1, 1, &(unsigned){ 9 });
    oc_copy(values, 1, values, 0, 7);
    assert_ok(oc_buffer_resize(values, 12));
    oc_image_from_buffer(image, &(oc_region){ .width = 4, .height = 1 }, oc_buffer_slice(values, 1, 4));
    oc_image_to_buffer(image, NULL, oc_buffer_slice(values, 4, 8));
    oc_launch(append, oc_range1(1), oc_buffer_slice(values, 3, 1), 7);
    static unsigned relay[100000][3];
    for (int i = 0; i < 40; i++) {
        oc_read_async(triples, 0, 100000, relay);
        oc_write_async(triples, 0, 100000, relay);
    }
    oc_image_destroy(image);
    oc_kernel_destroy(append);
    release_hold(held, CL_COMPLETE);
    cr_assert_arr_eq(contents_of(values), ((unsigned[]){ 1, 1, 9, 37, 1, 9, 3, 4, 0, 0, 0, 0 }), 48);
    cr_assert_eq(((unsigned *)contents_of(triples))[299999], 3);
}

Test(chains, a_zeroed_future_is_ready) {
    const oc_future futures[] = { { 0 }, append_digit(env, "1") };
    oc_after(env, futures[0]);
    assert_ok(oc_wait(futures[0]));
    assert_ok(oc_wait(oc_all(futures, 2)));
    cr_assert_eq(number(), 1);
}

Test(chains, a_failure_that_was_heard_elsewhere_does_not_stick) {
    oc_buffer *theirs = oc_buffer_create(other, &(oc_buffer_desc){ .type = OC_UINT, .count = 1 });
    unsigned value = 0;
    for (int by_gate = 0; by_gate < 2; by_gate++) {
        for (size_t count = 2; count > 0; count--) {
            const oc_future both[] = { { env, 0 }, oc_fill(theirs, 0, count, NULL) };
            if (by_gate) oc_after(env, both[1]);
            cr_assert_eq(by_gate ? oc_read(digits, &value) : oc_wait(oc_all(both, 2)),
                         count == 2 ? OC_ERROR_RANGE : OC_OK);
        }
    }
    hold slow = hold_of(other);
    oc_future held_up = oc_after(other, slow.future);
    oc_fill(theirs, 0, 2, NULL);
    oc_future first = oc_any((oc_future[]){ { env, 0 }, held_up }, 2);
    assert_ok(oc_wait(first));
    release_hold(slow, CL_COMPLETE);
    cr_assert_eq(oc_finish(other), OC_ERROR_RANGE);
}

static oc_future fail_unchecked(oc_env *owner, void *with_null) {
    if (with_null)
        oc_fill(NULL, 0, 0, NULL);
    else
        launch_wrongly(owner, NULL);
    return (oc_future){ 0 };
}

Test(chains, what_a_step_leaves_unchecked_stops_the_chain) {
    for (int with_null = 0; with_null < 2; with_null++) {
        heard end = { 0 };
        oc_future first = oc_then((oc_future){ env, 0 }, fail_unchecked, with_null ? "" : NULL);
        oc_wait(oc_on_done(oc_then(first, append_digit, "1"), hear, &end));
        cr_assert_eq(end.status, with_null ? OC_ERROR_NULL_HANDLE : OC_ERROR_SIGNATURE);
    }
    oc_fill(NULL, 0, 0, NULL);
    assert_fails(oc_wait(oc_then((oc_future){ env, 0 }, append_digit, "1")), OC_ERROR_NULL_HANDLE, "oc_fill");
    cr_assert_eq(number(), 0);
}

static oc_future wait_for_it(oc_env *owner, void *future) {
    (void)owner;
    assert_ok(oc_wait(*(oc_future *)future));
    return (oc_future){ 0 };
}

static oc_future read_number(oc_env *owner, void *seen) {
    (void)owner;
    assert_ok(oc_read(digits, seen));
    return (oc_future){ 0 };
}

Test(chains, steps_that_wait_do_not_block_those_that_they_need) {
    hold held = hold_of(env);
    oc_future first = oc_then((oc_future){ env, 0 }, wait_for_it, &held.future);
    oc_future second = oc_then((oc_future){ env, 0 }, wait_for_it, &first);
    oc_after(env, oc_then(second, wait_for_it, &first));
    unsigned seen = 9;
    oc_future read = oc_then((oc_future){ env, 0 }, read_number, &seen);
    sleep_ms(20);
    release_hold(held, CL_COMPLETE);
    assert_ok(oc_wait_for(read, 60));
    cr_assert_eq(seen, 0);
}

static unsigned late_value;

static void check_late_value(oc_status status, void *calls) {
    cr_assert(status == OC_ERROR_CANCELLED && late_value == 1);
    ++*(atomic_int *)calls;
}

static oc_future read_while_closing(oc_env *owner, void *calls) {
    sleep_ms(50);
    append_digit(owner, "1");
    oc_on_done(oc_read_async(digits, 0, 1, &late_value), check_late_value, calls);
    return (oc_future){ 0 };
}

Test(chains, even_while_closing_a_function_is_not_called_before_its_future) {
    atomic_int calls = 0;
    oc_then((oc_future){ env, 0 }, read_while_closing, &calls);
    close_env();
    cr_assert_eq(calls, 1);
}
