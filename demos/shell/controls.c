#include "shell/controls.h"

#include <GLFW/glfw3.h>
#include <cglm/cglm.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PRESSES_ACROSS 20

static bool take(control *self, const char *text) {
    char *end = NULL;
    float value = strtof(text, &end);
    if (*end || end == text || self->choices) value = NAN;
    for (int i = 0; self->choices && i <= (int)self->high; i++)
        if (strcmp(text, self->choices[i]) == 0) value = (float)i;
    if (!(value >= self->low && value <= self->high)) return false;
    self->value = value;
    return true;
}

bool controls_set(control *list, const char *assignment) {
    for (control *each = list; each->name; each++) {
        size_t length = strlen(each->name);
        if (strncmp(assignment, each->name, length) == 0 && assignment[length] == '=' &&
            take(each, assignment + length + 1))
            return true;
    }
    fprintf(stderr, "ocius-demo: --set cannot take \"%s\". This scene has:", assignment);
    for (; list->name; list++) {
        fprintf(stderr, "\n  %s:", list->name);
        if (!list->choices) fprintf(stderr, " %g to %g", list->low, list->high);
        for (int i = 0; list->choices && i <= (int)list->high; i++) fprintf(stderr, " %s", list->choices[i]);
    }
    fputc('\n', stderr);
    return false;
}

void controls_press(control *list, size_t *chosen, int key) {
    if (key == GLFW_KEY_RIGHT && list[*chosen + 1].name) ++*chosen;
    if (key == GLFW_KEY_LEFT && *chosen) --*chosen;
    control *changed = &list[*chosen];
    float stride = changed->choices ? 1 : (changed->high - changed->low) / PRESSES_ACROSS;
    float change = (float)((key == GLFW_KEY_UP) - (key == GLFW_KEY_DOWN)) * stride;
    changed->value = glm_clamp(changed->value + change, changed->low, changed->high);
}

void controls_describe(const control *list, size_t chosen, char *line, size_t size) {
    size_t used = 0;
    for (size_t i = 0; list[i].name && used < size; i++) {
        char number[32];
        snprintf(number, sizeof number, "%.2f", list[i].value);
        used += (size_t)snprintf(line + used, size - used, i == chosen ? "[%s %s]  " : "%s %s  ", list[i].name,
                                 list[i].choices ? list[i].choices[(int)list[i].value] : number);
    }
}
