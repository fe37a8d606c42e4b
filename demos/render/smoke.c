#include "render/smoke.h"

#include "embedded/smoke_frag.h"
#include "embedded/smoke_geom.h"
#include "embedded/smoke_vert.h"

bool smoke_renderer_create(smoke_renderer *self, const oc_particles *smoke) {
    const oc_particle_vertices vertices = oc_particles_vertices(smoke);
    self->program = scene_shader_create(smoke_vert, smoke_geom, smoke_frag);
    glGenVertexArrays(1, &self->vertex_array);
    glBindVertexArray(self->vertex_array);
    vertex_attribute(0, oc_gl_name(vertices.positions), 4, GL_FLOAT, 0, 0);
    vertex_attribute(1, oc_gl_name(vertices.velocities), 4, GL_FLOAT, 0, 0);
    vertex_attribute(2, oc_gl_name(vertices.sizes), 1, GL_FLOAT, 0, 0);
    glBindBuffer(GL_ARRAY_BUFFER, oc_gl_name(vertices.tags));
    glVertexAttribIPointer(3, 2, GL_UNSIGNED_INT, 0, NULL);
    glEnableVertexAttribArray(3);
    return self->program != 0;
}

void smoke_renderer_draw(const smoke_renderer *self, oc_env *env, oc_particles *smoke, const view *from) {
    oc_particles_sort(smoke, from->to_eye[0]);
    if (oc_gl_handoff(env) != OC_OK) return;
    const oc_particle_vertices vertices = oc_particles_vertices(smoke);
    glUseProgram(self->program);
    glUniform1f(glGetUniformLocation(self->program, "lag"), vertices.lag);
    glBindVertexArray(self->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, oc_gl_name(vertices.order));
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDrawElements(GL_POINTS, (GLsizei)vertices.most, GL_UNSIGNED_INT, NULL);
}
