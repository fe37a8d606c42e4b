/* A scene's settings, which the arrow keys and --set change. A list of them ends in one with no name. */
#ifndef OCIUS_DEMO_CONTROLS_H
#define OCIUS_DEMO_CONTROLS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct control {
    const char *name;
    float value;
    float low;
    float high;
    const char *const *choices; /* If set, the names of the whole numbers from 0 to `high`. */
} control;

/* Takes "name=value". Says what is wrong with it on stderr. */
bool controls_set(control *list, const char *assignment);
/* Takes a GLFW key: left and right choose, up and down change. */
void controls_press(control *list, size_t *chosen, int key);
void controls_describe(const control *list, size_t chosen, char *line, size_t size);

#endif
