#include "state.h"

#include <math.h>

_Static_assert((int)OC_BRUSH_CRATER == OC__CRATER && (int)OC_BRUSH_SMOOTH == OC__SMOOTH,
               "the kernel counts as the header does");

static bool check(const oc__caller *caller, const oc_brush *brush) {
    if (!oc__is_present(caller, brush, "the brush")) return false;
    bool is_share = brush->kind == OC_BRUSH_SMOOTH || brush->kind == OC_BRUSH_FLATTEN;
    const oc__rule rules[] = { OC__ANY(brush, x), OC__ANY(brush, z), OC__RULE(brush, radius, 1 / OC__LARGE, OC__LARGE),
                               OC__RULE(brush, strength, 0, is_share ? 1 : OC__LARGE), OC__ANY(brush, height) };
    if ((unsigned)brush->kind > OC_BRUSH_CRATER) return oc__decline(caller, ".kind is no OC_BRUSH_ value");
    return oc__follows(caller, rules, OC__LENGTH(rules));
}

static int32_t sample_after(float place, float cell, int32_t end) {
    return (int32_t)fmin(fmax(ceil((double)place / (double)cell), 0), end);
}

static bool dab(oc_terrain *terrain, const oc_brush *brush) {
    const float cells[] = { terrain->field.cell_x, terrain->field.cell_z };
    const float middle[] = { brush->x, brush->z };
    oc__area area;
    for (size_t axis = 0; axis < 2; axis++) {
        area.first[axis] = sample_after(middle[axis] - brush->radius, cells[axis], terrain->whole.end[axis]);
        area.end[axis] = sample_after(middle[axis] + brush->radius, cells[axis], terrain->whole.end[axis]);
    }
    /* A stroke that starts off the map, or with no strength, is still a new one. */
    if (!oc__area_samples(area) || brush->strength == 0) {
        terrain->history.is_closed |= !brush->continues;
        return true;
    }

    const int32_t spacing = (int32_t)(oc__area_side(area, 0) + oc__area_side(area, 1)) / 48 + 1;
    const oc__area held = oc__area_within(oc__area_grown(area, spacing), terrain->whole);
    const bool smooths = brush->kind == OC_BRUSH_SMOOTH;
    oc_buffer *before = smooths ? oc__borrow_floats(terrain, oc__area_samples(held)) : NULL;
    bool done =
        (!smooths || (before && oc__copy_area(terrain, before, held, terrain->field.heights, terrain->whole, held))) &&
        oc__history_save(terrain, area, brush->continues, false) &&
        OC__RUN_OVER(
            terrain, OC__DAB, area, terrain->field.heights, OC__SIZE(terrain), OC__AREA(area), (unsigned)brush->kind,
            oc_float4(middle[0] / cells[0], middle[1] / cells[1], cells[0] / brush->radius, cells[1] / brush->radius),
            brush->strength, brush->height, smooths ? before : terrain->apron, OC__AREA(held), spacing);
    oc_buffer_destroy(before);
    if (done) oc__heights_changed(terrain, area);
    return done;
}

oc_future oc_terrain_brush(oc_terrain *terrain, const oc_brush *brush) {
    return oc__terrain_end(terrain, oc__terrain_begin(terrain, __func__) && check(&terrain->caller, brush) &&
                                        dab(terrain, brush));
}
