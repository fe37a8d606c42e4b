#include "renderer.hpp"

#include <cstddef>
#include <cstdio>
#include <fstream>
#include <vector>

static const char vertex_shader[] = R"(#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
uniform float aspect;
out vec3 normal;
out vec2 uv;
void main() {
    normal = vertex_normal;
    uv = vertex_uv;
    vec3 seen = mat3(0.92, 0, 0.39, 0, 1, 0, -0.39, 0, 0.92) * position;
    gl_Position = vec4(seen.x / aspect, seen.y, -0.3 * seen.z, 1.12 - 0.2 * seen.z);
})";

static const char fragment_shader[] = R"(#version 330 core
uniform sampler2D fabric;
in vec3 normal;
in vec2 uv;
out vec4 pixel;
void main() {
    float sun = dot(normalize(gl_FrontFacing ? normal : -normal), normalize(vec3(-0.6, 0.45, 0.65)));
    pixel = vec4(texture(fabric, uv).rgb * (0.38 + 0.8 * max(sun, -0.3 * sun)), 1);
})";

static void attach_shader(GLuint program, GLenum stage, const char *source) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    char log[1024] = "";
    glGetShaderInfoLog(shader, sizeof log, nullptr, log);
    std::fputs(log, stderr);
    glAttachShader(program, shader);
}

GLuint create_program() {
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_shader);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(program);
    return program;
}

template <typename Element> static GLuint create_buffer(GLenum target, const std::vector<Element> &elements) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, GLsizeiptr(elements.size() * sizeof(Element)), elements.data(), GL_DYNAMIC_DRAW);
    return buffer;
}

Mesh::Mesh() {
    std::vector<Vertex> vertices;
    std::vector<GLuint> indices;
    for (GLuint y = 0, i = 0; y < rows; y++)
        for (GLuint x = 0; x < columns; x++, i++) {
            vertices.push_back({ {}, {}, { float(x) / (columns - 1), float(y) / (rows - 1) } });
            if (x && y) indices.insert(indices.end(), { i, i - columns, i - 1, i - 1, i - columns, i - columns - 1 });
        }
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    create_buffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    vertex_buffer = create_buffer(GL_ARRAY_BUFFER, vertices);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), nullptr);
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), reinterpret_cast<void *>(12));
    glVertexAttribPointer(2, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), reinterpret_cast<void *>(24));
    for (GLuint attribute = 0; attribute < 3; attribute++) glEnableVertexAttribArray(attribute);

    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 4 * (columns - 1), 4 * (rows - 1), 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void draw(GLuint program, const Mesh &mesh, int width, int height) {
    glViewport(0, 0, width, height);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.07F, 0.07F, 0.1F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUseProgram(program);
    glUniform1f(glGetUniformLocation(program, "aspect"), float(width) / float(height));
    glBindTexture(GL_TEXTURE_2D, mesh.texture);
    glBindVertexArray(mesh.vertex_array);
    glDrawElements(GL_TRIANGLES, 6 * (columns - 1) * (rows - 1), GL_UNSIGNED_INT, nullptr);
}

bool save_ppm(const char *path, int width, int height) {
    std::ofstream file(path, std::ios::binary);
    file << "P6\n" << width << ' ' << height << "\n255\n";
    std::vector<char> row(3 * std::size_t(width));
    for (int y = height - 1; y >= 0; y--) {
        glReadPixels(0, y, width, 1, GL_RGB, GL_UNSIGNED_BYTE, row.data());
        file.write(row.data(), std::streamsize(row.size()));
    }
    if (!file.flush()) std::perror(path);
    return file.good();
}
