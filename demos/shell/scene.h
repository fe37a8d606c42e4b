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
    oc_gl_loader loader;
    pointer pointer;
    vec3 steering;         /* From -1 to 1: to the right, up and ahead. */
    char description[200]; /* The scene's line in the HUD. */
} stage;

typedef struct scene {
    const char *name;
    const char *action; /* What the right mouse button does, and any keys of its own. */
    control *controls;
    /* Places the camera. On failure the reason has been printed; destroy() follows either way. */
    bool (*create)(stage *on);
    /* Goes to the first moment. The shell learns of a failure here, or in the next two, from the environment. */
    void (*start)(void);
    void (*step)(stage *on, float seconds);
    void (*draw)(const stage *on, const view *from);
    void (*destroy)(void);
    /* The rest may be NULL. After a kernel has been replaced, this runs again what does not run each step. */
    bool (*reloaded)(oc_env *env);
    void (*press)(stage *on, int key);
    void (*open)(stage *on, const char *path);
    bool (*save)(stage *on, const char *path);
} scene;

extern const scene volcano_scene, fireworks_scene, galaxy_scene, sand_scene, terrain_scene, multi_scene;

/* --particles, or else `for_a_core` for each CPU core that the device is worth, up to `most`. */
size_t stage_count(const stage *on, size_t for_a_core, size_t most);
void stage_draw(const stage *on, oc_particles *particles, const view *from, const oc_particle_style *style);

#endif
