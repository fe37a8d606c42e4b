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

    mat4 to_eye;
    mat4 projection;
    glm_look(made.eye, made.forward, GLM_YUP, to_eye);
    glm_perspective(FIELD_OF_VIEW, aspect, self->distance / 50, self->distance * 100, projection);
    glm_mat4_mul(projection, to_eye, made.to_clip);
    return made;
}
