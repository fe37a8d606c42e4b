/* The application's own buffers. */
#include "support/gl_case.h"

static const char add[] = "kernel void k(global uint *values, uint amount) { values[get_global_id(0)] += amount; }";

static oc_buffer *wrap(GLuint name, bool keeps_storage) {
    oc_buffer *buffer =
        oc_gl_wrap_buffer(env, name, &(oc_buffer_desc){ .type = OC_UINT, .gl_keeps_storage = keeps_storage });
    cr_assert(buffer, "%s", oc_last_error());
    return buffer;
}

SharingTest(wrapped, each_side_sees_the_others_writes_on_every_frame) {
    enum {
        COUNT = 1 << 16,
        FRAMES = 30
    };
    oc_kernel *kernel = kernel_from(add);
    static unsigned seeds[COUNT];
    for (int keeps_storage = 0; keeps_storage < 2; keeps_storage++) {
        GLuint own = gl_buffer_of(sizeof seeds, NULL);
        GLuint history = gl_buffer_of(FRAMES * sizeof seeds, NULL);
        oc_buffer *buffer = wrap(own, keeps_storage);
        cr_assert(oc_buffer_count(buffer) == COUNT && oc_gl_name(buffer) == own);
        for (unsigned frame = 0; frame < FRAMES; frame++) {
            for (unsigned i = 0; i < COUNT; i++) seeds[i] = frame * COUNT + i;
            glBindBuffer(GL_ARRAY_BUFFER, own);
            glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof seeds, seeds);
            oc_launch(kernel, oc_range1(COUNT), buffer, 7);
            assert_ok(oc_gl_handoff(env));
            gl_copy(own, history, frame * sizeof seeds, sizeof seeds);
        }
        const unsigned *values = gl_contents_of(history, FRAMES * sizeof seeds);
        for (unsigned i = 0; i < FRAMES * COUNT; i++)
            if (values[i] != i + 7) cr_assert_fail("value %u is %u", i, values[i]);
        oc_gl_traffic traffic = oc_gl_buffer_traffic(buffer);
        bool aliased = keeps_storage && oc_gl_interop(env) == OC_INTEROP_KHR;
        cr_assert(traffic.from_gl == traffic.to_gl && traffic.to_gl == (aliased ? 0 : FRAMES * sizeof seeds));
        cr_assert_eq(traffic.through_host, oc_gl_copies(env) ? 2 * traffic.to_gl : 0);
    }
}

SharingTest(wrapped, new_storage_of_the_same_size_is_followed) {
    GLuint own = gl_buffer_of(4, NULL);
    oc_buffer *buffer = wrap(own, false);
    oc_kernel *kernel = kernel_from(add);
    for (unsigned frame = 0; frame < 5; frame++) {
        glBindBuffer(GL_ARRAY_BUFFER, own);
        glBufferData(GL_ARRAY_BUFFER, 4, &frame, GL_STREAM_DRAW);
        oc_launch(kernel, oc_range1(1), buffer, 10);
        assert_ok(oc_gl_handoff(env));
        cr_assert_eq(*(const unsigned *)gl_contents_of(own, 4), frame + 10);
    }
}

SharingTest(wrapped, an_index_buffer_and_an_indirect_draw) {
    PFNGLDRAWELEMENTSINDIRECTPROC draw = (PFNGLDRAWELEMENTSINDIRECTPROC)host.loader("glDrawElementsIndirect");
    gl_bind_target(4, 1);
    gl_use(&(shader_desc){ .vertex = "flat out uint colour; void main() { colour = uint(gl_VertexID) + 10u;\n"
                                     "    gl_Position = vec4((gl_VertexID + 0.5) / 2.0 - 1.0, 0, 0, 1); }",
                           .fragment = "flat in uint colour; out uint pixel; void main() { pixel = colour; }" });
    GLuint indexes = gl_buffer_of(16, (unsigned[4]){ 0 });
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indexes);
    oc_buffer *command = oc_gl_draws_create(env, 1, true);
    oc_launch(kernel_from("kernel void k(global uint *indexes, global uint *draw) {\n"
                          "    indexes[atomic_inc(draw)] = 2 * get_global_id(0) + 1;\n"
                          "}"),
              oc_range1(2), wrap(indexes, false), command);
    assert_ok(oc_gl_handoff(env));
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, oc_gl_name(command));
    draw(GL_POINTS, GL_UNSIGNED_INT, NULL);
    cr_assert_arr_eq(gl_read_target(4, 1), ((unsigned[]){ 0, 11, 0, 13 }), 16);
}

SharingTest(wrapped, it_is_never_deleted_and_gets_what_was_written) {
    GLuint own = gl_buffer_of(16, (unsigned[]){ 1, 2, 3, 4 });
    oc_kernel *kernel = kernel_from(add);
    oc_buffer *buffer = oc_gl_wrap_buffer(env, own, &(oc_buffer_desc){ .type = OC_UINT, .count = 2, .offset = 4 });
    oc_launch(kernel, oc_range1(2), buffer, 10);
    oc_buffer_destroy(buffer);
    cr_assert_eq(oc_env_memory(env).used, 0);
    oc_launch(kernel, oc_range1(4), wrap(own, true), 100);
    close_env();
    cr_assert_arr_eq(gl_contents_of(own, 16), ((unsigned[]){ 101, 112, 113, 104 }), 16);
}

SharingTest(wrapped, parts_of_one_buffer_have_their_own_types_and_the_rest_stays) {
    GLuint own = gl_buffer_of(20, (unsigned[]){ 1, 2, 3, 4, 5 });
    oc_buffer *number = oc_gl_wrap_buffer(env, own, &(oc_buffer_desc){ .type = OC_UINT, .count = 1, .offset = 4 });
    oc_buffer *bytes = oc_gl_wrap_buffer(env, own, &(oc_buffer_desc){ .type = OC_UCHAR, .count = 4, .offset = 12 });
    assert_ok(oc_gl_take(env));
    cr_assert_eq(oc_gl_buffer_traffic(bytes).from_gl, 8);
    oc_launch(kernel_from("kernel void k(global uint *n, global uchar *b) { *n += 10; b[0] += 20; }"), oc_range1(1),
              number, bytes);
    oc_buffer_destroy(number);
    assert_ok(oc_gl_handoff(env));
    cr_assert_arr_eq(gl_contents_of(own, 20), ((unsigned[]){ 1, 12, 3, 24, 5 }), 20);
}

SharingTest(wrapped, misuse_is_named) {
    oc_kernel *kernel = kernel_from(add);
    const oc_buffer_desc desc = { .type = OC_UINT };
    assert_not_created(oc_gl_wrap_buffer(env, 0, &desc), OC_ERROR_GL, "no GL buffer");
    assert_not_created(oc_gl_wrap_buffer(env, gl_buffer_of(0, NULL), &desc), OC_ERROR_GL, "no storage");
    GLuint own = gl_buffer_of(8, (unsigned[]){ 1, 2 });
    oc_buffer *buffer = wrap(own, false);
    assert_not_created(oc_gl_wrap_buffer(env, oc_gl_name(shared_buffer_of(OC_INT, 1, NULL)), &desc), OC_ERROR_INVALID,
                       "shared already");
    assert_fails(oc_buffer_resize(buffer, 3), OC_ERROR_INVALID, "wrapped");

    glBindBuffer(GL_ARRAY_BUFFER, own);
    oc_launch(kernel, oc_range1(2), buffer, 1);
    glMapBufferRange(GL_ARRAY_BUFFER, 0, 4, GL_MAP_READ_BIT);
    assert_fails(oc_gl_handoff(env), OC_ERROR_GL, "glUnmapBuffer");
    glUnmapBuffer(GL_ARRAY_BUFFER);
    assert_ok(oc_gl_handoff(env));
    cr_assert_arr_eq(gl_contents_of(own, 8), ((unsigned[]){ 2, 3 }), 8);

    glBufferData(GL_ARRAY_BUFFER, 4, NULL, GL_DYNAMIC_DRAW);
    assert_fails(oc_wait(oc_launch(kernel, oc_range1(2), buffer, 1)), OC_ERROR_GL, "resized from 8 to 4 bytes");
    oc_buffer_destroy(buffer);
    buffer = wrap(own, false);
    glDeleteBuffers(1, &own);
    assert_fails(oc_gl_take(env), OC_ERROR_GL, "deleted");
    cr_assert_eq(oc_buffer_count(buffer), 1);
}
