#ifndef OCIUS_DEMO_HUD_H
#define OCIUS_DEMO_HUD_H

#include <glad/gl.h>

#include <stdbool.h>

typedef struct hud {
    GLuint program;
    GLuint vertex_array;
    GLuint vertices;
} hud;

bool hud_create(hud *self);
/* Draws lines of text on a panel at the top left. What is not ASCII becomes '?', in `text` too. */
void hud_draw(const hud *self, char *text, int width, int height);

#endif
