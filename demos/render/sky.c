#include "render/sky.h"

#include "embedded/scene_glsl.h"
#include "embedded/screen_vert.h"
#include "embedded/sky_frag.h"
#include "render/textures.h"

GLuint scene_shader_create(const char *vertex, const char *geometry, const char *fragment) {
    return shader_create(
        &(shader_desc){ .common = scene_glsl, .vertex = vertex, .geometry = geometry, .fragment = fragment });
}

bool sky_create(sky *self) {
    *self = (sky){ .program = scene_shader_create(screen_vert, NULL, sky_frag), .noise = texture_create_noise() };
    glGenBuffers(1, &self->uniforms);
    glGenVertexArrays(1, &self->vertex_array);
    return self->program != 0;
}

void sky_begin(const sky *self, const view *from, const lighting *light) {
    const struct {
        view from;
        lighting light;
    } block = { *from, *light };
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, self->uniforms);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
    texture_bind(0, self->noise);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
}

void sky_draw(const sky *self) {
    glUseProgram(self->program);
    glBindVertexArray(self->vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
