/* Other contexts of the share group, and replacing the context. */
#include "support/gl_case.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

static const char add[] = "kernel void k(global uint *values, uint amount) { values[get_global_id(0)] += amount; }";

static void *first_context(void) {
    return host.window ? (void *)host.window : host.egl_context;
}

static void *another_context(bool shares) {
    if (host.window) return glfwCreateWindow(8, 8, "", NULL, shares ? host.window : NULL);
    const EGLint version[] = { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE };
    return eglCreateContext(host.egl_display, EGL_NO_CONFIG_KHR, shares ? host.egl_context : NULL, version);
}

static void make_current(void *context) {
    if (host.window)
        glfwMakeContextCurrent(context);
    else
        cr_assert(eglBindAPI(EGL_OPENGL_API) && eglMakeCurrent(host.egl_display, NULL, NULL, context));
}

static oc_kernel *kernel;
static oc_buffer *buffers[2];
static void *contexts[2];

static void *run_frames_in_own_context(void *index) {
    unsigned which = *(unsigned *)index;
    make_current(contexts[which]);
    for (unsigned frame = 1; frame <= 100; frame++) {
        oc_launch(kernel, oc_range1(1), buffers[which], 1);
        assert_ok(oc_gl_handoff_only(env, buffers[which]));
        GLuint copy = gl_buffer_of(4, NULL);
        gl_copy(oc_gl_name(buffers[which]), copy, 0, 4);
        unsigned value = 0;
        glGetBufferSubData(GL_COPY_WRITE_BUFFER, 0, 4, &value);
        glDeleteBuffers(1, &copy);
        cr_assert_eq(value, frame);
    }
    cr_assert_eq(glGetError(), GL_NO_ERROR);
    make_current(NULL);
    return NULL;
}

SharingTest(contexts, two_threads_with_contexts_of_one_group) {
    kernel = kernel_from(add);
    buffers[0] = shared_buffer_of(OC_UINT, 1, NULL);
    buffers[1] = oc_gl_wrap_buffer(env, gl_buffer_of(4, &(unsigned){ 0 }), &(oc_buffer_desc){ .type = OC_UINT });
    for (size_t i = 0; i < 2; i++) contexts[i] = another_context(true);
    glFinish();
    run_threads(2, run_frames_in_own_context);
    cr_assert_eq(*(unsigned *)contents_of(buffers[0]), 100);
}

SharingTest(contexts, a_context_of_another_group_is_refused) {
    oc_buffer *buffer = shared_buffer_of(OC_UINT, 1, NULL);
    make_current(another_context(false));
    /* Names that the first group uses too. */
    for (int i = 0; i < 8; i++) glShaderSource(glCreateShader(GL_VERTEX_SHADER), 1, &(const char *){ "// ours" }, NULL);
    assert_fails(oc_gl_take_only(env, buffer), OC_ERROR_GL, "does not share objects");
    cr_assert_eq(glGetError(), GL_NO_ERROR);
    make_current(first_context());
    assert_fails(oc_gl_detach(env), OC_ERROR_INVALID, ".gl_detachable");
}

static void replace_context(void) {
    bool glx = host.window != NULL;
    gl_host_close(&host);
    cr_assert(glx ? gl_host_open_window(&host, 64, 64, NULL) : gl_host_open_headless(&host));
}

static GLuint texture_of(unsigned value) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32UI, 1, 1, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, &value);
    return texture;
}

static unsigned value_in(GLuint texture) {
    unsigned value = 0;
    glBindTexture(GL_TEXTURE_2D, texture);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, &value);
    return value;
}

SharingTest(contexts, contents_outlive_the_context) {
    const oc_env_desc desc = { .gl_loader = host.loader, .interop = oc_gl_interop(env), .gl_detachable = true };
    if (desc.interop == OC_INTEROP_KHR) {
        assert_not_created(try_env(desc), OC_ERROR_INTEROP, "for life");
        return;
    }
    open_env(desc);
    kernel = kernel_from(add);
    oc_buffer *made = shared_buffer_of(OC_UINT, 2, (unsigned[]){ 1, 2 });
    oc_buffer *second = oc_buffer_slice(made, 1, 1);
    oc_buffer *wrapped =
        oc_gl_wrap_buffer(env, gl_buffer_of(4, &(unsigned){ 30 }), &(oc_buffer_desc){ .type = OC_UINT });
    oc_image *image = oc_image_create(env, &(oc_image_desc){ OC_R32UI, 1, 1, .data = &(unsigned){ 40 }, .gl = true });
    oc_image *texture = oc_gl_wrap_texture(env, texture_of(50), NULL);
    for (unsigned round = 1; round <= 2; round++) {
        oc_launch(kernel, oc_range1(1), second, 100);
        GLuint name = oc_gl_name(made);
        assert_ok(oc_gl_detach(env));
        cr_assert_not(glIsBuffer(name));
        replace_context();
        assert_fails(oc_gl_handoff(env), OC_ERROR_GL, "detached");
        oc_launch(kernel, oc_range1(2), made, 1000);
        oc_launch(kernel, oc_range1(1), wrapped, 1);

        assert_ok(oc_gl_attach(env, &desc));
        assert_fails(oc_gl_rewrap_buffer(wrapped, gl_buffer_of(8, NULL)), OC_ERROR_INVALID, "had 4");
        assert_ok(oc_gl_rewrap_buffer(wrapped, gl_buffer_of(4, NULL)));
        assert_ok(oc_gl_rewrap_texture(texture, texture_of(0)));
        cr_assert_eq(*(const unsigned *)gl_contents_of(oc_gl_name(wrapped), 4), 30 + round);
        cr_assert(value_in(oc_gl_texture(image)) == 40 && value_in(oc_gl_texture(texture)) == 50);
        assert_ok(oc_gl_handoff(env));
        cr_assert_arr_eq(gl_contents_of(oc_gl_name(made), 8), ((unsigned[]){ 1 + 1000 * round, 2 + 1100 * round }), 8);
    }
    assert_ok(oc_gl_detach(env));
}

static oc_future pause_briefly(oc_env *owner, void *user) {
    (void)user;
    sleep_ms(20);
    oc_env_memory(owner);
    return (oc_future){ 0 };
}

/* Opening this gate takes the environment's lock, after the next call has begun. */
static void close_a_gate(void) {
    oc_after(env, oc_then((oc_future){ env, 0 }, pause_briefly, NULL));
}

SharingTest(contexts, no_call_keeps_a_gate_from_opening) {
    bool detachable = oc_gl_interop(env) != OC_INTEROP_KHR;
    const oc_env_desc desc = { .gl_loader = host.loader, .interop = oc_gl_interop(env), .gl_detachable = detachable };
    open_env(desc);
    kernel = kernel_from(add);
    oc_buffer *made = shared_buffer_of(OC_UINT, 1, NULL);
    oc_buffer *part =
        oc_gl_wrap_buffer(env, gl_buffer_of(12, (unsigned[3]){ 0 }), &(oc_buffer_desc){ OC_UINT, .count = 2 });
    oc_swap *pair = oc_swap_create(shared_buffer_of(OC_UINT, 1, NULL), shared_buffer_of(OC_UINT, 1, NULL));
    oc_launch(kernel, oc_range1(1), oc_buffer_slice(part, 1, 1), 1);
    close_a_gate();
    oc_launch(kernel, oc_range1(2), part, 1);
    close_a_gate();
    assert_ok(oc_buffer_resize(made, 2));
    oc_launch(kernel, oc_range1(1), oc_swap_back(pair, 0), 1);
    assert_ok(oc_wait(oc_swap_publish(pair)));
    close_a_gate();
    cr_assert(oc_swap_front(pair));
    close_a_gate();
    oc_image *image = oc_image_create(env, &(oc_image_desc){ OC_R32UI, 1, 1, .gl = true });
    close_a_gate();
    oc_image_destroy(image);
    close_a_gate();
    assert_ok(oc_gl_handoff(env));
    if (!detachable) return;

    close_a_gate();
    assert_ok(oc_gl_detach(env));
    assert_ok(oc_buffer_resize(made, 3));
    close_a_gate();
    assert_ok(oc_gl_attach(env, &desc));
    close_a_gate();
    assert_ok(oc_gl_rewrap_buffer(part, gl_buffer_of(12, (unsigned[]){ 7, 8, 9 })));
    cr_assert_arr_eq(gl_contents_of(oc_gl_name(part), 12), ((unsigned[]){ 1, 2, 9 }), 12);
    cr_assert_arr_eq(gl_contents_of(oc_gl_name(made), 12), ((unsigned[3]){ 0 }), 12);
}

Test(contexts, an_environment_made_without_gl_can_attach, .fini = close_gl, .timeout = SECONDS_ALLOWED) {
    open_headless_gl();
    open_default_env();
    assert_ok(oc_gl_attach(env, &(oc_env_desc){ .gl_loader = host.loader }));
    oc_buffer *buffer = shared_buffer_of(OC_UINT, 1, NULL);
    oc_launch(kernel_from(add), oc_range1(1), buffer, 4);
    assert_ok(oc_gl_handoff(env));
    cr_assert_eq(*(const unsigned *)gl_contents_of(oc_gl_name(buffer), 4), 4);
    assert_ok(oc_gl_detach(env));
    assert_not_created(oc_gl_name(buffer), OC_ERROR_INVALID, "detached");
    cr_assert_eq(*(unsigned *)contents_of(buffer), 4);
}
