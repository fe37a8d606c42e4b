/* Learning the host's framebuffer, and copying its depths. */
#include "render.h"

#include "embedded/depth_comp.h"

static GLint attachment_value(const oc__painter *gl, GLenum attachment, GLenum name) {
    GLint value = 0;
    gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
}

/* Resolving needs the very same format. */
static GLenum depth_format(const oc__painter *gl, bool is_window) {
    GLenum depth = is_window ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    if (attachment_value(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE) return 0;
    GLint bits = attachment_value(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    bool is_float = attachment_value(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT;
    if (!is_window && attachment_value(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE))
        return is_float ? GL_DEPTH32F_STENCIL8 : GL_DEPTH24_STENCIL8;
    if (is_float) return GL_DEPTH_COMPONENT32F;
    return bits > 24 ? GL_DEPTH_COMPONENT32 : bits > 16 ? GL_DEPTH_COMPONENT24 : bits ? GL_DEPTH_COMPONENT16 : 0;
}

oc_status oc__target_of(const oc__painter *gl, oc__target *target, const char *call) {
    if (!oc__painter_is_home(gl))
        return oc_fail(gl->env, OC_ERROR_GL, "%s: the GL context that the renderer was made in is not current", call);
    if (gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return oc_fail(gl->env, OC_ERROR_GL, "%s: the bound framebuffer is not complete, or there is none", call);
    GLint samples = 0;
    GLint function = 0;
    GLint origin = GL_LOWER_LEFT;
    GLint depth_mode = GL_NEGATIVE_ONE_TO_ONE;
    *target = (oc__target){ 0 };
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target->framebuffer);
    gl->GetIntegerv(GL_VIEWPORT, target->viewport);
    gl->GetFloatv(GL_DEPTH_RANGE, target->depth_range);
    gl->GetIntegerv(GL_SAMPLE_BUFFERS, &samples);
    gl->GetIntegerv(GL_DEPTH_FUNC, &function);
    if (gl->has_clip_control) {
        gl->GetIntegerv(GL_CLIP_ORIGIN, &origin);
        gl->GetIntegerv(GL_CLIP_DEPTH_MODE, &depth_mode);
    }
    target->depth_format = depth_format(gl, target->framebuffer == 0);
    /* GL resolves a window's samples as it reads them. */
    target->needs_resolve = samples && target->framebuffer;
    target->depth_function = (GLenum)function;
    target->is_reversed = function == GL_GREATER || function == GL_GEQUAL;
    target->is_upside_down = origin == GL_UPPER_LEFT;
    target->clips_from_zero = depth_mode == GL_ZERO_TO_ONE;
    return OC_OK;
}

static void fit_texture(const oc__painter *gl, const oc__target *target, oc__depth_copy *copy, unsigned unit) {
    const GLint *size = target->viewport + 2;
    if (!copy->texture) gl->GenTextures(1, &copy->texture);
    oc__bind_texture(gl, unit, GL_TEXTURE_2D, copy->texture);
    if (copy->format == target->depth_format && copy->size[0] == size[0] && copy->size[1] == size[1]) return;
    *copy = (oc__depth_copy){
        copy->texture, copy->framebuffer, target->depth_format, { size[0], size[1] }, copy->to_buffer
    };
    bool has_stencil = copy->format == GL_DEPTH24_STENCIL8 || copy->format == GL_DEPTH32F_STENCIL8;
    gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)copy->format, size[0], size[1], 0,
                   has_stencil ? GL_DEPTH_STENCIL : GL_DEPTH_COMPONENT, has_stencil ? GL_UNSIGNED_INT_24_8 : GL_FLOAT,
                   NULL);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void oc__depth_to_texture(const oc__painter *gl, const oc__target *target, oc__depth_copy *copy, unsigned unit) {
    const GLint *view = target->viewport;
    fit_texture(gl, target, copy, unit);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)target->framebuffer);
    if (!target->framebuffer) {
        /* A window's format is not known well enough for a blit. */
        gl->CopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, view[0], view[1], view[2], view[3]);
        return;
    }
    if (!copy->framebuffer) gl->GenFramebuffers(1, &copy->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, copy->framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, copy->texture, 0);
    gl->DrawBuffer(GL_NONE);
    gl->ReadBuffer(GL_NONE);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)target->framebuffer);
    oc__blit(gl, (const GLint[]){ view[0], view[1], view[0] + view[2], view[1] + view[3] },
             (const GLint[]){ 0, 0, view[2], view[3] }, GL_DEPTH_BUFFER_BIT);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)target->framebuffer);
}

/* NVIDIA's glReadPixels converts depths on the host, which takes thirty times as long as this. */
static bool copy_by_shader(const oc__painter *gl, const oc__target *target, oc__depth_copy *copy, GLuint buffer,
                           const char *call) {
    const GLuint side = 16;
    if (!copy->to_buffer)
        copy->to_buffer = oc__shader_create(gl, "", depth_comp, NULL, (const char *const[]){ "depths", NULL }, call);
    if (!copy->to_buffer) return false;
    GLint general = 0;
    GLint64 first[3] = { 0 };
    gl->GetIntegerv(GL_SHADER_STORAGE_BUFFER_BINDING, &general);
    gl->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_BINDING, 0, &first[0]);
    gl->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, 0, &first[1]);
    gl->GetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, 0, &first[2]);

    oc__depth_to_texture(gl, target, copy, 0);
    gl->UseProgram(copy->to_buffer);
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    gl->DispatchCompute(((GLuint)copy->size[0] + side - 1) / side, ((GLuint)copy->size[1] + side - 1) / side, 1);
    gl->MemoryBarrier(GL_ALL_BARRIER_BITS);

    if (first[0] && first[2])
        gl->BindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, (GLuint)first[0], (GLintptr)first[1], (GLsizeiptr)first[2]);
    else
        gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, (GLuint)first[0]);
    gl->BindBuffer(GL_SHADER_STORAGE_BUFFER, (GLuint)general);
    return true;
}

bool oc__depth_to_buffer(const oc__painter *gl, const oc__target *target, oc__depth_copy *copy, GLuint buffer,
                         const char *call) {
    if (gl->DispatchCompute) return copy_by_shader(gl, target, copy, buffer, call);
    const GLint *view = target->viewport;
    bool resolves = target->needs_resolve;
    if (resolves) oc__depth_to_texture(gl, target, copy, 0);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, resolves ? copy->framebuffer : (GLuint)target->framebuffer);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    gl->ReadPixels(resolves ? 0 : view[0], resolves ? 0 : view[1], view[2], view[3], GL_DEPTH_COMPONENT, GL_FLOAT,
                   NULL);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    return true;
}

void oc__depth_copy_free(const oc__painter *gl, oc__depth_copy *copy) {
    gl->DeleteProgram(copy->to_buffer);
    gl->DeleteTextures(1, &copy->texture);
    gl->DeleteFramebuffers(1, &copy->framebuffer);
}
