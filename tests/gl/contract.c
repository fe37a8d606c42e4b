/* What a shared buffer promises on every path, beyond ordering. */
#include "support/gl_case.h"

static const char add[] = "kernel void k(global uint *values, uint amount) { values[get_global_id(0)] += amount; }";

SharingTest(contract, contents_survive_at_any_size) {
    oc_kernel *invert = kernel_from("kernel void k(global uchar *bytes) { bytes[get_global_id(0) * 3] ^= 0xff; }");
    /* The largest is filled in several chunks, and ends inside one. */
    const size_t sizes[] = { 3, 3003, 9 << 20 };
    static unsigned char expected[9 << 20];
    for (size_t i = 0; i < 2 * LENGTH(sizes); i++) {
        size_t size = sizes[i / 2];
        for (size_t j = 0; j < size; j++) expected[j] = (unsigned char)(j % 251);
        oc_buffer *buffer = oc_buffer_create(
            env,
            &(oc_buffer_desc){ .type = OC_UCHAR, .count = size, .data = expected, .gl = true, .gl_only_reads = i % 2 });
        cr_assert_arr_eq(gl_contents_of(oc_gl_name(buffer), size), expected, size);
        for (int round = 0; round < 3; round++) {
            oc_launch(invert, oc_range1(size / 3), buffer);
            assert_ok(oc_gl_handoff(env));
        }
        for (size_t j = 0; j < size; j += 3) expected[j] ^= 0xff;
        cr_assert_arr_eq(gl_contents_of(oc_gl_name(buffer), size), expected, size);
        oc_buffer_destroy(buffer);
    }
}

SharingTest(contract, host_transfers_and_empty_buffers) {
    oc_buffer *buffer = shared_buffer_of(OC_UINT, 3, NULL);
    cr_assert_arr_eq(contents_of(buffer), ((unsigned[3]){ 0 }), 12);
    const unsigned written[] = { 7, 8, 9 };
    assert_ok(oc_write(buffer, written));
    assert_ok(oc_gl_handoff(env));
    cr_assert_arr_eq(gl_contents_of(oc_gl_name(buffer), 12), written, 12);

    glBindBuffer(GL_ARRAY_BUFFER, oc_gl_name(buffer));
    glBufferSubData(GL_ARRAY_BUFFER, 4, 4, &(unsigned){ 80 });
    cr_assert_arr_eq(contents_of(buffer), ((unsigned[]){ 7, 80, 9 }), 12);

    oc_buffer *empty = shared_buffer_of(OC_UINT, 0, NULL);
    cr_assert(glIsBuffer(oc_gl_name(empty)));
    oc_launch(kernel_from(add), oc_range1(0), empty, 1);
    assert_ok(oc_gl_take(env));
    assert_ok(oc_gl_handoff(env));
}

typedef struct gl_state {
    GLint values[12];
} gl_state;

static gl_state read_gl_state(void) {
    static const GLenum names[] = { GL_ARRAY_BUFFER_BINDING,
                                    GL_ELEMENT_ARRAY_BUFFER_BINDING,
                                    GL_COPY_READ_BUFFER_BINDING,
                                    GL_COPY_WRITE_BUFFER_BINDING,
                                    GL_PIXEL_UNPACK_BUFFER_BINDING,
                                    GL_VERTEX_ARRAY_BINDING,
                                    GL_CURRENT_PROGRAM,
                                    GL_SAMPLER_BINDING,
                                    GL_BLEND,
                                    GL_UNPACK_ALIGNMENT,
                                    GL_PACK_ROW_LENGTH,
                                    GL_DRAW_FRAMEBUFFER_BINDING };
    gl_state state;
    for (size_t i = 0; i < LENGTH(names); i++) glGetIntegerv(names[i], &state.values[i]);
    return state;
}

#define assert_untouched(call)                                                                                         \
    do {                                                                                                               \
        call;                                                                                                          \
        gl_state now = read_gl_state();                                                                                \
        cr_assert_arr_eq(&now, &before, sizeof now, "%s changed GL state", #call);                                     \
    } while (0)

SharingTest(contract, host_state_and_errors_are_left_alone) {
    oc_interop path = oc_gl_interop(env);
    gl_bind_target(1, 1);
    gl_use(&(shader_desc){ .vertex = "void main() { gl_Position = vec4(0); }" });
    const GLenum targets[] = { GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_COPY_READ_BUFFER, GL_PIXEL_UNPACK_BUFFER,
                               GL_COPY_WRITE_BUFFER };
    for (size_t i = 0; i < LENGTH(targets); i++) glBindBuffer(targets[i], gl_buffer_of(16, NULL));
    GLuint sampler = 0;
    glGenSamplers(1, &sampler);
    glBindSampler(0, sampler);
    glEnable(GL_BLEND);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ROW_LENGTH, 7);
    const gl_state before = read_gl_state();
    glLineWidth(-1);

    oc_buffer *buffer = NULL;
    assert_untouched(open_env((oc_env_desc){ .gl_loader = host.loader, .interop = path }));
    assert_untouched(buffer = shared_buffer_of(OC_UINT, 100, NULL));
    assert_untouched(oc_launch(kernel_from(add), oc_range1(100), buffer, 1));
    assert_untouched(assert_ok(oc_gl_handoff(env)));
    assert_untouched(contents_of(buffer));
    GLuint name = oc_gl_name(buffer);
    assert_untouched(oc_buffer_destroy(buffer));
    cr_assert_not(glIsBuffer(name));
    name = oc_gl_name(shared_buffer_of(OC_UINT, 100, NULL));
    assert_untouched(close_env());
    cr_assert_not(glIsBuffer(name));
    cr_assert_eq(glGetError(), GL_INVALID_VALUE, "the host's own error is gone");
}

SharingTest(contract, handoff_reports_a_failed_launch) {
    oc_buffer *buffer = shared_buffer_of(OC_UINT, 1, NULL);
    oc_kernel *kernel = kernel_from(add);
    oc_launch(kernel, oc_range1(1), buffer, 5);
    oc_launch(kernel, oc_range1(1), buffer);
    assert_fails(oc_gl_handoff(env), OC_ERROR_SIGNATURE, "takes 2 arguments");
    cr_assert_eq(*(const unsigned *)gl_contents_of(oc_gl_name(buffer), 4), 5);
    assert_ok(oc_gl_handoff(env));
}

static oc_kernel *thread_kernel;
static oc_buffer *thread_buffer;
static oc_status thread_status;

static void *launch_from_thread(void *index) {
    (void)index;
    thread_status = oc_wait(oc_launch(thread_kernel, oc_range1(1), thread_buffer, 3));
    return NULL;
}

static void *destroy_from_thread(void *index) {
    (void)index;
    oc_buffer_destroy(thread_buffer);
    return NULL;
}

SharingTest(contract, other_threads_need_an_explicit_take) {
    thread_kernel = kernel_from(add);
    thread_buffer = shared_buffer_of(OC_UINT, 1, NULL);
    run_threads(1, launch_from_thread);
    cr_assert_eq(thread_status, OC_ERROR_GL);
    assert_contains(logged.last, "oc_gl_take");

    assert_ok(oc_gl_take(env));
    run_threads(1, launch_from_thread);
    assert_ok(thread_status);
    assert_ok(oc_gl_handoff(env));
    GLuint name = oc_gl_name(thread_buffer);
    cr_assert_eq(*(const unsigned *)gl_contents_of(name, 4), 3);

    run_threads(1, destroy_from_thread);
    assert_ok(oc_gl_handoff(env));
    cr_assert_not(glIsBuffer(name));
}

SharingTest(contract, destroying_after_the_context_is_survived) {
    oc_interop path = oc_gl_interop(env);
    bool glx = host.window != NULL;
    oc_launch(kernel_from(add), oc_range1(1), shared_buffer_of(OC_UINT, 1, NULL), 1);
    assert_ok(oc_gl_handoff(env));
    gl_host_close(&host);
    assert_fails(oc_gl_handoff(env), OC_ERROR_GL, "not current");
    close_env();
    assert_contains(logged.last, "Destroy the environment before the context");
    open_gl_case(glx, path);
}
