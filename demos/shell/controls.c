#include "shell/controls.h"

#include <GLFW/glfw3.h>
#include <cglm/cglm.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PRESSES_ACROSS 20

bool controls_set(control *list, const char *assignment) {
    for (control *each = list; each->name; each++) {
        size_t length = strlen(each->name);
        if (strncmp(assignment, each->name, length) != 0 || assignment[length] != '=') continue;
        char *end = NULL;
        float value = strtof(assignment + length + 1, &end);
        if (*end || end == assignment + length + 1 || !(value >= each->low && value <= each->high)) break;
        each->value = value;
        return true;
    }
    fprintf(stderr, "ocius-demo: --set cannot take \"%s\". This scene has:\n", assignment);
    for (; list->name; list++)
        fprintf(stderr, "  %s=%g, from %g to %g\n", list->name, list->value, list->low, list->high);
    return false;
}

void controls_press(control *list, size_t *chosen, int key) {
    if (key == GLFW_KEY_RIGHT && list[*chosen + 1].name) ++*chosen;
    if (key == GLFW_KEY_LEFT && *chosen) --*chosen;
    control *changed = &list[*chosen];
    float change =
        (float)((key == GLFW_KEY_UP) - (key == GLFW_KEY_DOWN)) * (changed->high - changed->low) / PRESSES_ACROSS;
    changed->value = glm_clamp(changed->value + change, changed->low, changed->high);
}

void controls_describe(const control *list, size_t chosen, char *line, size_t size) {
    size_t used = 0;
    for (size_t i = 0; list[i].name && used < size; i++)
        used += (size_t)snprintf(line + used, size - used, i == chosen ? "[%s %.2f]  " : "%s %.2f  ", list[i].name,
                                 list[i].value);
}
