#include "support/shader.h"

#include <stdio.h>

static void attach(GLuint program, GLenum stage, const shader_desc *desc, const char *source) {
    if (!source) return;
    const char *parts[] = { "#version ",   desc->version ? desc->version : "330 core",
                            "\n",          desc->common ? desc->common : "",
                            "\n#line 1\n", source };
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, sizeof parts / sizeof parts[0], parts, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[4096] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fprintf(stderr, "a shader does not compile:\n%s\n", log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint shader_create(const shader_desc *desc) {
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, desc, desc->vertex);
    attach(program, GL_GEOMETRY_SHADER, desc, desc->geometry);
    attach(program, GL_FRAGMENT_SHADER, desc, desc->fragment);
    attach(program, GL_COMPUTE_SHADER, desc, desc->compute);
    if (desc->feedback) glTransformFeedbackVaryings(program, 1, &desc->feedback, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return program;
    char log[4096] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    fprintf(stderr, "a shader does not link:\n%s\n", log);
    glDeleteProgram(program);
    return 0;
}

void vertex_attribute(GLuint index, GLuint buffer, GLint lanes, GLenum type, GLsizei stride, size_t offset) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer. */
    glVertexAttribPointer(index, lanes, type, GL_TRUE, stride, (const void *)offset);
    glEnableVertexAttribArray(index);
}
