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
    mat4 to_eye;
    mat4 projection;
    vec4 eye;   /* w: the scene's time in seconds. */
    vec4 right; /* These three span the rays: forward plus or minus each of the others reaches a corner. */
    vec4 up;    /* w: a pixel's height at a distance of 1. */
    vec4 forward;
} view;

/* The mouse, as a ray into the scene, and its right button. */
typedef struct pointer {
    vec3 eye;
    vec3 ray;
    vec3 forward;
    bool is_down;
    bool was_pressed; /* Since the last step. */
} pointer;

void camera_turn(camera *self, float yaw, float pitch);
void camera_zoom(camera *self, float factor);
view camera_view(const camera *self, int width, int height, float seconds);

/* `x` and `y` are fractions of the view, from its top left corner. */
void pointer_aim(pointer *self, const view *from, float x, float y);
/* Where it points on a level, or as far off as `anchor`. False if the button is up, or the ray misses. */
bool pointer_at_height(const pointer *self, float height, vec3 found);
bool pointer_at_depth(const pointer *self, const vec3 anchor, vec3 found);

#endif
