#define GL_GLEXT_PROTOTYPES
#include <GLFW/glfw3.h>
#include <ocius/ocius.h>

int main(void) {
    GLFWwindow *window = glfwInit() ? glfwCreateWindow(800, 400, "wave", NULL, NULL) : NULL;
    if (!window) return 1;
    glfwMakeContextCurrent(window);

    const int n = 65536;
    oc_env *env = oc_env_create(&(oc_env_desc){ .gl_loader = glfwGetProcAddress });
    oc_buffer *vertices = oc_buffer_create(env, &(oc_buffer_desc){ .type = OC_FLOAT4, .count = n, .gl = true });
    oc_kernel *wave = oc_kernel_create(env, &(oc_kernel_desc){ .path = "wave.cl", .name = "wave" });
    if (!vertices || !wave) return 1; /* The reason is on stderr, and in oc_last_error(). */

    glBindBuffer(GL_ARRAY_BUFFER, oc_gl_name(vertices));
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);

    while (!glfwWindowShouldClose(window)) {
        oc_launch(wave, oc_range1(n), vertices, glfwGetTime()); /* Takes the buffer from GL. */
        if (oc_gl_handoff(env) != OC_OK) return 1;              /* Gives it back. */
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawArrays(GL_POINTS, 0, n);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    oc_env_destroy(env); /* Frees the buffer and the kernel too. */
    glfwTerminate();
    return 0;
}
