#include "shell/input.h"

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode, (void)modifiers;
    input *self = glfwGetWindowUserPointer(window);
    if (action == GLFW_RELEASE) return;
    controls_press(self->scene->controls, &self->chosen_control, key);
    if (action != GLFW_PRESS) return;
    if (self->scene->press) self->scene->press(self->stage, key);
    if (key == GLFW_KEY_R) self->scene->start();
    if (key == GLFW_KEY_ESCAPE) glfwSetWindowShouldClose(window, GLFW_TRUE);
    if (key == GLFW_KEY_SPACE) self->paused = !self->paused;
    if (key == GLFW_KEY_H) self->hides_hud = !self->hides_hud;
}

static void on_cursor(GLFWwindow *window, double x, double y) {
    const double radians_per_pixel = 0.005;
    input *self = glfwGetWindowUserPointer(window);
    if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS) {
        camera_turn(self->stage->camera, (float)((self->cursor[0] - x) * radians_per_pixel),
                    (float)((y - self->cursor[1]) * radians_per_pixel));
        self->steered = true;
    }
    self->cursor[0] = x;
    self->cursor[1] = y;
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    (void)modifiers;
    input *self = glfwGetWindowUserPointer(window);
    if (button != GLFW_MOUSE_BUTTON_RIGHT) return;
    self->stage->pointer.is_down = action == GLFW_PRESS;
    self->stage->pointer.was_pressed |= action == GLFW_PRESS;
    self->steered = true;
}

static void on_scroll(GLFWwindow *window, double x, double y) {
    (void)x;
    const input *self = glfwGetWindowUserPointer(window);
    camera_zoom(self->stage->camera, powf(0.9F, (float)y));
}

static void on_drop(GLFWwindow *window, int count, const char **paths) {
    const input *self = glfwGetWindowUserPointer(window);
    if (count && self->scene->open) self->scene->open(self->stage, paths[0]);
}

void input_start(input *self) {
    const options *with = self->stage->options;
    self->hides_hud = with->no_hud;
    self->stage->pointer.is_down = self->stage->pointer.was_pressed = with->point[0] >= 0;
    if (!self->window) return;
    glfwSetWindowUserPointer(self->window, self);
    glfwSetKeyCallback(self->window, on_key);
    glfwSetCursorPosCallback(self->window, on_cursor);
    glfwSetMouseButtonCallback(self->window, on_button);
    glfwSetScrollCallback(self->window, on_scroll);
    glfwSetDropCallback(self->window, on_drop);
    glfwGetCursorPos(self->window, &self->cursor[0], &self->cursor[1]);
}

void input_poll(input *self) {
    static const int keys[3][2] = { { GLFW_KEY_D, GLFW_KEY_A },
                                    { GLFW_KEY_E, GLFW_KEY_Q },
                                    { GLFW_KEY_W, GLFW_KEY_S } };
    const options *with = self->stage->options;
    int size[] = { with->width, with->height };
    for (int i = 0; i < 3 && self->window; i++) {
        self->stage->steering[i] = (float)(glfwGetKey(self->window, keys[i][0]) - glfwGetKey(self->window, keys[i][1]));
        self->steered |= self->stage->steering[i] != 0;
    }
    if (self->window) glfwGetWindowSize(self->window, &size[0], &size[1]);
    if (with->point[0] >= 0) self->cursor[0] = with->point[0], self->cursor[1] = with->point[1];
    if (!size[0] || !size[1] || (!self->window && with->point[0] < 0)) return;
    const view from = camera_view(self->stage->camera, size[0], size[1], 0);
    pointer_aim(&self->stage->pointer, &from, (float)self->cursor[0] / (float)size[0],
                (float)self->cursor[1] / (float)size[1]);
}
