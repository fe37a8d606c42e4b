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
/* Draws `status` on a panel at the top left, and the first lines of `error`, which may be empty, in red below it. */
void hud_draw(const hud *self, const char *status, const char *error, int width, int height);

#endif
