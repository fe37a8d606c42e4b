/*
 * Levels of detail. A patch is a grid of 16 by 16 quads, and splits in four when the eye is within its children's
 * reach. Towards the end of its own reach, shaders/terrain/ground.vert folds it into its parent's grid, so no crack can
 * open.
 */
#include "renderer.h"

#include <math.h>
#include <stdlib.h>

/* In diagonals of a patch. With less, one could meet a coarser one that has itself begun to fold. */
#define LEAST_REACH 3

bool oc__pyramid_create(oc_terrain_renderer *renderer) {
    oc__pyramid *pyramid = &renderer->pyramid;
    const oc__area blocks = oc__blocks_of(renderer->terrain, renderer->terrain->whole);
    for (size_t level = 0;; level++) {
        int32_t *size = pyramid->sizes[level];
        for (size_t axis = 0; axis < 2; axis++) size[axis] = ((blocks.end[axis] - 1) >> level) + 1;
        pyramid->ranges[level] = calloc((size_t)size[0] * (size_t)size[1], sizeof(float[2]));
        if (!pyramid->ranges[level]) return oc__out_of_memory(&renderer->terrain->caller);
        pyramid->top = level;
        if (size[0] == 1 && size[1] == 1) return true;
    }
}

static float *range_at(const oc__pyramid *pyramid, size_t level, int32_t x, int32_t z) {
    const int32_t *size = pyramid->sizes[level];
    return x < size[0] && z < size[1] ? pyramid->ranges[level][z * size[0] + x] : NULL;
}

static void gather(const oc__pyramid *pyramid, size_t level, int32_t x, int32_t z) {
    float *range = range_at(pyramid, level, x, z);
    range[0] = INFINITY;
    range[1] = -INFINITY;
    for (int32_t i = 0; i < 4; i++) {
        const float *part = range_at(pyramid, level - 1, 2 * x + i % 2, 2 * z + i / 2);
        if (part && part[0] < range[0]) range[0] = part[0];
        if (part && part[1] > range[1]) range[1] = part[1];
    }
}

bool oc__pyramid_refresh(oc_terrain_renderer *renderer, oc__area changed) {
    const oc__pyramid *pyramid = &renderer->pyramid;
    const oc__area blocks = oc__blocks_of(renderer->terrain, changed);
    const size_t across = (size_t)pyramid->sizes[0][0];
    const size_t first = (size_t)blocks.first[1] * across;
    if (!oc__bounds_refresh(renderer->terrain) ||
        oc_read_range(renderer->terrain->bounds, first, oc__area_side(blocks, 1) * across, pyramid->ranges[0] + first))
        return false;
    for (size_t level = 1; level <= pyramid->top; level++)
        for (int32_t z = blocks.first[1] >> level; z <= (blocks.end[1] - 1) >> level; z++)
            for (int32_t x = blocks.first[0] >> level; x <= (blocks.end[0] - 1) >> level; x++)
                gather(pyramid, level, x, z);
    return true;
}

void oc__patch_indices_create(oc_terrain_renderer *renderer) {
    static const int corners[] = { 0, OC__BLOCK + 1, OC__BLOCK + 2, 0, OC__BLOCK + 2, 1 };
    GLushort indices[OC__BLOCK * OC__BLOCK * 6];
    for (int i = 0; i < (int)OC__LENGTH(indices); i++)
        indices[i] = (GLushort)(i / 6 + i / 6 / OC__BLOCK + corners[i % 6]);
    renderer->gl.GenBuffers(1, &renderer->indices);
    renderer->gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->indices);
    renderer->gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
}

/* Of the view matrix's first three columns, with one replaced by the fourth, if `replaced` is below 3. */
static double determinant(const float *view, size_t replaced) {
    const float *columns[3];
    for (size_t i = 0; i < 3; i++) columns[i] = view + 4 * (i == replaced ? 3 : i);
    double sum = 0;
    for (size_t i = 0; i < 3; i++)
        sum += (double)columns[0][i] * ((double)columns[1][(i + 1) % 3] * (double)columns[2][(i + 2) % 3] -
                                        (double)columns[1][(i + 2) % 3] * (double)columns[2][(i + 1) % 3]);
    return sum;
}

oc__terrain_view oc__terrain_view_of(const oc_terrain_renderer *renderer, const oc_camera *camera,
                                     const oc__target *target, float detail) {
    const oc_heightfield *field = &renderer->terrain->field;
    const float *range = range_at(&renderer->pyramid, renderer->pyramid.top, 0, 0);
    const double volume = determinant(camera->view, 3);
    oc__terrain_view view = { .is_perspective = camera->projection[11] != 0 };
    oc__camera_to_clip(camera, view.to_clip);
    for (size_t i = 0; i < 3 && volume != 0; i++) view.eye[i] = -determinant(camera->view, i) / volume;

    /* Pixels to a unit: at a distance of 1, or without perspective at any. */
    const double scale = hypot((double)camera->projection[1], (double)camera->projection[5]) * target->viewport[3] / 2;
    const double diagonal = hypot((double)field->cell_x, (double)field->cell_z);
    view.reach = fmax(view.is_perspective ? diagonal * scale / (double)detail : 0, LEAST_REACH * OC__BLOCK * diagonal);
    view.lift = view.is_perspective ? fmax(fmax(view.eye[1] - (double)range[1], (double)range[0] - view.eye[1]), 0)
                                    : view.reach * (double)detail / fmax(diagonal * scale * cbrt(fabs(volume)), 1e-9);
    return view;
}

typedef struct selection {
    oc_terrain_renderer *renderer;
    const oc__terrain_view *view;
    float patches[OC__PATCHES_A_DRAW][4];
    size_t count;
} selection;

static void flush(selection *chosen) {
    const oc__painter *gl = &chosen->renderer->gl;
    if (!chosen->count) return;
    gl->Uniform4fv(gl->GetUniformLocation(chosen->renderer->programs[0], "patches"), (GLsizei)chosen->count,
                   chosen->patches[0]);
    gl->DrawElementsInstanced(GL_TRIANGLES, OC__BLOCK * OC__BLOCK * 6, GL_UNSIGNED_SHORT, NULL, (GLsizei)chosen->count);
    chosen->renderer->statistics.triangles += chosen->count * OC__BLOCK * OC__BLOCK * 2;
    chosen->count = 0;
}

/* Depth is left to GL, which may clamp it. */
static bool is_in_view(const double to_clip[16], const double low[3], const double high[3]) {
    for (size_t side = 0; side < 4; side++) {
        double farthest = 0;
        for (size_t i = 0; i < 4; i++) {
            double part = to_clip[4 * i + 3] + (side % 2 ? 1 : -1) * to_clip[4 * i + side / 2];
            farthest += i == 3 ? part : part * (part > 0 ? high[i] : low[i]);
        }
        if (farthest < 0) return false;
    }
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as there are levels. */
static void visit(selection *chosen, size_t level, int32_t x, int32_t z) {
    const oc__terrain_view *view = chosen->view;
    const oc_heightfield *field = &chosen->renderer->terrain->field;
    const float *range = range_at(&chosen->renderer->pyramid, level, x, z);
    if (!range) return;
    const int32_t cells = OC__BLOCK << level;
    const double sides[] = { cells * (double)field->cell_x, cells * (double)field->cell_z };
    const double low[] = { x * sides[0], (double)range[0], z * sides[1] };
    const double high[] = { low[0] + sides[0], (double)range[1], low[2] + sides[1] };
    if (!is_in_view(view->to_clip, low, high)) return;

    const double aside = hypot(fmax(fmax(low[0] - view->eye[0], view->eye[0] - high[0]), 0),
                               fmax(fmax(low[2] - view->eye[2], view->eye[2] - high[2]), 0));
    if (level && hypot(view->is_perspective ? aside : 0, view->lift) < ldexp(view->reach, (int)level - 1)) {
        /* The nearest first, so that it hides the rest before they are shaded. */
        const int32_t nearest = (view->eye[0] > low[0] + sides[0] / 2) + 2 * (view->eye[2] > low[2] + sides[1] / 2);
        for (int32_t i = 0; i < 4; i++) visit(chosen, level - 1, 2 * x + (i ^ nearest) % 2, 2 * z + (i ^ nearest) / 2);
        return;
    }
    float *patch = chosen->patches[chosen->count++];
    patch[0] = (float)(x * cells), patch[1] = (float)(z * cells), patch[2] = (float)(1 << level), patch[3] = 0;
    if (chosen->count == OC__PATCHES_A_DRAW) flush(chosen);
}

void oc__patches_draw(oc_terrain_renderer *renderer, const oc__terrain_view *view) {
    selection chosen = { renderer, .view = view };
    visit(&chosen, renderer->pyramid.top, 0, 0);
    flush(&chosen);
}
