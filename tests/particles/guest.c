/* The renderers as guests: they draw the same under any state of the host's, and leave that state as it was. */
#include "particles/canvas.h"

#include <ocius/terrain.h>

#include <EGL/egl.h>

CanvasSuite(renderer_as_guest);

enum {
    UNITS = 10
};

static const GLenum settings[] = { GL_CURRENT_PROGRAM,
                                   GL_VERTEX_ARRAY_BINDING,
                                   GL_ARRAY_BUFFER_BINDING,
                                   GL_ACTIVE_TEXTURE,
                                   GL_DRAW_FRAMEBUFFER_BINDING,
                                   GL_READ_FRAMEBUFFER_BINDING,
                                   GL_PIXEL_PACK_BUFFER_BINDING,
                                   GL_PIXEL_UNPACK_BUFFER_BINDING,
                                   GL_COPY_READ_BUFFER,
                                   GL_COPY_WRITE_BUFFER,
                                   GL_TEXTURE_BUFFER,
                                   GL_PACK_ALIGNMENT,
                                   GL_UNPACK_ROW_LENGTH,
                                   GL_ELEMENT_ARRAY_BUFFER_BINDING,
                                   GL_PRIMITIVE_RESTART,
                                   GL_PACK_ROW_LENGTH,
                                   GL_PACK_SKIP_ROWS,
                                   GL_PACK_SWAP_BYTES,
                                   GL_BLEND,
                                   GL_BLEND_SRC_RGB,
                                   GL_BLEND_DST_ALPHA,
                                   GL_BLEND_EQUATION_RGB,
                                   GL_DEPTH_TEST,
                                   GL_DEPTH_WRITEMASK,
                                   GL_DEPTH_FUNC,
                                   GL_CULL_FACE,
                                   GL_POLYGON_MODE,
                                   GL_SCISSOR_TEST,
                                   GL_SCISSOR_BOX,
                                   GL_VIEWPORT,
                                   GL_CLIP_DISTANCE3,
                                   GL_COLOR_LOGIC_OP,
                                   GL_SAMPLE_ALPHA_TO_COVERAGE,
                                   GL_COLOR_WRITEMASK,
                                   GL_DRAW_BUFFER,
                                   GL_READ_BUFFER };

typedef struct state {
    GLint settings[LENGTH(settings)][4];
    GLint units[UNITS][3];
    GLint second_mask[4];
    GLint newer[5];
} state;

static state state_now(void) {
    state now = { 0 };
    GLint active = 0;
    for (size_t i = 0; i < LENGTH(settings); i++) glGetIntegerv(settings[i], now.settings[i]);
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (GLenum unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, &now.units[unit][0]);
        glGetIntegerv(GL_TEXTURE_BINDING_BUFFER, &now.units[unit][1]);
        glGetIntegerv(GL_SAMPLER_BINDING, &now.units[unit][2]);
    }
    glActiveTexture((GLenum)active);
    glGetIntegeri_v(GL_COLOR_WRITEMASK, 1, now.second_mask);
    if (!GLAD_GL_VERSION_4_3) return now;
    glGetIntegerv(GL_DRAW_INDIRECT_BUFFER_BINDING, &now.newer[0]);
    glGetIntegerv(GL_SHADER_STORAGE_BUFFER_BINDING, &now.newer[1]);
    glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, 0, &now.newer[2]);
    glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_START, 0, &now.newer[3]);
    glGetIntegeri_v(GL_BLEND_SRC_RGB, 1, &now.newer[4]);
    return now;
}

static void disturb_bindings(void) {
    GLuint names[3];
    gl_use(&(shader_desc){ .vertex = "void main() { gl_Position = vec4(0); }", .fragment = "void main() {}" });
    glGenVertexArrays(1, names);
    glBindVertexArray(names[0]);
    for (GLuint unit = 0; unit < UNITS; unit++) {
        glGenTextures(2, names);
        glGenSamplers(1, &names[2]);
        glSamplerParameteri(names[2], GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, names[0]);
        glBindTexture(GL_TEXTURE_BUFFER, names[1]);
        glBindSampler(unit, names[2]);
    }
    const GLuint buffer = gl_buffer_of(1024, NULL);
    const GLenum targets[] = { GL_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER, GL_TEXTURE_BUFFER };
    for (size_t i = 0; i < LENGTH(targets); i++) glBindBuffer(targets[i], buffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    if (!GLAD_GL_VERSION_4_3) return;
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, buffer);
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, buffer, 256, 512);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, gl_buffer_of(16, NULL));
}

static void disturb_settings(void) {
    const GLenum switches[] = { GL_CULL_FACE,           GL_CLIP_DISTANCE3,
                                GL_COLOR_LOGIC_OP,      GL_SAMPLE_ALPHA_TO_COVERAGE,
                                GL_SAMPLE_ALPHA_TO_ONE, GL_PRIMITIVE_RESTART,
                                GL_SCISSOR_TEST };
    for (size_t i = 0; i < LENGTH(switches); i++) glEnable(switches[i]);
    glCullFace(GL_FRONT_AND_BACK);
    glScissor(0, 0, WIDTH - 1, HEIGHT);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glBlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_ZERO, GL_SRC_ALPHA);
    glBlendEquation(GL_MIN);
    if (GLAD_GL_VERSION_4_3) glBlendFunci(1, GL_SRC_COLOR, GL_ONE);
    glColorMaski(1, GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
    glPixelStorei(GL_PACK_ROW_LENGTH, 3);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 5);
    glPixelStorei(GL_PACK_SKIP_ROWS, 1);
    glPixelStorei(GL_PACK_SWAP_BYTES, GL_TRUE);
}

static void draw_in_every_style(void) {
    const oc_particle_style styles[] = { { OC_BLEND_SORTED, .softness = 30 },
                                         { .splat = true, .pixels = 3 },
                                         { OC_BLEND_OPAQUE, 0.5F, .splat = true },
                                         { OC_BLEND_OPAQUE, .light = { 1 } },
                                         { .stretch = 1 } };
    const state before = state_now();
    /* From above, under the particles. */
    const float downwards[16] = { [0] = 0.3F, [6] = 0.3F, [9] = 0.3F, [14] = -80, [15] = 1 };
    oc_terrain *terrain = oc_terrain_create(env, &(oc_terrain_desc){ 400, .rows = 200 });
    oc_terrain_renderer *ground = oc_terrain_renderer_create(terrain, &(oc_renderer_desc){ .gl_loader = host.loader });
    assert_ok(oc_terrain_draw(ground, &(oc_camera){ downwards, projection },
                              &(oc_terrain_style){ .has_sea = true, .haze_distance = 60 }));
    oc_terrain_renderer_destroy(ground);
    oc_terrain_destroy(terrain);
    for (size_t i = 0; i < LENGTH(styles); i++) {
        oc_particles_update(particles, 0.1);
        assert_ok(oc_particles_draw(renderer, particles, &camera, &styles[i]));
        const state after = state_now();
        cr_assert_arr_eq(&before, &after, sizeof before, "style %zu changed the state", i);
    }
}

Test(renderer_as_guest, draws_the_same_under_any_state_and_restores_it) {
    static float undisturbed[HEIGHT][WIDTH][4];
    open_particles(&(oc_particles_desc){ 200, .gl = true });
    emitter_of(&(oc_emitter_desc){
        OC_EMIT_BOX, { 70, 30, -50 }, .extent = { 40, 15, 20 }, .rate = 300, .speed = { 20 }, .size = { 5 } });
    for (int disturbed = 0; disturbed < 2; disturbed++) {
        open_canvas((canvas_desc){ .samples = 4 });
        put_wall(0, 70, -50);
        oc_particles_reset(particles);
        if (disturbed) disturb_bindings(), disturb_settings();
        draw_in_every_style();
        glDisable(GL_SCISSOR_TEST);
        glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
        glPixelStorei(GL_PACK_SKIP_ROWS, 0);
        glPixelStorei(GL_PACK_ROW_LENGTH, 0);
        glPixelStorei(GL_PACK_SWAP_BYTES, GL_FALSE);
        develop();
        if (!disturbed) memcpy(undisturbed, picture, sizeof picture);
    }
    cr_assert_gt(total_of(0), 500);
    cr_assert_arr_eq(undisturbed, picture, sizeof picture);
}

Test(renderer_as_guest, refuses_what_it_cannot_draw_and_says_why) {
    open_canvas((canvas_desc){ 0 });
    open_particles(&(oc_particles_desc){ .capacity = 10 });
#define assert_refused(part, ...)                                                                                      \
    assert_fails(oc_particles_draw(renderer, particles, &camera, &(oc_particle_style){ __VA_ARGS__ }),                 \
                 OC_ERROR_INVALID, part)
    assert_refused(".gl = true", .blend = OC_BLEND_ADD);
    assert_refused("cannot be sorted", OC_BLEND_SORTED, .splat = true);
    assert_refused(".pixels", .splat = true, .pixels = 17);
    assert_refused(".brightness", .brightness = NAN);
    assert_refused("no GL texture", .texture = 999);
    projection[5] = INFINITY;
    assert_refused("projection", .splat = true);
    assert_not_created(oc_particle_renderer_create(env, NULL), OC_ERROR_INVALID, ".gl_loader");
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    assert_fails(oc_particles_draw(renderer, particles, NULL, NULL), OC_ERROR_GL, "framebuffer");
    cr_assert_eq(glGetError(), GL_NO_ERROR);
}

Test(renderer_as_guest, leaves_another_context_alone) {
    open_canvas((canvas_desc){ 0 });
    gl_host other;
    GLuint names[16];
    cr_assert(gl_host_open_headless(&other));
    glGenVertexArrays(LENGTH(names), names);
    for (size_t i = 0; i < LENGTH(names); i++) glBindVertexArray(names[i]);
    assert_fails(oc_particles_draw(renderer, NULL, NULL, NULL), OC_ERROR_GL, "not current");
    clear_away();
    for (size_t i = 0; i < LENGTH(names); i++) cr_assert(glIsVertexArray(names[i]));
    cr_assert(eglMakeCurrent(host.egl_display, EGL_NO_SURFACE, EGL_NO_SURFACE, host.egl_context));
    eglDestroyContext(other.egl_display, other.egl_context);
}
