/* Only what a command touches changes hands. Each test runs on a buffer that Ocius made, and on a wrapped one. */
#include "support/gl_case.h"

#include <CL/cl.h>

enum {
    COUNT = 4096
};

static const char move[] = "kernel void k(global const uint *in, global uint *const out, uint add) {\n"
                           "    out[get_global_id(0)] = in[get_global_id(0)] + add;\n"
                           "}";

static unsigned model[COUNT];

static oc_buffer *open_buffer(bool wrapped, bool gl_only_reads) {
    for (unsigned i = 0; i < COUNT; i++) model[i] = i;
    oc_buffer_desc desc = { .type = OC_UINT, .count = COUNT, .gl_only_reads = gl_only_reads };
    if (wrapped) return oc_gl_wrap_buffer(env, gl_buffer_of(sizeof model, model), &desc);
    desc.data = model;
    desc.gl = true;
    return oc_buffer_create(env, &desc);
}

static void assert_gl_sees_model(oc_buffer *buffer) {
    const unsigned *values = gl_contents_of(oc_gl_name(buffer), sizeof model);
    for (unsigned i = 0; i < COUNT; i++)
        if (values[i] != model[i]) cr_assert_fail("value %u is %u, not %u", i, values[i], model[i]);
}

static void assert_copied(oc_buffer *buffer, bool wrapped, size_t from_gl, size_t to_gl) {
    size_t bytes = wrapped || oc_gl_copies(env) ? sizeof(unsigned) : 0;
    oc_gl_traffic traffic = oc_gl_buffer_traffic(buffer);
    cr_assert_eq(traffic.from_gl, from_gl * bytes, "%zu bytes came from GL", (size_t)traffic.from_gl);
    cr_assert_eq(traffic.to_gl, to_gl * bytes, "%zu bytes went to GL", (size_t)traffic.to_gl);
}

static void add_between(oc_kernel *kernel, oc_buffer *buffer, size_t to, size_t from, size_t count) {
    oc_buffer *in = oc_buffer_slice(buffer, from, count);
    oc_buffer *out = oc_buffer_slice(buffer, to, count);
    oc_launch(kernel, oc_range1(count), in, out, 10000);
    for (size_t i = 0; i < count; i++) model[to + i] = model[from + i] + 10000;
    oc_buffer_destroy(in);
    oc_buffer_destroy(out);
}

SharingTest(partial, only_slices_move_and_const_ones_do_not_go_back) {
    oc_kernel *kernel = kernel_from(move);
    for (int wrapped = 0; wrapped < 2; wrapped++) {
        oc_buffer *buffer = open_buffer(wrapped, false);
        add_between(kernel, buffer, 1024, 2048, 16);
        add_between(kernel, buffer, 3001, 1032, 16);
        assert_ok(oc_write_range(buffer, 5, 1, &(unsigned){ model[5] = 55 }));
        assert_ok(oc_gl_handoff(env));
        assert_gl_sees_model(buffer);
        assert_copied(buffer, wrapped, 16 + 16 + 16 + 8, 16 + 16 + 1);

        buffer = open_buffer(wrapped, true);
        for (int frame = 0; frame < 3; frame++) {
            add_between(kernel, buffer, 100, 1, 16);
            assert_ok(oc_gl_handoff(env));
        }
        assert_gl_sees_model(buffer);
        assert_copied(buffer, wrapped, 32, 48);
    }
}

static void act_at_random(oc_kernel *kernel, oc_buffer *buffer, unsigned *seed) {
    const size_t half = COUNT / 2;
    size_t count = rand_r(seed) % 2 ? 16 : 128;
    size_t first = (size_t)rand_r(seed) % (half - count) + (size_t)(rand_r(seed) % 2) * half;
    if (rand_r(seed) % 2) first -= first % 128;
    size_t opposite = (first + half) % COUNT;
    unsigned value = (unsigned)rand_r(seed);
    unsigned values[128];
    switch (rand_r(seed) % 6) {
    case 0: add_between(kernel, buffer, first, opposite, count); break;
    case 1:
        oc_fill(buffer, first, count, &value);
        for (size_t i = 0; i < count; i++) model[first + i] = value;
        break;
    case 2:
        oc_copy(buffer, first, buffer, opposite, count);
        memcpy(&model[first], &model[opposite], count * sizeof value);
        break;
    case 3:
        assert_ok(oc_read_range(buffer, first, count, values));
        cr_assert_arr_eq(values, &model[first], count * sizeof value);
        break;
    case 4:
        *(unsigned *)oc_map(buffer, first, count, OC_MAP_READ_WRITE) += 1;
        oc_unmap(buffer);
        model[first]++;
        break;
    default: {
        assert_ok(oc_gl_handoff(env));
        GLuint source = gl_buffer_of(sizeof value, &value);
        gl_copy(source, oc_gl_name(buffer), first * sizeof value, sizeof value);
        glDeleteBuffers(1, &source);
        model[first] = value;
    }
    }
}

SharingTest(partial, random_work_on_both_sides_matches_a_model) {
    for (unsigned round = 0; round < 4; round++) {
        open_env((oc_env_desc){ .gl_loader = host.loader, .interop = oc_gl_interop(env), .debug_handoff = round / 2 });
        oc_kernel *kernel = kernel_from(move);
        oc_buffer *buffer = open_buffer(round % 2, false);
        unsigned seed = round;
        for (int step = 0; step < 300; step++) act_at_random(kernel, buffer, &seed);
        assert_ok(oc_gl_handoff(env));
        assert_gl_sees_model(buffer);
    }
}

static oc_buffer *thread_buffer;
static oc_status thread_statuses[2];

static void *fill_from_thread(void *index) {
    (void)index;
    for (size_t i = 0; i < 2; i++) thread_statuses[i] = oc_wait(oc_fill(thread_buffer, 10 + 10 * i, 10, NULL));
    return NULL;
}

SharingTest(partial, a_thread_may_use_just_what_was_taken) {
    for (int wrapped = 0; wrapped < 2; wrapped++) {
        oc_buffer *other = open_buffer(wrapped, false);
        thread_buffer = open_buffer(wrapped, false);
        assert_ok(oc_gl_take_only(env, oc_buffer_slice(thread_buffer, 10, 15), other));
        run_threads(1, fill_from_thread);
        cr_assert(thread_statuses[0] == OC_OK && thread_statuses[1] == OC_ERROR_GL);
        assert_ok(oc_gl_handoff_only(env, thread_buffer));
        memset(&model[10], 0, 10 * sizeof model[0]);
        assert_gl_sees_model(thread_buffer);

        thread_buffer = other;
        run_threads(1, fill_from_thread);
        cr_assert(thread_statuses[0] == OC_OK && thread_statuses[1] == OC_OK, "it is still taken");
    }
    assert_fails(oc_gl_take_only(env, buffer_of(OC_INT, 1, NULL)), OC_ERROR_INVALID, "object 1 is not one");
}

SharingTest(partial, writes_through_the_native_handle_reach_gl) {
    oc_buffer *buffer = open_buffer(true, false);
    assert_ok(oc_gl_take(env));
    model[3] = 33;
    clEnqueueWriteBuffer(oc_native_queue(env), oc_native_buffer(buffer), CL_FALSE, 12, 4, &model[3], 0, NULL, NULL);
    assert_ok(oc_gl_handoff(env));
    assert_gl_sees_model(buffer);
}

SharingTest(partial, a_shared_buffer_can_be_resized) {
    oc_buffer *buffer = shared_buffer_of(OC_UINT, 2, (unsigned[]){ 1, 2 });
    GLuint old = oc_gl_name(buffer);
    assert_ok(oc_buffer_resize(buffer, 3));
    assert_ok(oc_gl_handoff(env));
    cr_assert_not(glIsBuffer(old));
    cr_assert_arr_eq(gl_contents_of(oc_gl_name(buffer), 12), ((unsigned[]){ 1, 2, 0 }), 12);
}

SharingTest(partial, debug_mode_shows_a_forgotten_handoff) {
    setenv("OCIUS_DEBUG_HANDOFF", "1", 1);
    open_env((oc_env_desc){ .gl_loader = host.loader, .interop = oc_gl_interop(env) });
    oc_kernel *kernel = kernel_from(move);
    for (int wrapped = 0; wrapped < 2; wrapped++) {
        oc_buffer *buffer = open_buffer(wrapped, true);
        for (int frame = 0; frame < 2; frame++) {
            add_between(kernel, buffer, 1, 2, 1);
            assert_ok(oc_finish(env));
            cr_assert_arr_eq(gl_contents_of(oc_gl_name(buffer), 16), ((unsigned[]){ 0, 0, 0, 3 }), 16);
            assert_ok(oc_gl_handoff(env));
            assert_gl_sees_model(buffer);
        }
    }
}
