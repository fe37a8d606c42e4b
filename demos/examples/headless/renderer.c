#include "renderer.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <stdio.h>

#define SIZE 600

static const char vertex_shader[] = "#version 330 core\n"
                                    "layout(location = 0) in vec4 position_u;\n"
                                    "layout(location = 1) in vec4 normal_v;\n"
                                    "out vec3 normal;\n"
                                    "out vec2 uv;\n"
                                    "void main() {\n"
                                    "    normal = normal_v.xyz;\n"
                                    "    uv = vec2(position_u.w, normal_v.w);\n"
                                    "    gl_Position = vec4(position_u.xy, -position_u.z, 3.8 - 0.2 * position_u.z);\n"
                                    "}\n";

static const char fragment_shader[] =
    "#version 330 core\n"
    "uniform sampler2D glaze;\n"
    "in vec3 normal;\n"
    "in vec2 uv;\n"
    "out vec4 pixel;\n"
    "void main() {\n"
    "    vec3 n = normalize(normal), lamp = normalize(vec3(-0.5, 0.7, 0.7));\n"
    "    float gleam = pow(max(reflect(-lamp, n).z, 0.0), 50.0);\n"
    "    pixel = vec4(texture(glaze, uv).rgb * (0.25 + 0.85 * max(dot(n, lamp), 0.0)) + 0.6 * gleam, 1);\n"
    "}\n";

static void attach_shader(GLuint program, GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    char log[1024] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    fputs(log, stderr);
    glAttachShader(program, shader);
}

static void attach_storage(GLenum attachment, GLenum format, int samples) {
    GLuint renderbuffer;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, SIZE, SIZE);
    glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

static void draw(GLuint vertex_buffer, int vertex_count, GLuint texture) {
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_shader);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(program);
    glUseProgram(program);

    GLuint vertex_array;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 32, NULL);
    glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, 32, (void *)16);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);

    glViewport(0, 0, SIZE, SIZE);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.07F, 0.07F, 0.1F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, vertex_count);
}

static bool save_ppm(const char *path) {
    unsigned char row[3 * SIZE];
    FILE *file = fopen(path, "wb");
    bool saved = file && fprintf(file, "P6\n%d %d\n255\n", SIZE, SIZE) > 0;
    for (int y = SIZE - 1; saved && y >= 0; y--) {
        glReadPixels(0, y, SIZE, 1, GL_RGB, GL_UNSIGNED_BYTE, row);
        saved = fwrite(row, sizeof row, 1, file) == 1;
    }
    if (file && fclose(file) != 0) saved = false;
    if (!saved) perror(path);
    return saved;
}

bool render_to_ppm(const char *path, unsigned vertex_buffer, int vertex_count, unsigned texture) {
    GLuint multisampled, resolved;
    glGenFramebuffers(1, &multisampled);
    glBindFramebuffer(GL_FRAMEBUFFER, multisampled);
    attach_storage(GL_COLOR_ATTACHMENT0, GL_RGBA8, 4);
    attach_storage(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, 4);
    draw(vertex_buffer, vertex_count, texture);

    glGenFramebuffers(1, &resolved);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved);
    attach_storage(GL_COLOR_ATTACHMENT0, GL_RGBA8, 0);
    glBlitFramebuffer(0, 0, SIZE, SIZE, 0, 0, SIZE, SIZE, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
    return save_ppm(path);
}
