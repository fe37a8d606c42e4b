/* The renderer's textures. A kernel writes what has changed into shared buffers, and GL copies it in and halves it. */
#include "renderer.h"

/* A larger change goes in bands. */
#define MOST_STAGED ((size_t)5 << 20)

static const struct {
    GLint internal;
    GLenum channels;
    GLenum type;
    oc_type element;
} formats[] = { { GL_RG32F, GL_RG, GL_FLOAT, OC_FLOAT2 }, { GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, OC_UINT } };

/* Of whole texels of the coarsest level. */
static oc__area aligned(oc__area area) {
    const int32_t grain = 1 << (OC__TEXTURE_LEVELS - 1);
    for (size_t axis = 0; axis < 2; axis++) {
        area.first[axis] = area.first[axis] / grain * grain;
        area.end[axis] = (area.end[axis] + grain - 1) / grain * grain;
    }
    return area;
}

bool oc__terrain_textures_create(oc_terrain_renderer *renderer) {
    const oc__painter *gl = &renderer->gl;
    GLint longest = 0;
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &longest);
    renderer->texels = aligned(renderer->terrain->whole);
    const int32_t *size = renderer->texels.end;
    if (size[0] > longest || size[1] > longest)
        return !oc_fail(gl->env, OC_ERROR_UNSUPPORTED,
                        "%s: this GL's textures hold %d samples each way, and the terrain has more",
                        renderer->terrain->caller.name, longest);
    gl->GenTextures(2, renderer->textures);
    gl->GenFramebuffers(2, renderer->framebuffers);
    for (unsigned i = 0; i < 2; i++) {
        oc__bind_texture(gl, i, GL_TEXTURE_2D, renderer->textures[i]);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, OC__TEXTURE_LEVELS - 1);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        for (GLint level = 0; level < OC__TEXTURE_LEVELS; level++)
            gl->TexImage2D(GL_TEXTURE_2D, level, formats[i].internal, size[0] >> level, size[1] >> level, 0,
                           formats[i].channels, formats[i].type, NULL);
        GLint width = 0;
        gl->GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
        if (width != size[0])
            return !oc_fail(gl->env, OC_ERROR_MEMORY, "%s: GL has no memory for the terrain's textures",
                            renderer->terrain->caller.name);
        size_t count = oc__area_samples(renderer->texels);
        renderer->staging[i] = oc_buffer_create(
            gl->env, &(oc_buffer_desc){ formats[i].element, .count = count < MOST_STAGED ? count : MOST_STAGED,
                                        .gl = true, .gl_only_reads = true });
        if (!renderer->staging[i]) return false;
    }
    return true;
}

static bool copy_in(oc_terrain_renderer *renderer, oc__area band) {
    const oc__painter *gl = &renderer->gl;
    oc_terrain *terrain = renderer->terrain;
    oc_buffer *parts[2];
    for (size_t i = 0; i < 2; i++) parts[i] = oc_buffer_slice(renderer->staging[i], 0, oc__area_samples(band));
    bool written = OC__RUN_OVER(terrain, OC__WRITE_TEXELS, band, OC__FIELD(terrain), OC__WATER(terrain), OC__AREA(band),
                                oc__sun_walk(terrain), parts[0], parts[1]);
    written = oc_gl_handoff_only(gl->env, renderer->staging[0], renderer->staging[1]) == OC_OK && written;
    for (unsigned i = 0; i < 2; i++) {
        oc_buffer_destroy(parts[i]);
        if (!written) continue;
        oc__bind_texture(gl, i, GL_TEXTURE_2D, renderer->textures[i]);
        gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, oc_gl_name(renderer->staging[i]));
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, band.first[0], band.first[1], (GLsizei)oc__area_side(band, 0),
                          (GLsizei)oc__area_side(band, 1), formats[i].channels, formats[i].type, NULL);
        gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    }
    return written;
}

/* glGenerateMipmap would redo all of each level. */
static void halve(const oc_terrain_renderer *renderer, oc__area area) {
    const oc__painter *gl = &renderer->gl;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, renderer->framebuffers[0]);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, renderer->framebuffers[1]);
    for (size_t i = 0; i < 2; i++) {
        for (GLint from = 0, to = 1; to < OC__TEXTURE_LEVELS; from = to++) {
            gl->FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, renderer->textures[i],
                                     from);
            gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, renderer->textures[i],
                                     to);
            oc__blit(gl,
                     (const GLint[]){ area.first[0] >> from, area.first[1] >> from, area.end[0] >> from,
                                      area.end[1] >> from },
                     (const GLint[]){ area.first[0] >> to, area.first[1] >> to, area.end[0] >> to, area.end[1] >> to },
                     GL_COLOR_BUFFER_BIT);
        }
    }
}

bool oc__terrain_textures_refresh(oc_terrain_renderer *renderer, oc__area changed) {
    const oc__area area = aligned(oc__area_lit_by(renderer->terrain, changed));
    const int32_t rows = (int32_t)(oc_buffer_count(renderer->staging[0]) / oc__area_side(area, 0));
    for (int32_t row = area.first[1]; row < area.end[1]; row += rows)
        if (!copy_in(renderer, oc__area_within((oc__area){ { 0, row }, { INT32_MAX, row + rows } }, area)))
            return false;
    halve(renderer, area);
    renderer->statistics.refreshed += oc__area_samples(area);
    return true;
}
