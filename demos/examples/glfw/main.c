/*
 * A kernel moves the stars in a vertex buffer that the application already has. Edit galaxy.cl while it runs.
 * usage: galaxy [FRAMES OUT.ppm]
 */
#include "renderer.h"

#include <GLFW/glfw3.h>
#include <ocius/ocius.h>

#include <stdio.h>
#include <stdlib.h>

static GLFWwindow *open_window(void) {
    if (!glfwInit()) return NULL;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *window = glfwCreateWindow(800, 500, "galaxy", NULL, NULL);
    if (!window) return NULL;
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    return gladLoadGL(glfwGetProcAddress) ? window : NULL;
}

/* With a `picture` to save, time goes by the frame, so that the picture is always the same. */
static bool run(GLFWwindow *window, oc_env *env, long frames, const char *picture) {
    const renderer sky = renderer_create();
    oc_buffer *stars = oc_gl_wrap_buffer(env, sky.star_buffer, &(oc_buffer_desc){ .type = OC_FLOAT4 });
    oc_kernel *orbit = oc_kernel_create(env, &(oc_kernel_desc){ .path = KERNEL_FILE });
    if (!stars || !orbit) return false; /* The reason is on stderr, and in oc_last_error(). */
    fprintf(stderr, "watching %s\n", KERNEL_FILE);

    for (long frame = 1; !glfwWindowShouldClose(window); frame++) {
        /* After a broken edit the old kernel runs on, and the compiler's message goes to stderr once. */
        if (frame % 15 == 0) glfwSetWindowTitle(window, oc_reload(env, NULL) == OC_OK ? "galaxy" : "galaxy (broken)");

        const double seconds = picture ? (double)frame / 60 : glfwGetTime();
        oc_launch(orbit, oc_range1(oc_buffer_count(stars)), stars, seconds); /* Takes the buffer from GL. */
        if (oc_gl_handoff(env) != OC_OK) return false;                       /* Gives it back. */

        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        renderer_draw(&sky, width, height);
        if (picture && frame >= frames) return save_ppm(picture, width, height);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    return true;
}

int main(int argc, char *argv[]) {
    const long frames = argc == 3 ? strtol(argv[1], NULL, 10) : 0;
    if (argc > 1 && frames < 1) {
        fputs("usage: galaxy [FRAMES OUT.ppm]\n", stderr);
        return 2;
    }
    GLFWwindow *window = open_window();
    if (!window) fputs("cannot open a window with GL 3.3\n", stderr);
    oc_env *env = window ? oc_env_create(&(oc_env_desc){ .gl_loader = glfwGetProcAddress }) : NULL;
    const bool succeeded = env && run(window, env, frames, frames ? argv[2] : NULL);
    oc_env_destroy(env); /* Before the context goes. The vertex buffer stays the application's. */
    glfwTerminate();
    return succeeded ? 0 : 1;
}
