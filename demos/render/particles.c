#include "render/particles.h"

#include "embedded/particle_vert.h"
#include "embedded/smoke_frag.h"
#include "embedded/smoke_geom.h"
#include "embedded/spark_frag.h"
#include "embedded/spark_geom.h"

#include <ocius/ocius.h>

bool particle_renderer_create(particle_renderer *self, const oc_particles *particles, particle_look look) {
    const oc_buffer *vertices = oc_particles_buffer(particles);
    self->count = (GLsizei)oc_buffer_count(vertices);
    self->program = look == LOOK_SMOKE ? scene_shader_create(particle_vert, smoke_geom, smoke_frag)
                                       : scene_shader_create(particle_vert, spark_geom, spark_frag);
    if (!self->program) return false;
    glUseProgram(self->program);
    glUniform1f(glGetUniformLocation(self->program, "count"), (float)self->count);
    glGenVertexArrays(1, &self->vertex_array);
    glBindVertexArray(self->vertex_array);
    vertex_attribute(0, oc_gl_name(vertices), 4, GL_FLOAT, sizeof(oc_particle), offsetof(oc_particle, position));
    vertex_attribute(1, oc_gl_name(vertices), 4, GL_FLOAT, sizeof(oc_particle), offsetof(oc_particle, velocity));
    return true;
}

/* Colours are premultiplied: smoke covers, and sparks, with no alpha, only add. */
void particle_renderer_draw(const particle_renderer *self) {
    glUseProgram(self->program);
    glBindVertexArray(self->vertex_array);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDrawArrays(GL_POINTS, 0, self->count);
}
