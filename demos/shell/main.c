/* The demo's shell: a context, the frame loop and the controls. */
#include "shell/film.h"
#include "shell/hud.h"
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

static const scene *const scenes[] = { &volcano_scene };

static struct {
    options options;
    const scene *scene;
    gl_host host;
    oc_env *env;
    camera camera;
    film film;
    hud hud;
    reloader reloader;
    float seconds;
    bool paused;
    bool steered; /* The user has taken the camera, which then stops circling. */
    double cursor[2];
    double frame_ms; /* These two are running means. */
    double compute_ms;
} demo;

static volatile sig_atomic_t interrupted;

static void on_interrupt(int signal) {
    (void)signal;
    interrupted = true;
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode, (void)modifiers;
    if (action != GLFW_PRESS) return;
    if (key == GLFW_KEY_ESCAPE) glfwSetWindowShouldClose(window, GLFW_TRUE);
    if (key == GLFW_KEY_SPACE) demo.paused = !demo.paused;
    if (key == GLFW_KEY_H) demo.options.no_hud = !demo.options.no_hud;
}

static void on_cursor(GLFWwindow *window, double x, double y) {
    const double radians_per_pixel = 0.005;
    if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS) {
        camera_turn(&demo.camera, (float)((demo.cursor[0] - x) * radians_per_pixel),
                    (float)((y - demo.cursor[1]) * radians_per_pixel));
        demo.steered = true;
    }
    demo.cursor[0] = x;
    demo.cursor[1] = y;
}

static void on_scroll(GLFWwindow *window, double x, double y) {
    (void)window, (void)x;
    camera_zoom(&demo.camera, powf(0.9F, (float)y));
}

static bool open_context(void) {
    options *with = &demo.options;
    if (!with->headless && gl_host_open_window(&demo.host, with->width, with->height, "Ocius")) {
        glfwSwapInterval(with->frames ? 0 : 1);
        glfwSetKeyCallback(demo.host.window, on_key);
        glfwSetCursorPosCallback(demo.host.window, on_cursor);
        glfwSetScrollCallback(demo.host.window, on_scroll);
        glfwGetCursorPos(demo.host.window, &demo.cursor[0], &demo.cursor[1]);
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
    char text[512];
    snprintf(text, sizeof text, "%.80s\nsharing: %s, %s\n%s\nframe %.1f ms, launch + handoff %.2f ms%s",
             oc_env_device(demo.env)->name, oc_interop_name(oc_gl_interop(demo.env)),
             oc_gl_copies(demo.env) ? "copied through the host" : "no copy", demo.scene->describe(), demo.frame_ms,
             demo.compute_ms, demo.host.window ? "\ndrag: orbit   scroll: zoom   space: pause   H: hide" : "");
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
    demo.scene->draw(&from);
    film_develop(&demo.film);
    if (!demo.options.no_hud) draw_hud(width, height);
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
    if (!demo.paused) {
        demo.scene->step(seconds);
        demo.seconds += seconds;
        if (!demo.steered) camera_turn(&demo.camera, 0.02F * seconds, 0);
    }
    if (oc_gl_handoff(demo.env) != OC_OK) return false;
    add_sample(&demo.compute_ms, clock_ms() - start);
    draw();
    add_sample(&demo.frame_ms, clock_ms() - start);
    return true;
}

static bool asked_to_stop(void) {
    return interrupted || (demo.host.window && glfwWindowShouldClose(demo.host.window));
}

static bool run(void) {
    const options *with = &demo.options;
    /* One frame ahead of the timed ones, in which the drivers compile what they had put off. */
    if (!frame(0)) return false;
    demo.frame_ms = demo.compute_ms = 0;

    /* Ctrl-C ends the run as Escape does, with its screenshot and statistics. A second one kills it. */
    sigaction(SIGINT, &(struct sigaction){ .sa_handler = on_interrupt, .sa_flags = SA_RESETHAND | SA_RESTART }, NULL);
    if (with->kernels) fprintf(stderr, "ocius-demo: watching %s\n", with->kernels);

    size_t frames = 0;
    const double start = clock_ms();
    for (double previous = start; (!with->frames || frames < with->frames) && !asked_to_stop(); frames++) {
        if (with->kernels && reloader_poll(&demo.reloader, demo.env) && !demo.scene->reloaded(demo.env)) return false;
        double now = clock_ms();
        if (!frame(with->frames ? FIXED_STEP : (float)fmin((now - previous) / 1000, 0.1))) return false;
        previous = now;
    }
    glFinish();
    double ms_per_frame = frames ? (clock_ms() - start) / (double)frames : 0;
    printf("%zu frames at %.2f ms on %s, sharing through %s\n", frames, ms_per_frame, oc_env_device(demo.env)->name,
           oc_interop_name(oc_gl_interop(demo.env)));

    GLenum error = glGetError();
    if (error) fprintf(stderr, "ocius-demo: GL error 0x%x\n", error);
    bool saved = !with->screenshot || write_screenshot(with->screenshot, &demo.film.print);
    return (!with->stats || write_stats(with->stats, demo.env, frames, ms_per_frame)) && saved && !error;
}

int main(int argc, char *argv[]) {
    demo.options = options_parse(argc, argv);
    for (size_t i = 0; i < sizeof scenes / sizeof scenes[0]; i++)
        if (strcmp(demo.options.scene, scenes[i]->name) == 0) demo.scene = scenes[i];
    if (!demo.scene) {
        fprintf(stderr, "ocius-demo: there is no scene \"%s\"; see --help\n", demo.options.scene);
        return 2;
    }
    if (!open_context()) return 1;
    demo.env = oc_env_create(&(oc_env_desc){ .gl_loader = demo.host.loader });
    bool succeeded = demo.env && film_create(&demo.film) && hud_create(&demo.hud) &&
                     demo.scene->create(demo.env, &demo.options, &demo.camera) && run();
    demo.scene->destroy();
    oc_env_destroy(demo.env);
    gl_host_close(&demo.host);
    return succeeded ? 0 : 1;
}
