#include "shell/hud.h"

#include "embedded/hud_frag.h"
#include "embedded/hud_vert.h"
#include "support/shader.h"

#include <stb_easy_font.h>

/* As stb_easy_font writes it; four make a quad. */
typedef struct vertex {
    float x, y, z;
    unsigned char colour[4];
} vertex;

enum {
    MAX_QUADS = 4096,
    MARGIN = 6,
    PADDING = 5
};

bool hud_create(hud *self) {
    static GLushort indices[MAX_QUADS][6];
    static const int corners[] = { 0, 1, 2, 0, 2, 3 };
    for (int i = 0; i < MAX_QUADS * 6; i++) indices[i / 6][i % 6] = (GLushort)(i / 6 * 4 + corners[i % 6]);
    GLuint index_buffer = 0;
    glGenVertexArrays(1, &self->vertex_array);
    glBindVertexArray(self->vertex_array);
    glGenBuffers(1, &index_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, index_buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    glGenBuffers(1, &self->vertices);
    vertex_attribute(0, self->vertices, 2, GL_FLOAT, sizeof(vertex), 0);
    vertex_attribute(1, self->vertices, 4, GL_UNSIGNED_BYTE, sizeof(vertex), offsetof(vertex, colour));
    self->program = shader_create(&(shader_desc){ .vertex = hud_vert, .fragment = hud_frag });
    return self->program != 0;
}

void hud_draw(const hud *self, char *text, int width, int height) {
    static vertex quads[MAX_QUADS][4];
    for (char *at = text; *at; at++)
        if (*at != '\n' && (*at < ' ' || *at > '~')) *at = '?';

    float right = (float)(MARGIN + 2 * PADDING + stb_easy_font_width(text));
    float bottom = (float)(MARGIN + PADDING + stb_easy_font_height(text) + 1);
    for (int i = 0; i < 4; i++)
        quads[0][i] = (vertex){ i == 1 || i == 2 ? right : MARGIN, i >= 2 ? bottom : MARGIN, 0, { 8, 8, 16, 120 } };
    int count =
        1 + stb_easy_font_print(MARGIN + PADDING, MARGIN + PADDING, text, (unsigned char[]){ 240, 232, 224, 255 },
                                quads[1], sizeof quads - sizeof quads[0]);

    int scale = 1 + height / 720;
    glUseProgram(self->program);
    glUniform2f(glGetUniformLocation(self->program, "scale"), (float)scale / (float)width,
                (float)scale / (float)height);
    glBindVertexArray(self->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->vertices);
    glBufferData(GL_ARRAY_BUFFER, count * (GLsizeiptr)sizeof quads[0], quads, GL_STREAM_DRAW);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDrawElements(GL_TRIANGLES, count * 6, GL_UNSIGNED_SHORT, NULL);
}
