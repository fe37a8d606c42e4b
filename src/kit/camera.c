#include "render.h"

bool oc__camera_complete(const oc__caller *caller, const oc_camera *given, oc_camera *full) {
    static const float identity[16] = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 };
    const float huge = 1e18F;
    *full = (oc_camera){ given && given->view ? given->view : identity,
                         given && given->projection ? given->projection : identity };
    const oc__rule rules[] = { { "view", full->view, 16, -huge, huge },
                               { "projection", full->projection, 16, -huge, huge } };
    return oc__follows(caller, rules, OC__LENGTH(rules));
}

void oc__camera_to_clip(const oc_camera *camera, double matrix[16]) {
    for (size_t i = 0; i < 16; i++) {
        matrix[i] = 0;
        for (size_t k = 0; k < 4; k++)
            matrix[i] += (double)camera->projection[4 * k + i % 4] * (double)camera->view[i / 4 * 4 + k];
    }
}
