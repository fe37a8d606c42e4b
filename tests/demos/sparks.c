/* Runs the manual's particle example for two seconds, and checks that its sparks rise, and stay above its floor. */
#include <GLFW/glfw3.h>

#include <stdio.h>

static int frames;
static long lit[3]; /* Under the floor, below the middle, and above it. */

static void check_frame(GLFWwindow *window) {
    static unsigned char reds[600][600];
    if (++frames < 120) return;
    glReadPixels(0, 0, 600, 600, GL_RED, GL_UNSIGNED_BYTE, reds);
    for (int i = 0; i < 600 * 600; i++) lit[(i / 600 > 40) + (i / 600 > 300)] += reds[i / 600][i % 600] > 0;
    glfwSetWindowShouldClose(window, GLFW_TRUE);
}

int example_main(void);
#define main example_main
#define glfwSwapBuffers check_frame
#include "examples/sparks.c" /* NOLINT(bugprone-suspicious-include) */
#undef main

int main(void) {
    if (!glfwInit()) {
        puts("skipped: there is no display");
        return 77;
    }
    int status = example_main();
    printf("%d frames; %ld, %ld and %ld pixels are lit\n", frames, lit[0], lit[1], lit[2]);
    return status || lit[0] || lit[1] < 3000 || lit[2] < 10000;
}
