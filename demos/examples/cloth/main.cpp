// A cloth in the application's own vertex buffers and textures. GL draws one mesh while a worker thread solves the next
// step into the other, so drawing never waits for the solver.
// usage: cloth [STEPS OUT.ppm]
#include "renderer.hpp"
#include "solver.hpp"

#include <SDL.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

// Ocius checks this against the kernel's struct.
static const oc_field vertex_fields[] = { OC_FIELD(Vertex, position, OC_FLOAT), OC_FIELD(Vertex, normal, OC_FLOAT),
                                          OC_FIELD(Vertex, uv, OC_FLOAT) };
static const oc_layout vertex_layout = OC_LAYOUT(Vertex, vertex_fields);

struct SharedMesh : Mesh {
    explicit SharedMesh(oc_env *env) {
        oc_buffer_desc desc{};
        desc.layout = &vertex_layout;
        desc.gl_only_reads = true; // Saves copying it back from GL for each step.
        vertices = oc_gl_wrap_buffer(env, vertex_buffer, desc);

        oc_image_desc promises{};
        promises.gl_only_reads = true;
        fabric = oc_gl_wrap_texture(env, texture, promises);
    }
    oc_buffer *vertices;
    oc_image *fabric;
};

static bool wants_to_quit() {
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (event.type == SDL_QUIT) return true;
    return false;
}

static bool run(SDL_Window *window, oc_env *env, long steps, const char *picture) {
    const GLuint program = create_program();
    SharedMesh front(env), back(env);
    Solver solver(env);

    for (long shown = -1; !wants_to_quit();) {
        if (!solver.busy()) {
            // The solver's mesh goes back to GL, and it gets the one that GL has been drawing.
            if (solver.failed() || oc_gl_handoff(env) != OC_OK) return false;
            std::swap(front, back);
            if (oc_gl_take_only(env, back.vertices, back.fabric) != OC_OK) return false;
            solver.start(back.vertices, back.fabric);
            shown++;
        }
        int width = 0, height = 0;
        SDL_GL_GetDrawableSize(window, &width, &height);
        draw(program, front, width, height);
        if (picture && shown == steps) return save_ppm(picture, width, height);
        SDL_GL_SwapWindow(window);
    }
    return true;
}

int main(int argc, char *argv[]) {
    const long steps = argc == 3 ? std::strtol(argv[1], nullptr, 10) : 0;
    if (argc > 1 && steps < 1) {
        std::fputs("usage: cloth [STEPS OUT.ppm]\n", stderr);
        return 2;
    }
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window *window = SDL_CreateWindow("cloth", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 800, 500,
                                          SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : nullptr;
    if (!context) std::fprintf(stderr, "cannot open a window with GL 3.3: %s\n", SDL_GetError());
    SDL_GL_SetSwapInterval(1);

    oc_env_desc desc{};
    desc.gl_user_loader = [](const char *name, void *) { return SDL_GL_GetProcAddress(name); };
    oc_env *env = context ? oc_env_create(desc) : nullptr;
    const bool succeeded = env && run(window, env, steps, steps ? argv[2] : nullptr);
    oc_env_destroy(env); // After the worker has been joined, and before the context goes.
    SDL_GL_DeleteContext(context);
    SDL_Quit();
    return succeeded ? 0 : 1;
}
