/* Saving the host's GL state, and putting it back. */
#include "render.h"

/* Of compatibility contexts. */
#define ALPHA_TEST 0x0BC0

/* The first is turned on, and the rest off. */
static const GLenum switches[OC__SWITCHES] = { GL_DEPTH_TEST,        GL_CULL_FACE,      GL_POLYGON_OFFSET_FILL,
                                               GL_POLYGON_SMOOTH,    GL_COLOR_LOGIC_OP, GL_SAMPLE_ALPHA_TO_COVERAGE,
                                               GL_CLIP_DISTANCE0,    GL_CLIP_DISTANCE1, GL_CLIP_DISTANCE2,
                                               GL_CLIP_DISTANCE3,    GL_CLIP_DISTANCE4, GL_CLIP_DISTANCE5,
                                               GL_CLIP_DISTANCE6,    GL_CLIP_DISTANCE7, GL_SAMPLE_ALPHA_TO_ONE,
                                               GL_PRIMITIVE_RESTART, ALPHA_TEST };
static const GLenum pack_settings[OC__PACK_SETTINGS] = {
    GL_PACK_ALIGNMENT,     GL_UNPACK_ALIGNMENT, GL_UNPACK_SWAP_BYTES, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
    GL_UNPACK_SKIP_PIXELS, GL_PACK_SWAP_BYTES,  GL_PACK_ROW_LENGTH,   GL_PACK_SKIP_ROWS,    GL_PACK_SKIP_PIXELS
};
static const GLenum blend_settings[] = { GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,
                                         GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA };
static const GLenum buffer_targets[][2] = { { GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING },
                                            { GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING },
                                            { GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING } };

static size_t switch_count(const oc__painter *gl) {
    return gl->has_alpha_test ? OC__SWITCHES : OC__SWITCHES - 1;
}

/* Some drivers give one mode, and only compatibility contexts can have two. */
static void restore_polygon_mode(const oc__painter *gl, const GLint modes[2]) {
    gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)modes[0]);
    if (modes[1] && modes[1] != modes[0]) gl->PolygonMode(GL_BACK, (GLenum)modes[1]);
}

static size_t buffer_target_count(const oc__painter *gl) {
    return gl->DrawArraysIndirect ? 3 : 2;
}

/* Where each output has settings of its own, only the first's change. */
static void set_blend(const oc__painter *gl, const GLint settings[6]) {
    const GLenum *of = (const GLenum *)settings;
    if (gl->BlendFuncSeparatei) {
        gl->BlendFuncSeparatei(0, of[0], of[1], of[2], of[3]);
        gl->BlendEquationSeparatei(0, of[4], of[5]);
    } else {
        gl->BlendFuncSeparate(of[0], of[1], of[2], of[3]);
        gl->BlendEquationSeparate(of[4], of[5]);
    }
}

void oc__state_save(const oc__painter *gl, oc__host_state *saved) {
    *saved = (oc__host_state){ .polygon_mode = { GL_FILL } };
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &saved->program);
    gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &saved->vertex_array);
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &saved->active_unit);
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &saved->framebuffers[0]);
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &saved->framebuffers[1]);
    gl->GetIntegerv(GL_DEPTH_WRITEMASK, &saved->depth_mask);
    gl->GetIntegerv(GL_POLYGON_MODE, saved->polygon_mode);
    saved->blends = gl->IsEnabledi(GL_BLEND, 0);
    for (size_t i = 0; i < 6; i++) gl->GetIntegerv(blend_settings[i], &saved->blend[i]);
    for (unsigned unit = 0; unit < OC__UNITS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &saved->textures[unit][0]);
        gl->GetIntegerv(GL_TEXTURE_BINDING_BUFFER, &saved->textures[unit][1]);
        gl->GetIntegerv(GL_SAMPLER_BINDING, &saved->samplers[unit]);
        if (saved->samplers[unit]) gl->BindSampler(unit, 0);
    }
    for (size_t i = 0; i < buffer_target_count(gl); i++) {
        gl->GetIntegerv(buffer_targets[i][1], &saved->buffers[i]);
        gl->BindBuffer(buffer_targets[i][0], 0);
    }
    for (size_t i = 0; i < OC__PACK_SETTINGS; i++) {
        gl->GetIntegerv(pack_settings[i], &saved->pack[i]);
        gl->PixelStorei(pack_settings[i], i < 2 ? 4 : 0);
    }
    for (size_t i = 0; i < switch_count(gl); i++) {
        saved->switches[i] = gl->IsEnabled(switches[i]);
        (i ? gl->Disable : gl->Enable)(switches[i]);
    }
    /* Outputs that a shader does not write would get undefined values. */
    gl->GetIntegerv(GL_MAX_DRAW_BUFFERS, &saved->outputs);
    if (saved->outputs > OC__MOST_OUTPUTS) saved->outputs = OC__MOST_OUTPUTS;
    for (GLuint i = 1; i < (GLuint)saved->outputs; i++) {
        gl->GetBooleani_v(GL_COLOR_WRITEMASK, i, saved->colour_masks[i]);
        gl->ColorMaski(i, GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    }
    gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    gl->BindVertexArray(gl->vertex_array);
}

void oc__state_restore(const oc__painter *gl, const oc__host_state *saved) {
    /* One that the host had deleted went when it was unbound. */
    gl->UseProgram(gl->IsProgram((GLuint)saved->program) ? (GLuint)saved->program : 0);
    gl->BindVertexArray((GLuint)saved->vertex_array);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)saved->framebuffers[0]);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)saved->framebuffers[1]);
    gl->DepthMask((GLboolean)saved->depth_mask);
    restore_polygon_mode(gl, saved->polygon_mode);
    (saved->blends ? gl->Enablei : gl->Disablei)(GL_BLEND, 0);
    set_blend(gl, saved->blend);
    for (unsigned unit = 0; unit < OC__UNITS; unit++) {
        oc__bind_texture(gl, unit, GL_TEXTURE_2D, (GLuint)saved->textures[unit][0]);
        gl->BindTexture(GL_TEXTURE_BUFFER, (GLuint)saved->textures[unit][1]);
        gl->BindSampler(unit, (GLuint)saved->samplers[unit]);
    }
    gl->ActiveTexture((GLenum)saved->active_unit);
    for (size_t i = 0; i < buffer_target_count(gl); i++)
        gl->BindBuffer(buffer_targets[i][0], (GLuint)saved->buffers[i]);
    for (size_t i = 0; i < OC__PACK_SETTINGS; i++) gl->PixelStorei(pack_settings[i], saved->pack[i]);
    for (size_t i = 0; i < switch_count(gl); i++) (saved->switches[i] ? gl->Enable : gl->Disable)(switches[i]);
    for (GLuint i = 1; i < (GLuint)saved->outputs; i++) {
        const GLboolean *mask = saved->colour_masks[i];
        gl->ColorMaski(i, mask[0], mask[1], mask[2], mask[3]);
    }
}

void oc__set_blending(const oc__painter *gl, bool blends) {
    static const GLint premultiplied[] = { GL_ONE,      GL_ONE_MINUS_SRC_ALPHA,
                                           GL_ONE,      GL_ONE_MINUS_SRC_ALPHA,
                                           GL_FUNC_ADD, GL_FUNC_ADD };
    (blends ? gl->Enablei : gl->Disablei)(GL_BLEND, 0);
    set_blend(gl, premultiplied);
    gl->DepthMask(!blends);
}

void oc__bind_texture(const oc__painter *gl, unsigned unit, GLenum target, GLuint texture) {
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    gl->BindTexture(target, texture);
}

static void set_scissor_test(const oc__painter *gl, bool is_on) {
    if (gl->has_viewport_array)
        (is_on ? gl->Enablei : gl->Disablei)(GL_SCISSOR_TEST, 0);
    else
        (is_on ? gl->Enable : gl->Disable)(GL_SCISSOR_TEST);
}

void oc__blit(const oc__painter *gl, const GLint from[4], const GLint to[4], GLbitfield what) {
    bool scissors = gl->IsEnabled(GL_SCISSOR_TEST);
    if (scissors) set_scissor_test(gl, false);
    gl->BlitFramebuffer(from[0], from[1], from[2], from[3], to[0], to[1], to[2], to[3], what,
                        what == GL_COLOR_BUFFER_BIT ? GL_LINEAR : GL_NEAREST);
    if (scissors) set_scissor_test(gl, true);
}
