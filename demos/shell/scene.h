/* What the shell asks of a scene. GL objects need no cleanup: they go with the context. */
#ifndef OCIUS_DEMO_SCENE_H
#define OCIUS_DEMO_SCENE_H

#include "shell/camera.h"
#include "shell/controls.h"
#include "shell/options.h"

#include <ocius/particles.h>

/* What the shell lends a scene for all its life. */
typedef struct stage {
    oc_env *env;
    oc_particle_renderer *renderer;
    const options *options;
    camera *camera;
    pointer pointer;
    char description[96]; /* The scene's line in the HUD. */
} stage;

typedef struct scene {
    const char *name;
    const char *action; /* What the right mouse button does. */
    control *controls;
    /* Places the camera. On failure the reason has been printed; destroy() follows either way. */
    bool (*create)(stage *on);
    /* Goes to the first moment. The shell learns of a failure here, or in the next two, from the environment. */
    void (*start)(void);
    void (*step)(const stage *on, float seconds);
    void (*draw)(const stage *on, const view *from);
    void (*destroy)(void);
    /* After a kernel has been replaced: runs again what does not run each step. May be NULL. */
    bool (*reloaded)(oc_env *env);
} scene;

extern const scene volcano_scene, fireworks_scene, galaxy_scene, sand_scene;

/* --particles, or else `for_a_core` for each CPU core that the device is worth, up to `most`. */
size_t stage_count(const stage *on, size_t for_a_core, size_t most);
void stage_draw(const stage *on, oc_particles *particles, const view *from, const oc_particle_style *style);

#endif
