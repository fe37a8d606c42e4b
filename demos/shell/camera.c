#include "shell/camera.h"

#define FIELD_OF_VIEW 0.62F

void camera_turn(camera *self, float yaw, float pitch) {
    self->yaw += yaw;
    self->pitch = glm_clamp(self->pitch + pitch, self->min_pitch, 1.5F);
}

void camera_zoom(camera *self, float factor) {
    self->distance = glm_clamp(self->distance * factor, self->min_distance, 12 * self->min_distance);
}

view camera_view(const camera *self, int width, int height, float seconds) {
    view made = { .forward = { -cosf(self->pitch) * sinf(self->yaw), -sinf(self->pitch),
                               -cosf(self->pitch) * cosf(self->yaw) } };
    for (int i = 0; i < 3; i++) made.eye[i] = self->target[i] - made.forward[i] * self->distance;
    made.eye[3] = seconds;

    float aspect = (float)width / (float)height;
    float half_height = tanf(FIELD_OF_VIEW / 2);
    glm_vec3_cross(made.forward, GLM_YUP, made.right);
    glm_vec3_cross(made.right, made.forward, made.up);
    glm_vec3_scale_as(made.right, half_height * aspect, made.right);
    glm_vec3_scale_as(made.up, half_height, made.up);
    made.up[3] = 2 * half_height / (float)height;

    glm_look(made.eye, made.forward, GLM_YUP, made.to_eye);
    glm_perspective(FIELD_OF_VIEW, aspect, self->distance / 50, self->distance * 100, made.projection);
    glm_mat4_mul(made.projection, made.to_eye, made.to_clip);
    return made;
}

void pointer_aim(pointer *self, const view *from, float x, float y) {
    for (int i = 0; i < 3; i++) {
        self->eye[i] = from->eye[i];
        self->forward[i] = from->forward[i];
        self->ray[i] = from->forward[i] + from->right[i] * (2 * x - 1) + from->up[i] * (1 - 2 * y);
    }
}

static bool point_along(const pointer *self, float far, vec3 found) {
    if (!(self->is_down || self->was_pressed) || !(far > 0 && far < 1e6F)) return false;
    for (int i = 0; i < 3; i++) found[i] = self->eye[i] + self->ray[i] * far;
    return true;
}

bool pointer_at_height(const pointer *self, float height, vec3 found) {
    return point_along(self, (height - self->eye[1]) / self->ray[1], found);
}

bool pointer_at_depth(const pointer *self, const vec3 anchor, vec3 found) {
    float far = 0;
    for (int i = 0; i < 3; i++) far += (anchor[i] - self->eye[i]) * self->forward[i];
    return point_along(self, far, found);
}
