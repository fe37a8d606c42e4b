/* Runs the README's example for a few frames, at a fixed time, and checks that it draws its sine wave. */
#define GL_GLEXT_PROTOTYPES
#include <GLFW/glfw3.h>

#include <math.h>
#include <stdio.h>

static int frames;
static int misses;

static void check_frame(GLFWwindow *window) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    for (int column = 10; column < width; column += 50) {
        double x = (column + 0.5) * 2 / width - 1;
        int row = (int)((0.5 * sin(12 * x + 3 * frames) + 1) * height / 2);
        unsigned char on[4] = { 0 };
        unsigned char off[4] = { 0 };
        glReadPixels(column, row, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, on);
        glReadPixels(column, row + 20, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, off);
        misses += on[0] != 255 || off[0] != 0;
    }
    glfwSetWindowShouldClose(window, ++frames == 3);
}

int example_main(void);
#define main example_main
#define glfwSwapBuffers check_frame
#define glfwGetTime() frames
#include "examples/wave.c" /* NOLINT(bugprone-suspicious-include) */
#undef main

int main(void) {
    if (!glfwInit()) {
        puts("skipped: there is no display");
        return 77;
    }
    example_main();
    printf("%d frames, %d wrong columns\n", frames, misses);
    return frames != 3 || misses;
}
