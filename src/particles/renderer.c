/* The renderer's life, and what each draw does before and after. */
#include "renderer.h"

#include <stdlib.h>

oc_particle_renderer *oc_particle_renderer_create(oc_env *env, const oc_renderer_desc *desc) {
    const oc__caller caller = { env, __func__, "" };
    if (!oc__is_present(&caller, env, "the environment")) return NULL;
    oc_particle_renderer *renderer = malloc(sizeof *renderer);
    if (!renderer) return oc__out_of_memory(&caller), NULL;
    *renderer = (oc_particle_renderer){ caller, .kernels = oc__kernels_for(env) };
    oc__painter *gl = &renderer->gl;
    if (oc__painter_start(gl, env, desc, __func__)) {
        free(renderer);
        return NULL;
    }
    gl->GenTextures(OC__BUFFER_TEXTURES, renderer->buffer_textures);
    gl->GenSamplers(1, &renderer->plain_sampler);
    gl->SamplerParameteri(renderer->plain_sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    return renderer;
}

void oc_particle_renderer_destroy(oc_particle_renderer *renderer) {
    if (!renderer) return;
    oc__painter *gl = &renderer->gl;
    /* In another context these names would be the host's. */
    if (oc__painter_is_home(gl)) {
        for (size_t i = 0; i < OC__BILLBOARD_VARIANTS; i++) gl->DeleteProgram(renderer->billboard_programs[i]);
        for (size_t i = 0; i < 2; i++) gl->DeleteProgram(renderer->splat_programs[i]);
        gl->DeleteTextures(OC__BUFFER_TEXTURES, renderer->buffer_textures);
        gl->DeleteSamplers(1, &renderer->plain_sampler);
        oc__depth_copy_free(gl, &renderer->depth);
        oc__painter_stop(gl);
    }
    oc__splat_target_free(&renderer->splats);
    oc__kernels_free(&renderer->kernels);
    free(renderer);
}

bool oc__hand_off(oc_env *env, oc_buffer *const *buffers, size_t count) {
    oc_arg shared[OC__BUFFER_TEXTURES + 1];
    size_t shared_count = 0;
    for (size_t i = 0; i < count; i++)
        if (oc_buffer_locate(buffers[i]).changes_hands) shared[shared_count++] = oc_arg_buffer(buffers[i]);
    return oc_gl_handoff_args(env, shared, shared_count) == OC_OK;
}

void oc__bind_buffer_texture(const oc_particle_renderer *renderer, unsigned unit, GLenum format,
                             const oc_buffer *buffer) {
    oc__bind_texture(&renderer->gl, unit, GL_TEXTURE_BUFFER, renderer->buffer_textures[unit]);
    renderer->gl.TexBuffer(GL_TEXTURE_BUFFER, format, buffer ? oc_gl_name(buffer) : 0);
}

bool oc__fits_buffer_texture(const oc_particle_renderer *renderer, size_t count, const char *things) {
    if (count <= renderer->gl.most_texels) return true;
    oc_fail(renderer->caller.env, OC_ERROR_UNSUPPORTED, "%s: this GL's buffer textures hold %zu %s, not %zu",
            renderer->caller.name, renderer->gl.most_texels, things, count);
    return false;
}

static bool check_style(const oc__caller *caller, const oc__drawing *drawing) {
    const oc_particle_style *style = &drawing->style;
    const oc__rule rules[] = { OC__RULE(style, brightness, 0, OC__LARGE), OC__ANY(style, spin),
                               OC__RULE(style, stretch, 0, OC__LARGE), OC__RULE(style, softness, 0, OC__LARGE),
                               OC__ANY(style, light) };
    if ((unsigned)style->blend > OC_BLEND_OPAQUE) return oc__decline(caller, ".blend is no OC_BLEND_ value");
    if (style->splat && style->blend == OC_BLEND_SORTED)
        return oc__decline(caller, "splats cannot be sorted. Use OC_BLEND_ADD or OC_BLEND_OPAQUE.");
    if (style->pixels > 16) return oc__decline(caller, ".pixels must be at most 16");
    if (style->frames[0] > 1024 || style->frames[1] > 1024) return oc__decline(caller, ".frames must be at most 1024");
    if (style->texture && !drawing->renderer->gl.IsTexture(style->texture))
        return oc__decline(caller, ".texture is %u, which is no GL texture", style->texture);
    return oc__follows(caller, rules, OC__LENGTH(rules));
}

static bool begin(oc__drawing *drawing, oc_particle_renderer *renderer, const oc_camera *camera,
                  oc_particle_style style, const char *call) {
    if (!oc__is_present(&(oc__caller){ .name = call }, renderer, "the renderer")) return false;
    renderer->caller.name = call;
    if (style.brightness == 0) style.brightness = 1;
    if (!style.pixels) style.pixels = 1;
    *drawing = (oc__drawing){ renderer, .style = style };
    return oc__target_of(&renderer->gl, &drawing->target, call) == OC_OK &&
           oc__camera_complete(&renderer->caller, camera, &drawing->camera) && check_style(&renderer->caller, drawing);
}

/* Billboards of the system if there is no cloud. */
static bool draw(const oc__drawing *drawing, oc_particles *system, const oc__cloud *cloud) {
    const oc__painter *gl = &drawing->renderer->gl;
    if (!drawing->target.viewport[2] || !drawing->target.viewport[3]) return true;
    oc__host_state saved;
    oc__state_save(gl, &saved);
    bool drawn = cloud ? oc__draw_splats(drawing, cloud) : oc__draw_billboards(drawing, system);
    oc__state_restore(gl, &saved);
    return drawn;
}

static bool splat_particles(const oc__drawing *drawing, oc_particles *system) {
    oc__cloud cloud = { .lag = (float)system->lag, .live = system->states[0] };
    if (!oc__fit_windows(system)) return false;
    const oc_points points = { .positions.buffer = system->windows[OC__POSITIONS],
                               .colours.buffer = system->windows[OC__COLOURS] };
    cloud.velocities = system->windows[OC__VELOCITIES];
    return oc__points_resolve(&drawing->renderer->caller, &points, &cloud.positions, &cloud.colours) &&
           draw(drawing, NULL, &cloud);
}

oc_status oc_particles_draw(oc_particle_renderer *renderer, oc_particles *particles, const oc_camera *camera,
                            const oc_particle_style *style) {
    oc__drawing drawing;
    if (!begin(&drawing, renderer, camera, style ? *style : (oc_particle_style){ 0 }, __func__) ||
        !oc__system_begin(particles, __func__))
        return oc_last_status();
    if (particles->caller.env != renderer->caller.env)
        return oc__status_of(oc__decline(&renderer->caller, "the system and the renderer are of two environments"));
    if (drawing.style.splat) return oc__status_of(splat_particles(&drawing, particles));
    if (!particles->gl)
        return oc__status_of(oc__decline(&renderer->caller, "billboards need a system that was made with .gl = true"));
    return oc__status_of(draw(&drawing, particles, NULL));
}

oc_status oc_points_draw(oc_particle_renderer *renderer, const oc_points *points, const oc_camera *camera,
                         const oc_particle_style *style) {
    oc_particle_style splats = style ? *style : (oc_particle_style){ .blend = OC_BLEND_OPAQUE };
    splats.splat = true;
    oc__drawing drawing;
    oc__cloud cloud = { 0 };
    return oc__status_of(begin(&drawing, renderer, camera, splats, __func__) &&
                         oc__is_present(&renderer->caller, points, "the points") &&
                         oc__points_resolve(&renderer->caller, points, &cloud.positions, &cloud.colours) &&
                         draw(&drawing, NULL, &cloud));
}
