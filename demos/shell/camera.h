/* A camera that orbits a point. */
#ifndef OCIUS_DEMO_CAMERA_H
#define OCIUS_DEMO_CAMERA_H

#include <cglm/cglm.h>

typedef struct camera {
    vec3 target;
    float yaw;
    float pitch;
    float distance;
    float min_pitch; /* These keep it out of the ground. */
    float min_distance;
} camera;

/* Laid out as the View block in shaders/scene.glsl. */
typedef struct view {
    mat4 to_clip;
    vec4 eye;   /* w: the scene's time in seconds. */
    vec4 right; /* These three span the rays: forward plus or minus each of the others reaches a corner. */
    vec4 up;    /* w: a pixel's height at a distance of 1. */
    vec4 forward;
} view;

void camera_turn(camera *self, float yaw, float pitch);
void camera_zoom(camera *self, float factor);
view camera_view(const camera *self, int width, int height, float seconds);

#endif
