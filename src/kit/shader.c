#include "render.h"

GLuint oc__shader_create(const oc__painter *gl, const char *defines, const char *vertex, const char *fragment,
                         const char *const *samplers, const char *call) {
    char logs[3][512] = { "", "", "" };
    GLuint program = gl->CreateProgram();
    for (int stage = 0; stage < (fragment ? 2 : 1); stage++) {
        const char *parts[] = { "#version 330 core\n", defines, stage ? fragment : vertex };
        GLuint shader = gl->CreateShader(stage ? GL_FRAGMENT_SHADER : fragment ? GL_VERTEX_SHADER : GL_COMPUTE_SHADER);
        gl->ShaderSource(shader, 3, parts, NULL);
        gl->CompileShader(shader);
        gl->GetShaderInfoLog(shader, sizeof logs[stage], NULL, logs[stage]);
        gl->AttachShader(program, shader);
        gl->DeleteShader(shader);
    }
    gl->LinkProgram(program);
    GLint linked = 0;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        gl->GetProgramInfoLog(program, sizeof logs[2], NULL, logs[2]);
        gl->DeleteProgram(program);
        oc_fail(gl->env, OC_ERROR_GL, "%s: GL rejects the renderer's shader:\n%s%s%s", call, logs[0], logs[1], logs[2]);
        return 0;
    }
    gl->UseProgram(program);
    for (GLint unit = 0; samplers[unit]; unit++) gl->Uniform1i(gl->GetUniformLocation(program, samplers[unit]), unit);
    return program;
}

void oc__set_uniforms(const oc__painter *gl, GLuint program, const oc__uniform *uniforms, size_t count) {
    for (size_t i = 0; i < count; i++)
        gl->Uniform4fv(gl->GetUniformLocation(program, uniforms[i].name), 1, uniforms[i].values);
}
