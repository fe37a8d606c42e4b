/* The demo's shell: a context, the frame loop and the controls. */
#include "shell/film.h"
#include "shell/hud.h"
#include "shell/input.h"
#include "shell/output.h"
#include "shell/reloader.h"
#include "shell/scene.h"
#include "support/clock.h"
#include "support/gl_host.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

/* Runs of a set length step by this, so that one command gives one picture. */
#define FIXED_STEP (1.0F / 60)

static const scene *const scenes[] = { &volcano_scene, &fireworks_scene, &galaxy_scene,
                                       &sand_scene,    &terrain_scene,   &multi_scene };

static struct {
    options options;
    const scene *scene;
    gl_host host;
    stage stage;
    input input;
    camera camera;
    film film;
    hud hud;
    reloader reloader;
    float seconds;
    double frame_ms; /* These two are running means. */
    double compute_ms;
} demo;

static volatile sig_atomic_t interrupted;

static void on_interrupt(int signal) {
    (void)signal;
    interrupted = true;
}

static bool open_context(void) {
    options *with = &demo.options;
    if (!with->headless && gl_host_open_window(&demo.host, with->width, with->height, "Ocius")) {
        glfwSwapInterval(with->frames ? 0 : 1);
        return true;
    }
    if (!with->headless) printf("no window (%s), so rendering to a file\n", demo.host.problem);
    static char default_screenshot[64];
    snprintf(default_screenshot, sizeof default_screenshot, "ocius-%s.png", demo.scene->name);
    if (!with->screenshot && !with->stats) with->screenshot = default_screenshot;
    if (!with->frames) with->frames = 30;
    if (gl_host_open_headless(&demo.host)) return true;
    fprintf(stderr, "ocius-demo: %s\n", demo.host.problem);
    return false;
}

static void draw_hud(int width, int height) {
    char controls[160] = "";
    char help[400] = "";
    char text[900];
    controls_describe(demo.scene->controls, demo.input.chosen_control, controls, sizeof controls);
    if (demo.host.window)
        snprintf(help, sizeof help,
                 "\narrows: %s\nright button: %s\ndrag: orbit   scroll: zoom   space: pause   R: restart   H: hide",
                 controls, demo.scene->action);
    snprintf(text, sizeof text, "%.80s\nsharing: %s, %s\n%s\nframe %.1f ms, of which launches %.2f ms%s%s",
             oc_env_device(demo.stage.env)->name, oc_interop_name(oc_gl_interop(demo.stage.env)),
             oc_gl_copies(demo.stage.env) ? "copied through the host" : "no copy", demo.stage.description,
             demo.frame_ms, demo.compute_ms, demo.input.paused ? ", paused" : "", help);
    hud_draw(&demo.hud, text, demo.reloader.error, width, height);
}

static void draw(void) {
    int width = demo.options.width;
    int height = demo.options.height;
    if (demo.host.window) glfwGetFramebufferSize(demo.host.window, &width, &height);
    if (width == 0 || height == 0) {
        glfwWaitEventsTimeout(0.1); /* Minimised. */
        return;
    }
    const view from = camera_view(&demo.camera, width, height, demo.seconds);
    film_begin(&demo.film, width, height);
    demo.scene->draw(&demo.stage, &from);
    film_develop(&demo.film);
    if (!demo.input.hides_hud) draw_hud(width, height);
    if (demo.host.window) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glfwSwapBuffers(demo.host.window);
        glfwPollEvents();
    } else {
        glFinish(); /* With no swap to pace it, the host would run ahead and time nothing. */
    }
}

static void add_sample(double *mean, double sample) {
    *mean = *mean ? *mean + (sample - *mean) * 0.1 : sample;
}

static bool frame(float seconds) {
    double start = clock_ms();
    if (!demo.input.paused) {
        input_poll(&demo.input);
        demo.scene->step(&demo.stage, seconds);
        demo.stage.pointer.was_pressed = false;
        demo.seconds += seconds;
        if (!demo.input.steered) camera_turn(&demo.camera, 0.02F * seconds, 0);
    }
    add_sample(&demo.compute_ms, clock_ms() - start);
    draw();
    add_sample(&demo.frame_ms, clock_ms() - start);
    /* The scene has handed off what it drew. This returns any failure that it did not check. */
    return oc_gl_handoff(demo.stage.env) == OC_OK;
}

static bool asked_to_stop(void) {
    return interrupted || (demo.host.window && glfwWindowShouldClose(demo.host.window));
}

static bool run(void) {
    const options *with = &demo.options;
    demo.input = (input){ demo.scene, &demo.stage, .window = demo.host.window };
    input_start(&demo.input);
    demo.scene->start();
    /* One frame ahead of the timed ones, in which the drivers compile what they had put off. */
    if (!frame(0)) return false;
    demo.frame_ms = demo.compute_ms = 0;

    /* Ctrl-C ends the run as Escape does, with its screenshot and statistics. A second one kills it. */
    sigaction(SIGINT, &(struct sigaction){ .sa_handler = on_interrupt, .sa_flags = SA_RESETHAND | SA_RESTART }, NULL);
    if (with->kernels) fprintf(stderr, "ocius-demo: watching %s\n", with->kernels);

    size_t frames = 0;
    const double start = clock_ms();
    for (double previous = start; (!with->frames || frames < with->frames) && !asked_to_stop(); frames++) {
        if (with->kernels && reloader_poll(&demo.reloader, demo.stage.env) && !demo.scene->reloaded(demo.stage.env))
            return false;
        double now = clock_ms();
        if (!frame(with->frames ? FIXED_STEP : (float)fmin((now - previous) / 1000, 0.1))) return false;
        previous = now;
    }
    glFinish();
    double ms_per_frame = frames ? (clock_ms() - start) / (double)frames : 0;
    printf("%zu frames at %.2f ms on %s, sharing through %s\n", frames, ms_per_frame,
           oc_env_device(demo.stage.env)->name, oc_interop_name(oc_gl_interop(demo.stage.env)));

    GLenum error = glGetError();
    if (error) fprintf(stderr, "ocius-demo: GL error 0x%x\n", error);
    bool saved = !with->screenshot || write_screenshot(with->screenshot, &demo.film.print);
    if (with->save) saved &= demo.scene->save(&demo.stage, with->save);
    return (!with->stats || write_stats(with->stats, demo.stage.env, frames, ms_per_frame)) && saved && !error;
}

static bool choose_scene(const options *with) {
    for (size_t i = 0; i < sizeof scenes / sizeof scenes[0]; i++)
        if (strcmp(with->scene, scenes[i]->name) == 0) demo.scene = scenes[i];
    if (!demo.scene) {
        fprintf(stderr, "ocius-demo: there is no scene \"%s\"; see --help\n", with->scene);
        return false;
    }
    const bool is_volcano = demo.scene == &volcano_scene;
    const char *misplaced = with->kernels && !is_volcano                          ? "--kernels"
                            : with->heightmap && !is_volcano && !demo.scene->open ? "--heightmap"
                            : with->save && !demo.scene->save                     ? "--save"
                                                                                  : NULL;
    if (misplaced) {
        fprintf(stderr, "ocius-demo: %s is not for this scene; see --help\n", misplaced);
        return false;
    }
    for (size_t i = 0; i < with->setting_count; i++)
        if (!controls_set(demo.scene->controls, with->settings[i])) return false;
    return true;
}

int main(int argc, char *argv[]) {
    demo.options = options_parse(argc, argv);
    if (!choose_scene(&demo.options)) return 2;
    if (!open_context()) return 1;
    oc_env *env = oc_env_create(&(oc_env_desc){ .gl_loader = demo.host.loader });
    demo.stage =
        (stage){ env,
                 env ? oc_particle_renderer_create(env, &(oc_renderer_desc){ .gl_loader = demo.host.loader }) : NULL,
                 &demo.options, .camera = &demo.camera, .loader = demo.host.loader };
    bool succeeded = demo.stage.renderer && film_create(&demo.film) && hud_create(&demo.hud) &&
                     demo.scene->create(&demo.stage) && run();
    demo.scene->destroy();
    oc_particle_renderer_destroy(demo.stage.renderer);
    oc_env_destroy(env);
    gl_host_close(&demo.host);
    return succeeded ? 0 : 1;
}
