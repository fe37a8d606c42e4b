/* The renderer's life, and a draw's settings. */
#include "renderer.h"

#include "embedded/ground_frag.h"
#include "embedded/ground_vert.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool create_parts(oc_terrain_renderer *renderer) {
    for (int is_sea = 0; is_sea < 2; is_sea++) {
        char defines[96];
        snprintf(defines, sizeof defines, "#define SEA %d\n#define QUADS %d\n#define PATCHES %d\n", is_sea, OC__BLOCK,
                 OC__PATCHES_A_DRAW);
        renderer->programs[is_sea] =
            oc__shader_create(&renderer->gl, defines, ground_vert, ground_frag,
                              (const char *const[]){ "tops", "shades", NULL }, renderer->terrain->caller.name);
        if (!renderer->programs[is_sea]) return false;
    }
    oc__patch_indices_create(renderer);
    return oc__terrain_textures_create(renderer) && oc__pyramid_create(renderer);
}

oc_terrain_renderer *oc_terrain_renderer_create(oc_terrain *terrain, const oc_renderer_desc *desc) {
    if (!oc__terrain_begin(terrain, __func__)) return NULL;
    oc_terrain_renderer *renderer = malloc(sizeof *renderer);
    if (!renderer) return oc__out_of_memory(&terrain->caller), NULL;
    *renderer =
        (oc_terrain_renderer){ terrain, terrain->renderers, .stale = { { terrain->whole }, 1, terrain->readers } };
    if (oc__painter_start(&renderer->gl, terrain->caller.env, desc, __func__)) {
        free(renderer);
        return NULL;
    }
    terrain->renderers = renderer;
    terrain->readers = &renderer->stale;
    oc__host_state saved;
    oc__state_save(&renderer->gl, &saved);
    bool created = create_parts(renderer);
    oc__state_restore(&renderer->gl, &saved);
    if (created) return renderer;
    oc_terrain_renderer_destroy(renderer);
    return NULL;
}

void oc__renderers_orphan(oc_terrain *terrain) {
    for (oc_terrain_renderer *renderer = terrain->renderers; renderer; renderer = renderer->next)
        renderer->terrain = NULL;
}

static void leave(oc_terrain *terrain, const oc_terrain_renderer *renderer) {
    oc_terrain_renderer **link = &terrain->renderers;
    oc__changes **reader = &terrain->readers;
    while (*link != renderer) link = &(*link)->next;
    while (*reader != &renderer->stale) reader = &(*reader)->next;
    *link = renderer->next;
    *reader = renderer->stale.next;
}

void oc_terrain_renderer_destroy(oc_terrain_renderer *renderer) {
    if (!renderer) return;
    oc__painter *gl = &renderer->gl;
    if (renderer->terrain) leave(renderer->terrain, renderer);
    /* In another context these names would be the host's. */
    if (oc__painter_is_home(gl)) {
        for (size_t i = 0; i < 2; i++) gl->DeleteProgram(renderer->programs[i]);
        gl->DeleteFramebuffers(2, renderer->framebuffers);
        gl->DeleteTextures(2, renderer->textures);
        gl->DeleteBuffers(1, &renderer->indices);
        oc__painter_stop(gl);
    }
    for (size_t i = 0; i < 2; i++) oc_buffer_destroy(renderer->staging[i]);
    for (size_t i = 0; i < OC__PATCH_LEVELS; i++) free(renderer->pyramid.ranges[i]);
    free(renderer);
}

static bool catch_up(oc_terrain_renderer *renderer) {
    for (oc__changes *stale = &renderer->stale; stale->count; stale->count--) {
        const oc__area changed = stale->areas[stale->count - 1];
        if (!oc__pyramid_refresh(renderer, changed) || !oc__terrain_textures_refresh(renderer, changed)) return false;
    }
    /* Not after edits or slides, or the snow would come and go. */
    if (renderer->generation != renderer->terrain->generation + 1)
        memcpy(renderer->relief, renderer->pyramid.ranges[renderer->pyramid.top], sizeof renderer->relief);
    renderer->generation = renderer->terrain->generation + 1;
    return true;
}

static bool check(const oc__caller *caller, const oc_terrain_style *style) {
    const oc__rule rules[] = { OC__RULE(style, detail, style->detail == 0 ? 0 : 1, 1e4F),
                               OC__ANY(style, sea_level),
                               OC__ANY(style, snow_line),
                               OC__RULE(style, shore_colour, 0, 1),
                               OC__RULE(style, grass_colour, 0, 1),
                               OC__RULE(style, rock_colour, 0, 1),
                               OC__RULE(style, snow_colour, 0, 1),
                               OC__RULE(style, water_colour, 0, 1),
                               OC__RULE(style, haze_colour, 0, 1),
                               OC__RULE(style, haze_distance, 0, 1e12F) };
    return oc__follows(caller, rules, OC__LENGTH(rules));
}

static void set_palette(const oc__painter *gl, GLuint program, const oc_terrain_style *style) {
    static const float usual[][3] = { { 0.76F, 0.7F, 0.55F },  { 0.3F, 0.42F, 0.19F },  { 0.47F, 0.42F, 0.38F },
                                      { 0.93F, 0.95F, 0.98F }, { 0.06F, 0.25F, 0.36F }, { 0.7F, 0.79F, 0.88F } };
    const float *given[] = { style->shore_colour, style->grass_colour, style->rock_colour,
                             style->snow_colour,  style->water_colour, style->haze_colour };
    float palette[OC__LENGTH(given)][4] = { 0 };
    for (size_t i = 0; i < OC__LENGTH(given); i++)
        for (size_t c = 0; c < 3; c++) palette[i][c] = powf((oc__is_zero(given[i], 3) ? usual[i] : given[i])[c], 2.2F);
    gl->Uniform4fv(gl->GetUniformLocation(program, "palette"), OC__LENGTH(palette), palette[0]);
}

static void use_program(const oc_terrain_renderer *renderer, GLuint program, const oc__terrain_view *view,
                        const oc_camera *camera, const oc_terrain_style *style) {
    const oc__painter *gl = &renderer->gl;
    const oc_terrain *terrain = renderer->terrain;
    const oc_heightfield *field = &terrain->field;
    const float sides[] = { field->cell_x * (float)(field->columns - 1), field->cell_z * (float)(field->rows - 1) };
    const float haze = terrain->is_endless ? 0.43F * fminf(sides[0], sides[1]) : 3 * fmaxf(sides[0], sides[1]);
    const float low = style->has_sea ? style->sea_level : renderer->relief[0];
    /* Level land gets no snow. */
    const float relief = fmaxf(renderer->relief[1] - low, 20 * field->cell_x);
    /* Without perspective, the way towards the eye. */
    const float *back = camera->view + 2;
    const oc__uniform uniforms[] = {
        { "grid", { field->cell_x, field->cell_z, (float)(field->columns - 1), (float)(field->rows - 1) } },
        { "eye",
          { view->is_perspective ? (float)view->eye[0] : back[0], view->is_perspective ? (float)view->eye[1] : back[4],
            view->is_perspective ? (float)view->eye[2] : back[8], view->is_perspective } },
        { "detail", { (float)view->reach, (float)view->lift, 0, 0 } },
        { "sun", { terrain->sun[0], terrain->sun[1], terrain->sun[2], style->is_linear ? 1 : 1 / 2.2F } },
        { "levels",
          { low, style->snow_line != 0 ? style->snow_line : low + 0.8F * relief, style->has_sea,
            style->haze_distance != 0 ? style->haze_distance : haze } },
        { "pattern",
          { (float)((uint64_t)terrain->origin.column % 65536), (float)((uint64_t)terrain->origin.row % 65536),
            1 / (float)renderer->texels.end[0], 1 / (float)renderer->texels.end[1] } },
    };
    float to_clip[16];
    for (size_t i = 0; i < 16; i++) to_clip[i] = (float)view->to_clip[i];
    gl->UseProgram(program);
    gl->UniformMatrix4fv(gl->GetUniformLocation(program, "to_clip"), 1, GL_FALSE, to_clip);
    oc__set_uniforms(gl, program, uniforms, OC__LENGTH(uniforms));
    set_palette(gl, program, style);
}

static void draw(oc_terrain_renderer *renderer, const oc__target *target, const oc_camera *camera,
                 const oc_terrain_style *style) {
    const oc__painter *gl = &renderer->gl;
    const float usual_detail = oc_env_device(gl->env)->type == OC_DEVICE_CPU ? 24 : 6;
    const oc__terrain_view view =
        oc__terrain_view_of(renderer, camera, target, style->detail != 0 ? style->detail : usual_detail);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)target->framebuffer);
    oc__set_blending(gl, false);
    for (unsigned i = 0; i < 2; i++) oc__bind_texture(gl, i, GL_TEXTURE_2D, renderer->textures[i]);
    use_program(renderer, renderer->programs[0], &view, camera, style);
    oc__patches_draw(renderer, &view);
    if (!style->has_sea) return;
    use_program(renderer, renderer->programs[1], &view, camera, style);
    gl->DrawElementsInstanced(GL_TRIANGLES, OC__BLOCK * OC__BLOCK * 6, GL_UNSIGNED_SHORT, NULL, 1);
}

oc_status oc_terrain_draw(oc_terrain_renderer *renderer, const oc_camera *camera, const oc_terrain_style *style) {
    static const oc_terrain_style usual;
    if (!oc__is_present(&(oc__caller){ .name = __func__ }, renderer, "the renderer")) return oc_last_status();
    if (!renderer->terrain)
        return oc_fail(renderer->gl.env, OC_ERROR_INVALID, "%s: the renderer's terrain has been destroyed", __func__);
    oc__terrain_begin(renderer->terrain, __func__);
    oc__target target;
    oc_camera full;
    if (oc__target_of(&renderer->gl, &target, __func__) ||
        !oc__camera_complete(&renderer->terrain->caller, camera, &full) ||
        !check(&renderer->terrain->caller, style ? style : &usual))
        return oc_last_status();
    oc__host_state saved;
    oc__state_save(&renderer->gl, &saved);
    renderer->statistics = (oc_terrain_statistics){ 0 };
    bool is_fresh = catch_up(renderer);
    if (is_fresh) draw(renderer, &target, &full, style ? style : &usual);
    oc__state_restore(&renderer->gl, &saved);
    return oc__status_of(is_fresh);
}

oc_terrain_statistics oc_terrain_renderer_statistics(const oc_terrain_renderer *renderer) {
    return renderer ? renderer->statistics : (oc_terrain_statistics){ 0 };
}
