#include "support/gl_case.h"

gl_host host;

static void give_up(bool glx, oc_interop path, const char *reason) {
    char name[32];
    snprintf(name, sizeof name, "%s_%s", glx ? "glx" : "egl", oc_interop_name(path));
    skip_unless_required(name, reason);
}

void open_gl_case(bool glx, oc_interop path) {
    if (!(glx ? gl_host_open_window(&host, 64, 64, NULL) : gl_host_open_headless(&host)))
        give_up(glx, path, host.problem);
    if (!try_env((oc_env_desc){ .gl_loader = host.loader, .interop = path })) {
        cr_assert_eq(oc_last_status(), OC_ERROR_INTEROP, "%s", oc_last_error());
        give_up(glx, path, oc_last_error());
    }
    cr_assert_eq(oc_gl_interop(env), path);
}

void open_headless_gl(void) {
    cr_assert(gl_host_open_headless(&host), "%s", host.problem);
}

void close_gl(void) {
    close_env();
    gl_host_close(&host);
}

oc_buffer *shared_buffer_of(oc_type type, size_t count, const void *data) {
    oc_buffer *buffer =
        oc_buffer_create(env, &(oc_buffer_desc){ .type = type, .count = count, .data = data, .gl = true });
    cr_assert(buffer, "%s", oc_last_error());
    return buffer;
}

GLuint gl_buffer_of(size_t bytes, const void *data) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)bytes, data, GL_DYNAMIC_COPY);
    return buffer;
}

void gl_copy(GLuint from, GLuint to, size_t to_offset, size_t bytes) {
    glBindBuffer(GL_COPY_READ_BUFFER, from);
    glBindBuffer(GL_COPY_WRITE_BUFFER, to);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, (GLintptr)to_offset, (GLsizeiptr)bytes);
}

static void *fresh_memory(size_t bytes) {
    static void *memory;
    free(memory);
    memory = malloc(bytes);
    return memset(memory, 0xa5, bytes);
}

const void *gl_contents_of(GLuint buffer, size_t bytes) {
    void *contents = fresh_memory(bytes);
    GLuint copy = gl_buffer_of(bytes, NULL);
    gl_copy(buffer, copy, 0, bytes);
    glGetBufferSubData(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)bytes, contents);
    glDeleteBuffers(1, &copy);
    return contents;
}

void gl_bind_target(int width, int height) {
    GLuint vertex_array = 0;
    GLuint framebuffer = 0;
    GLuint colour = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenRenderbuffers(1, &colour);
    glBindRenderbuffer(GL_RENDERBUFFER, colour);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_R32UI, width, height);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
    cr_assert_eq(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    glViewport(0, 0, width, height);
    glClearBufferuiv(GL_COLOR, 0, (GLuint[4]){ 0 });
}

const GLuint *gl_read_target(int width, int height) {
    GLuint *pixels = fresh_memory(sizeof(GLuint) * width * height);
    glReadPixels(0, 0, width, height, GL_RED_INTEGER, GL_UNSIGNED_INT, pixels);
    return pixels;
}

void gl_use(const shader_desc *desc) {
    GLuint program = shader_create(desc);
    cr_assert(program);
    glUseProgram(program);
}

void gl_set(const char *uniform, GLuint value) {
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    glUniform1ui(glGetUniformLocation((GLuint)program, uniform), value);
}
