/* The keyboard, the mouse and dropped files. */
#ifndef OCIUS_DEMO_INPUT_H
#define OCIUS_DEMO_INPUT_H

#include "shell/scene.h"
#include "support/gl_host.h"

typedef struct input {
    const scene *scene;
    stage *stage;
    GLFWwindow *window; /* NULL when headless. */
    size_t chosen_control;
    bool paused;
    bool hides_hud;
    bool steered; /* The user has taken the camera, which then stops circling. */
    double cursor[2];
} input;

/* Needs the first three set. */
void input_start(input *self);
/* Sets the stage's pointer and steering for a step. */
void input_poll(input *self);

#endif
