/* What the shell asks of a scene. GL objects need no cleanup: they go with the context. */
#ifndef OCIUS_DEMO_SCENE_H
#define OCIUS_DEMO_SCENE_H

#include "shell/camera.h"
#include "shell/options.h"

#include <ocius/ocius.h>

typedef struct scene {
    const char *name;
    /* Places the camera. On failure the reason has been printed; destroy() follows either way. */
    bool (*create)(oc_env *env, const options *with, camera *start);
    /* Launches kernels; the shell hands off. */
    void (*step)(float seconds);
    /* After a kernel has been replaced: runs again what does not run each step. */
    bool (*reloaded)(oc_env *env);
    void (*draw)(const view *from);
    /* A line for the HUD. */
    const char *(*describe)(void);
    void (*destroy)(void);
} scene;

extern const scene volcano_scene;

#endif
