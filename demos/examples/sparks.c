#include <GLFW/glfw3.h>
#include <ocius/particles.h>

int main(void) {
    GLFWwindow *window = glfwInit() ? glfwCreateWindow(600, 600, "sparks", NULL, NULL) : NULL;
    if (!window) return 1;
    glfwMakeContextCurrent(window);

    oc_env *env = oc_env_create(&(oc_env_desc){ .gl_loader = glfwGetProcAddress });
    oc_particle_renderer *renderer =
        oc_particle_renderer_create(env, &(oc_renderer_desc){ .gl_loader = glfwGetProcAddress });
    const oc_collider floor = { OC_COLLIDER_PLANE, .position = { 0, -0.8F, 0 }, .bounce = 0.5F };
    const oc_physics physics = { .gravity = { 0, -2, 0 }, .colliders = { floor } };
    oc_particles *sparks = oc_particles_create(env, &(oc_particles_desc){ 10000, .gl = true, .physics = physics });
    oc_emitter_desc fountain = { .rate = 3000, .speed = { 1, 1.8F }, .spread = 0.3F, .life = { 2, 3 } };
    fountain.size[0] = 0.01F;
    fountain.colours[0] = (oc_colour_key){ 0, { 1, 0.8F, 0.3F, 1 } };
    fountain.colours[1] = (oc_colour_key){ 1, { 1, 0.1F, 0, 0 } };
    oc_emitter_create(sparks, &fountain);

    while (!glfwWindowShouldClose(window)) {
        oc_particles_update(sparks, 1.0 / 60); /* Or the time that the last frame took. */
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        const oc_camera camera = { .view = NULL, .projection = NULL }; /* Your matrices. NULL is the identity. */
        if (oc_particles_draw(renderer, sparks, &camera, &(oc_particle_style){ .stretch = 0.03F })) return 1;
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    oc_particles_destroy(sparks);
    oc_particle_renderer_destroy(renderer);
    oc_env_destroy(env);
    glfwTerminate();
    return 0;
}
