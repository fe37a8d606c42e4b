// The application as it was before Ocius: plain GL. Its objects go with the context.
#pragma once

#include <epoxy/gl.h>

constexpr int columns = 65, rows = 41;

struct Vertex {
    float position[3];
    float normal[3];
    float uv[2];
};

// A textured grid of columns * rows vertices.
struct Mesh {
    Mesh();
    GLuint vertex_array = 0, vertex_buffer = 0, texture = 0;
};

GLuint create_program();
void draw(GLuint program, const Mesh &mesh, int width, int height);
bool save_ppm(const char *path, int width, int height);
