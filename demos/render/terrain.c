#include "render/terrain.h"

#include "embedded/terrain_frag.h"
#include "embedded/terrain_vert.h"
#include "render/textures.h"
#include "support/gl_host.h"

#include <stdio.h>
#include <stdlib.h>

/* Picks the grid lines that the mesh uses: all near `focus`, and one fewer in each further `detail`. */
static size_t pick_lines(size_t count, float focus, float detail, GLuint *lines) {
    size_t picked = 0;
    for (size_t line = 0; line < count - 1; line += 1 + (size_t)(fabsf((float)line - focus) / detail))
        lines[picked++] = (GLuint)line;
    lines[picked++] = (GLuint)(count - 1);
    return picked;
}

/* Whole grid lines are left out, so the mesh has no cracks. Light comes from textures, which keep every sample. */
static bool create_indices(terrain_renderer *self, const oc_heightfield *field, const vec3 focus) {
    const float detail = gl_is_software() ? 70 : 500;
    GLuint *columns = malloc((field->columns + field->rows) * sizeof(GLuint));
    if (!columns) return false;
    GLuint *rows = columns + field->columns;
    size_t column_count = pick_lines(field->columns, focus[0] / field->cell_x, detail, columns);
    size_t row_count = pick_lines(field->rows, focus[2] / field->cell_z, detail, rows);

    GLuint *indices = malloc(6 * column_count * row_count * sizeof(GLuint));
    static const int corners[6][2] = { { 0, 0 }, { 0, 1 }, { 1, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 } };
    for (size_t row = 0; indices && row + 1 < row_count; row++)
        for (size_t column = 0; column + 1 < column_count; column++)
            for (size_t i = 0; i < 6; i++)
                indices[self->index_count++] =
                    rows[row + corners[i][1]] * (GLuint)field->columns + columns[column + corners[i][0]];
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, self->index_count * (GLsizeiptr)sizeof(GLuint), indices, GL_STATIC_DRAW);
    free(indices);
    free(columns);
    return self->index_count > 0;
}

void terrain_renderer_update(terrain_renderer *self, const oc_terrain *terrain, const oc_buffer *lava) {
    const oc_heightfield field = oc_terrain_heightfield(terrain);
    const oc_terrain_vertices vertices = oc_terrain_buffers(terrain);
    const int width = (int)field.columns;
    const int height = (int)field.rows;
    const texture_desc textures[] = {
        { GL_RGBA8_SNORM, GL_RGBA, GL_BYTE, width, height, .buffer = oc_gl_name(vertices.normals) },
        { GL_RG8, GL_RG, GL_UNSIGNED_BYTE, width, height, .buffer = oc_gl_name(vertices.light) },
        { GL_R32F, GL_RED, GL_FLOAT, width, height, .buffer = oc_gl_name(lava) },
    };
    glDeleteTextures(3, self->textures);
    for (int i = 0; i < 3; i++) self->textures[i] = texture_create(&textures[i]);
}

bool terrain_renderer_create(terrain_renderer *self, const oc_terrain *terrain, const oc_buffer *lava,
                             const vec3 focus) {
    const oc_heightfield field = oc_terrain_heightfield(terrain);
    const oc_terrain_vertices vertices = oc_terrain_buffers(terrain);
    *self = (terrain_renderer){ .program = scene_shader_create(terrain_vert, NULL, terrain_frag) };
    if (!self->program) return false;
    glUseProgram(self->program);
    glUniform4f(glGetUniformLocation(self->program, "grid"), field.cell_x, field.cell_z, (float)field.columns,
                (float)field.rows);

    const char *const names[] = { "normals", "light", "lava" };
    for (int i = 0; i < 3; i++) glUniform1i(glGetUniformLocation(self->program, names[i]), 1 + i);
    terrain_renderer_update(self, terrain, lava);

    glGenVertexArrays(1, &self->vertex_array);
    glBindVertexArray(self->vertex_array);
    vertex_attribute(0, oc_gl_name(vertices.positions), 3, GL_FLOAT, 0, 0);
    if (create_indices(self, &field, focus)) return true;
    fprintf(stderr, "ocius-demo: out of memory for the terrain's mesh\n");
    return false;
}

void terrain_renderer_draw(const terrain_renderer *self) {
    glUseProgram(self->program);
    for (GLuint i = 0; i < 3; i++) texture_bind(1 + i, self->textures[i]);
    glBindVertexArray(self->vertex_array);
    glEnable(GL_CULL_FACE);
    glDrawElements(GL_TRIANGLES, self->index_count, GL_UNSIGNED_INT, NULL);
    glDisable(GL_CULL_FACE);
}
