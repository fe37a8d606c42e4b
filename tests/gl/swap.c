#include "support/gl_case.h"

#include <pthread.h>

enum {
    COUNT = 4096,
    STEPS = 60
};

static const char stamp[] = "kernel void k(global uint *out, uint step) { out[get_global_id(0)] = step; }";

static oc_swap *pair;
static oc_kernel *kernel;

static void open_pair(void) {
    static const unsigned zeros[COUNT];
    kernel = kernel_from(stamp);
    const oc_buffer_desc desc = { .type = OC_UINT, .gl_only_reads = true };
    oc_buffer *wrapped = oc_gl_wrap_buffer(env, gl_buffer_of(sizeof zeros, zeros), &desc);
    pair = oc_swap_create(shared_buffer_of(OC_UINT, COUNT, NULL), wrapped);
    cr_assert(pair, "%s", oc_last_error());
    oc_buffer_destroy(wrapped);
}

static unsigned step_shown(void) {
    oc_buffer *front = oc_swap_front(pair);
    cr_assert(front, "%s", oc_last_error());
    const unsigned *values = gl_contents_of(oc_gl_name(front), COUNT * sizeof *values);
    cr_assert_arr_eq(values, values + 1, (COUNT - 1) * sizeof *values, "the front mixes two steps");
    return values[0];
}

static oc_future compute(unsigned step, double patience) {
    oc_launch(kernel, oc_range1(COUNT), oc_swap_back(pair, patience), step);
    return oc_swap_publish(pair);
}

SharingTest(swap, gl_draws_on_while_a_step_is_unfinished) {
    open_pair();
    assert_ok(oc_wait(compute(1, 0)));
    assert_not_created(oc_swap_back(pair, 0.01), OC_ERROR_TIMEOUT, "oc_swap_front");
    cr_assert_eq(step_shown(), 1);

    hold held = hold_of(env);
    oc_after(env, held.future);
    oc_future second = compute(2, 0);
    for (int frame = 0; frame < 5; frame++) {
        assert_ok(oc_gl_handoff(env));
        cr_assert_eq(step_shown(), 1);
    }
    release_hold(held, 0);
    assert_ok(oc_wait(second));
    cr_assert_eq(step_shown(), 2);
}

static void *compute_steps(void *unused) {
    (void)unused;
    for (unsigned step = 1; step <= STEPS; step++) cr_assert_gt(compute(step, 100).serial, 0, "%s", oc_last_error());
    return NULL;
}

SharingTest(swap, a_worker_thread_has_every_step_shown_whole) {
    open_pair();
    pthread_t worker;
    cr_assert_eq(pthread_create(&worker, NULL, compute_steps, NULL), 0);
    for (unsigned last = 0; last < STEPS;) {
        unsigned shown = step_shown();
        cr_assert(shown == last || shown == last + 1);
        last = shown;
    }
    pthread_join(worker, NULL);
}

SharingTest(swap, a_failed_step_is_reported_and_never_shown) {
    open_pair();
    oc_buffer *back = oc_swap_back(pair, 0);
    oc_launch(kernel, oc_range1(COUNT / 2), back, 1);
    oc_launch(kernel, oc_range1(COUNT), back);
    assert_not_created(oc_swap_front(pair), OC_ERROR_SIGNATURE, "takes 2 arguments");
    cr_assert_eq(oc_swap_publish(pair).serial, -OC_ERROR_SIGNATURE);
    cr_assert_eq(step_shown(), 0);
    assert_ok(oc_wait(compute(2, 0)));
    oc_launch(kernel, oc_range1(1));
    assert_not_created(oc_swap_front(pair), OC_ERROR_SIGNATURE, "takes 2 arguments");
    cr_assert_eq(step_shown(), 2, "a later failure is not the step's");

    oc_buffer *front = oc_swap_front(pair);
    assert_fails(oc_wait(oc_fill(front, 0, 1, NULL)), OC_ERROR_INVALID, "front of a swap pair");
    assert_fails(oc_gl_take_only(env, front), OC_ERROR_INVALID, "in a swap pair");
    assert_not_created(oc_swap_create(front, front), OC_ERROR_INVALID, "two separate buffers");
    back = oc_swap_back(pair, 0);
    oc_swap_destroy(pair);
    assert_ok(oc_wait(oc_fill(back, 0, 1, NULL)));
    cr_assert_eq(oc_env_memory(env).used, COUNT * sizeof(unsigned), "the buffer that was destroyed goes with the pair");
}

SharingTest(swap, a_texture_changes_sides_with_its_buffer) {
    open_pair();
    oc_buffer *first = oc_swap_front(pair);
    const oc_image_desc desc = { OC_R32UI, 1, 1, .gl = true };
    oc_image *images[] = { oc_image_create(env, &desc), oc_image_create(env, &desc) };
    assert_ok(oc_swap_add_images(pair, images[0], images[1]));
    assert_fails(oc_swap_add_buffers(pair, first, shared_buffer_of(OC_INT, 1, NULL)), OC_ERROR_INVALID, "already");
    for (unsigned step = 1; step <= 3; step++) {
        size_t side = oc_swap_back(pair, 0) != first;
        assert_ok(oc_image_write(images[side], NULL, &step));
        assert_fails(oc_image_write(images[!side], NULL, &step), OC_ERROR_INVALID, "front");
        assert_ok(oc_wait(compute(step, 0)));
        cr_assert_eq(step_shown(), step);
        unsigned value = 0;
        glBindTexture(GL_TEXTURE_2D, oc_gl_texture(images[side]));
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, &value);
        cr_assert_eq(value, step);
    }
}
