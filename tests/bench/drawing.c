#include "drawing.h"

#include "bench.h"
#include "support/shader.h"

enum {
    TARGET_SIZE = 256
};

void open_drawing(gl_host *host) {
    /* A window if there is a display, since some drivers have the khr path under GLX only. */
    require(gl_host_open_window(host, 64, 64, NULL) || gl_host_open_headless(host), host->problem);
    GLuint framebuffer = 0;
    GLuint colour = 0;
    GLuint vertex_array = 0;
    glGenRenderbuffers(1, &colour);
    glBindRenderbuffer(GL_RENDERBUFFER, colour);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, TARGET_SIZE, TARGET_SIZE);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
    glViewport(0, 0, TARGET_SIZE, TARGET_SIZE);
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glEnableVertexAttribArray(0);
    glUseProgram(shader_create(&(shader_desc){
        .vertex = "layout(location = 0) in vec4 point; void main() { gl_Position = vec4(point.xyz, 1); }",
        .fragment = "out vec4 pixel; void main() { pixel = vec4(1); }" }));
}

float float_in_buffer(GLuint buffer, size_t offset) {
    GLuint copy = 0;
    float value = -1;
    glGenBuffers(1, &copy);
    glBindBuffer(GL_COPY_READ_BUFFER, buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, copy);
    glBufferData(GL_COPY_WRITE_BUFFER, sizeof value, NULL, GL_STREAM_READ);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)offset, 0, sizeof value);
    glGetBufferSubData(GL_COPY_WRITE_BUFFER, 0, sizeof value, &value);
    glDeleteBuffers(1, &copy);
    return value;
}

void ignore_log(oc_log_level level, const char *message, void *user) {
    (void)level, (void)message, (void)user;
}

void bind_frame(int width, int height) {
    const GLenum formats[] = { GL_RGBA8, GL_DEPTH_COMPONENT24 };
    const GLenum attachments[] = { GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT };
    GLuint renderbuffers[2];
    glGenRenderbuffers(2, renderbuffers);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, formats[i], width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER, renderbuffers[i]);
    }
    glViewport(0, 0, width, height);
    glEnable(GL_DEPTH_TEST);
}

oc_env *open_sharing_env(gl_host *host) {
    /* For the peers. */
    gl_host_ask_for(4, 3);
    open_drawing(host);
    oc_env *env = oc_env_create(&(oc_env_desc){ .gl_loader = host->loader, .log = ignore_log });
    require(env, oc_last_error());
    return env;
}
