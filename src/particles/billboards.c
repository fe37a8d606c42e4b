/* Billboards: six vertices a particle, which fetch it from buffer textures. That needs nothing past GL 3.3. */
#include "renderer.h"
#include "vectors.h"

#include "embedded/billboard_frag.h"
#include "embedded/billboard_vert.h"

#include <stdio.h>

enum {
    SPRITE_UNIT = OC__BUFFER_TEXTURES,
    DEPTH_UNIT
};

static bool is_soft(const oc__drawing *drawing) {
    return drawing->style.softness > 0 && drawing->target.depth_format && drawing->style.blend != OC_BLEND_OPAQUE;
}

static GLuint use_program(const oc__drawing *drawing) {
    static const char *const samplers[] = { "positions", "velocities", "colours", "sizes", "tags",
                                            "order",     "sprite",     "depths",  NULL };
    oc_particle_renderer *renderer = drawing->renderer;
    const oc_particle_style *style = &drawing->style;
    unsigned textured = style->texture != 0;
    unsigned lit = !oc__is_zero(style->light, 3);
    unsigned soft = is_soft(drawing);
    GLuint *program = &renderer->billboard_programs[(unsigned)style->blend << 3 | textured << 2 | lit << 1 | soft];
    if (!*program) {
        char defines[128];
        snprintf(defines, sizeof defines,
                 "#define SORTED %d\n#define OPAQUE %d\n#define TEXTURED %u\n#define LIT %u\n#define SOFT %u\n",
                 style->blend == OC_BLEND_SORTED, style->blend == OC_BLEND_OPAQUE, textured, lit, soft);
        *program =
            oc__shader_create(&renderer->gl, defines, billboard_vert, billboard_frag, samplers, renderer->caller.name);
    }
    renderer->gl.UseProgram(*program);
    return *program;
}

static void set_uniforms(const oc__drawing *drawing, GLuint program, float lag) {
    const oc__painter *gl = &drawing->renderer->gl;
    const oc_particle_style *style = &drawing->style;
    const oc__target *target = &drawing->target;
    const GLint *viewport = target->viewport;
    const oc__vec light = oc__direction_of(style->light);
    /* From a stored depth to the clip volume's z. */
    float scale = (target->clips_from_zero ? 1.0F : 2.0F) / (target->depth_range[1] - target->depth_range[0]);
    float offset = (target->clips_from_zero ? 0.0F : -1.0F) - target->depth_range[0] * scale;
    const oc__uniform uniforms[] = {
        { "viewport", { (float)viewport[0], (float)viewport[1], (float)viewport[2], (float)viewport[3] } },
        { "motion", { lag, style->stretch, style->spin, style->brightness } },
        { "frames", { fmaxf((float)style->frames[0], 1), fmaxf((float)style->frames[1], 1), 0, 0 } },
        { "light", { light.x, light.y, light.z, 0 } },
        { "softening", { scale, offset, style->softness, 0 } },
    };
    oc__set_uniforms(gl, program, uniforms, OC__LENGTH(uniforms));
    gl->UniformMatrix4fv(gl->GetUniformLocation(program, "view"), 1, GL_FALSE, drawing->camera.view);
    gl->UniformMatrix4fv(gl->GetUniformLocation(program, "projection"), 1, GL_FALSE, drawing->camera.projection);
}

static bool bind_sprite(const oc__drawing *drawing) {
    const oc__painter *gl = &drawing->renderer->gl;
    GLint bound = 0;
    GLint filter = 0;
    GLint second_level = 0;
    if (!drawing->style.texture) return true;
    oc__bind_texture(gl, SPRITE_UNIT, GL_TEXTURE_2D, drawing->style.texture);
    gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
    if ((GLuint)bound != drawing->style.texture)
        return oc__decline(&drawing->renderer->caller, ".texture is no GL_TEXTURE_2D");
    /* GL's default filter shows a texture without mipmaps as black. */
    gl->GetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, &filter);
    gl->GetTexLevelParameteriv(GL_TEXTURE_2D, 1, GL_TEXTURE_WIDTH, &second_level);
    if (filter == GL_NEAREST_MIPMAP_LINEAR && !second_level)
        gl->BindSampler(SPRITE_UNIT, drawing->renderer->plain_sampler);
    return true;
}

bool oc__draw_billboards(const oc__drawing *drawing, oc_particles *system) {
    static const GLenum formats[OC__BUFFER_TEXTURES] = {
        GL_RGBA32F, GL_RGBA32F, GL_RGBA8, GL_R32F, GL_RG32UI, GL_R32UI
    };
    oc_particle_renderer *renderer = drawing->renderer;
    const oc__painter *gl = &renderer->gl;
    size_t most = oc__most_alive(system);
    if (!oc__fits_buffer_texture(renderer, most, "particles")) return false;
    if (drawing->style.blend == OC_BLEND_SORTED && most && !oc__system_sort(system, drawing->camera.view)) return false;
    oc_buffer *buffers[OC__BUFFER_TEXTURES + 1] = { [OC__BUFFER_TEXTURES] = system->draws };
    for (size_t i = 0; i < OC__BUFFER_TEXTURES; i++) buffers[i] = system->streams[i];
    if (!oc__hand_off(gl->env, buffers, OC__LENGTH(buffers))) return false;
    GLuint program = use_program(drawing);
    if (!program || !most) return program != 0;

    set_uniforms(drawing, program, (float)system->lag);
    if (is_soft(drawing)) oc__depth_to_texture(gl, &drawing->target, &renderer->depth, DEPTH_UNIT);
    if (!bind_sprite(drawing)) return false;
    for (unsigned i = 0; i < OC__BUFFER_TEXTURES; i++) oc__bind_buffer_texture(renderer, i, formats[i], buffers[i]);
    oc__set_blending(gl, drawing->style.blend != OC_BLEND_OPAQUE);
    if (gl->DrawArraysIndirect) {
        gl->BindBuffer(GL_DRAW_INDIRECT_BUFFER, oc_gl_name(system->draws));
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer. */
        gl->DrawArraysIndirect(GL_TRIANGLES, (const void *)offsetof(oc_particle_draws, triangles));
    } else {
        gl->DrawArrays(GL_TRIANGLES, 0, (GLsizei)(6 * most));
    }
    for (unsigned i = 0; i < OC__BUFFER_TEXTURES; i++) oc__bind_buffer_texture(renderer, i, formats[i], NULL);
    return true;
}
