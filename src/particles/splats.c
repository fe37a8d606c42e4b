/* Splats: kernels/particles/splat.cl draws into a shared buffer, which GL then lays over the viewport. */
#include "renderer.h"

#include "embedded/splat_frag.h"
#include "embedded/splat_vert.h"

#include <stdio.h>

/* So that a group's 32-bit sums cannot overflow. */
#define MOST_IN_A_GROUP ((size_t)1 << 22)

void oc__splat_target_free(oc__splat_target *target) {
    oc_buffer *buffers[] = { target->pixels, target->depths, target->carries, target->flags, target->no_limit };
    for (size_t i = 0; i < OC__LENGTH(buffers); i++) oc_buffer_destroy(buffers[i]);
    *target = (oc__splat_target){ 0 };
}

static bool provide_target(const oc__drawing *drawing, size_t pixels) {
    oc_env *env = drawing->renderer->caller.env;
    oc__splat_target *target = &drawing->renderer->splats;
    /* A small view that takes turns with a large one must not shrink it. */
    target->small_draws = pixels + (1 << 16) < target->room / 4 ? target->small_draws + 1 : 0;
    if (pixels > target->room || target->small_draws > 1000) {
        oc__splat_target_free(target);
        /* With some to spare, for a window that is being dragged larger. */
        target->room = (pixels / (1 << 16) + 1) << 16;
    }
    size_t room = target->room;
    if (!oc__provide_buffer(env, &target->pixels,
                            (oc_buffer_desc){ OC_ULONG, .count = room, .gl = true, .gl_only_reads = true }) ||
        !oc__provide_buffer(env, &target->no_limit,
                            (oc_buffer_desc){ OC_UINT, .count = 4, .data = (uint32_t[4]){ UINT32_MAX } }))
        return false;
    return drawing->style.blend == OC_BLEND_OPAQUE ||
           (oc__provide_buffer(env, &target->carries, (oc_buffer_desc){ OC_UINT, .count = 3 * room }) &&
            oc__provide_buffer(env, &target->flags, (oc_buffer_desc){ OC_UINT, .count = room / OC__SPLAT_RUN }) &&
            (!drawing->target.depth_format ||
             oc__provide_buffer(env, &target->depths, (oc_buffer_desc){ OC_FLOAT, .count = room, .gl = true })));
}

/* From the world to pixels, counted so that truncation gives a square's upper right one. */
static void window_matrix(const oc__drawing *drawing, float matrix[16]) {
    const oc__target *target = &drawing->target;
    double half[] = { target->viewport[2] / 2.0, target->viewport[3] / 2.0 };
    double reach = (drawing->style.pixels - 1) / 2.0;
    double scales[] = { half[0], target->is_upside_down ? -half[1] : half[1], target->clips_from_zero ? 1 : 0.5, 1 };
    double offsets[] = { half[0] + reach, half[1] + reach, target->clips_from_zero ? 0 : 0.5, 0 };
    double clip[16];
    oc__camera_to_clip(&drawing->camera, clip);
    for (size_t i = 0; i < 16; i++) matrix[i] = (float)(scales[i % 4] * clip[i] + offsets[i % 4] * clip[i / 4 * 4 + 3]);
}

static bool splat(const oc__drawing *drawing, const oc__cloud *cloud, size_t pixels) {
    oc__kernels *kernels = &drawing->renderer->kernels;
    const oc__splat_target *into = &drawing->renderer->splats;
    const oc__target *target = &drawing->target;
    const int32_t shape[] = { target->viewport[2], target->viewport[3], (int32_t)drawing->style.pixels,
                              target->is_reversed };
    float matrix[16];
    window_matrix(drawing, matrix);
    size_t count = (size_t)cloud->positions.layout.count;
    oc_range range = oc__shared_out(kernels, count, 32);
    if (range.size[0] / kernels->group <= count / MOST_IN_A_GROUP)
        range.size[0] = (count / MOST_IN_A_GROUP + 1) * kernels->group;
    bool moves = cloud->lag > 0;
#define CLOUD                                                                                                          \
    OC__STREAM_ARGS(cloud->positions, NULL), OC__STREAM_ARGS(cloud->colours, into->no_limit),                          \
        oc_unchecked(moves ? cloud->velocities : into->no_limit), cloud->lag,                                          \
        cloud->live ? cloud->live : into->no_limit, oc_value(OC_FLOAT16, matrix), oc_value(OC_INT4, shape),            \
        oc_float2(target->depth_range[0], target->depth_range[1] - target->depth_range[0]), into->pixels

    if (drawing->style.blend == OC_BLEND_OPAQUE) {
        oc_future last = oc_fill(into->pixels, 0, pixels, &(uint64_t){ UINT64_MAX });
        for (unsigned pass = 0; pass < (kernels->has_wide_atomics ? 1U : 2U) && last.serial >= 0; pass++)
            last = oc_launch(oc__kernel(kernels, OC__SPLAT_NEAREST), range, CLOUD, pass);
        return last.serial >= 0;
    }
    /* GL numbers its depth functions by their bits for less, equal and greater. */
    unsigned passes = (target->depth_format ? target->depth_function : GL_ALWAYS) - GL_NEVER;
    oc_buffer *depths = passes == GL_ALWAYS - GL_NEVER ? into->no_limit : into->depths;
    /* The host's oc_gl_take() may have taken them. */
    if (depths == into->depths && !(oc__hand_off(kernels->env, &depths, 1) &&
                                    oc__depth_to_buffer(&drawing->renderer->gl, target, &drawing->renderer->depth,
                                                        oc_gl_name(depths), drawing->renderer->caller.name)))
        return false;
    size_t runs = oc__parts_of(pixels, OC__SPLAT_RUN);
    return oc_fill(into->pixels, 0, pixels, NULL).serial >= 0 &&
           oc_launch(oc__kernel(kernels, OC__SPLAT_LIGHT), range, CLOUD, oc_unchecked(depths), passes, into->carries,
                     into->flags)
                   .serial >= 0 &&
           oc_launch(oc__kernel(kernels, OC__FOLD_CARRIES), oc__shared_out(kernels, runs, 1), into->pixels,
                     into->carries, into->flags, runs)
                   .serial >= 0;
}

static size_t tiles_of(const oc__drawing *drawing) {
    const GLint *viewport = drawing->target.viewport;
    return oc__parts_of((size_t)viewport[2], OC__SPLAT_TILE) * oc__parts_of((size_t)viewport[3], OC__SPLAT_TILE);
}

static bool survey(const oc__drawing *drawing) {
    oc__kernels *kernels = &drawing->renderer->kernels;
    return oc_launch(oc__kernel(kernels, OC__SURVEY_TILES), oc_range1(tiles_of(drawing) * kernels->group),
                     drawing->renderer->splats.pixels, oc_value(OC_UINT2, drawing->target.viewport + 2),
                     drawing->style.blend == OC_BLEND_OPAQUE ? UINT64_MAX : 0)
               .serial >= 0;
}

static bool composite(const oc__drawing *drawing) {
    oc_particle_renderer *renderer = drawing->renderer;
    const oc__painter *gl = &renderer->gl;
    const GLint *viewport = drawing->target.viewport;
    bool is_opaque = drawing->style.blend == OC_BLEND_OPAQUE;
    GLuint *program = &renderer->splat_programs[is_opaque];
    if (!*program) {
        char defines[64];
        snprintf(defines, sizeof defines, "#define OPAQUE %d\n#define TILE %d\n", is_opaque, OC__SPLAT_TILE);
        *program = oc__shader_create(gl, defines, splat_vert, splat_frag, (const char *const[]){ "pixels", NULL },
                                     renderer->caller.name);
    }
    if (!*program) return false;
    gl->UseProgram(*program);
    const oc__uniform uniforms[] = {
        { "place", { (float)viewport[0], (float)viewport[1], (float)viewport[2], (float)viewport[3] } },
        { "look",
          { drawing->style.brightness / 255, drawing->target.is_reversed, drawing->target.is_upside_down ? -1 : 1,
            0 } },
    };
    oc__set_uniforms(gl, *program, uniforms, OC__LENGTH(uniforms));
    oc__set_blending(gl, !is_opaque);
    /* The kernel has tested each point. */
    if (!is_opaque) gl->Disable(GL_DEPTH_TEST);
    oc__bind_buffer_texture(renderer, 0, GL_RG32UI, renderer->splats.pixels);
    gl->DrawArrays(GL_TRIANGLES, 0, (GLsizei)(6 * tiles_of(drawing)));
    oc__bind_buffer_texture(renderer, 0, GL_RG32UI, NULL);
    return true;
}

bool oc__draw_splats(const oc__drawing *drawing, const oc__cloud *cloud) {
    oc_particle_renderer *renderer = drawing->renderer;
    size_t pixels = (size_t)drawing->target.viewport[2] * (size_t)drawing->target.viewport[3];
    size_t texels = pixels + tiles_of(drawing);
    if (!oc__fits_buffer_texture(renderer, texels, "pixels") || !provide_target(drawing, texels)) return false;
    bool splatted = splat(drawing, cloud, pixels) && survey(drawing);
    oc_buffer *used[] = { renderer->splats.pixels, renderer->splats.depths, cloud->positions.buffer,
                          cloud->colours.buffer, cloud->velocities };
    return oc__hand_off(renderer->caller.env, used, OC__LENGTH(used)) && splatted && composite(drawing);
}
