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

    MAX_TEXT = 1024,
    MAX_PANEL_QUADS = 8191,
    MAX_QUADS = 2 * (1 + MAX_PANEL_QUADS), /* All that 16-bit indices reach. */
    WIDEST_LETTER = 9,
    MARGIN = 6,
    PADDING = 5
};

typedef struct batch {
    vertex quads[MAX_QUADS][4];
    int count;
} batch;

typedef struct style {
    unsigned char ink[4];
    unsigned char panel_opacity;
    int most_lines;
} style;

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

/* Keeps `most_lines` lines, broken to fit `width`. The font has only ASCII. */
static void wrap(const char *text, int width, int most_lines, char lines[MAX_TEXT]) {
    char *line = lines;
    char *end = lines;
    for (int count = 0; *text && count < most_lines && end + 2 < lines + MAX_TEXT; text++) {
        *end++ = (char)(*text == '\t' ? ' ' : *text == '\n' || (*text >= ' ' && *text <= '~') ? *text : '?');
        *end = '\0';
        if (*text != '\n' && text[1] != '\n' && stb_easy_font_width(line) > width - WIDEST_LETTER) *end++ = '\n';
        if (end[-1] != '\n') continue;
        line = end;
        count++;
    }
    *end = '\0';
}

/* Adds the panel's quads to `into`, and returns its bottom edge. */
static int add_panel(batch *into, const char *text, style look, int top, int screen_width) {
    char lines[MAX_TEXT];
    wrap(text, screen_width - 2 * (MARGIN + PADDING), look.most_lines, lines);
    const int right = MARGIN + 2 * PADDING + stb_easy_font_width(lines);
    const int bottom = top + PADDING + stb_easy_font_height(lines) + 1;
    for (int i = 0; i < 4; i++)
        into->quads[into->count][i] = (vertex){ (float)(i == 1 || i == 2 ? right : MARGIN),
                                                (float)(i >= 2 ? bottom : top),
                                                0,
                                                { 8, 8, 16, look.panel_opacity } };
    into->count++;
    into->count += stb_easy_font_print(MARGIN + PADDING, (float)(top + PADDING), lines, look.ink,
                                       into->quads[into->count], MAX_PANEL_QUADS * (int)sizeof into->quads[0]);
    return bottom;
}

void hud_draw(const hud *self, const char *status, const char *error, int width, int height) {
    static batch panels;
    const int scale = 1 + height / 720;
    panels.count = 0;
    const int bottom = add_panel(&panels, status, (style){ { 240, 232, 224, 255 }, 120, 14 }, MARGIN, width / scale);
    if (*error) add_panel(&panels, error, (style){ { 255, 84, 72, 255 }, 230, 8 }, bottom + MARGIN, width / scale);

    glUseProgram(self->program);
    glUniform2f(glGetUniformLocation(self->program, "scale"), (float)scale / (float)width,
                (float)scale / (float)height);
    glBindVertexArray(self->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->vertices);
    glBufferData(GL_ARRAY_BUFFER, panels.count * (GLsizeiptr)sizeof panels.quads[0], panels.quads, GL_STREAM_DRAW);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDrawElements(GL_TRIANGLES, panels.count * 6, GL_UNSIGNED_SHORT, NULL);
}
