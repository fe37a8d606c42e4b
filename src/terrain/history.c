/* Undo and redo. An edit keeps the heights of one area, which grows as a stroke wanders, and undoing swaps them back.
 */
#include "state.h"

#include <string.h>

/* In samples: three times the terrain, or 64 MiB if that is more. */
static size_t budget_of(const oc_terrain *terrain) {
    const size_t least = (size_t)1 << 24;
    size_t maps = 3 * oc__area_samples(terrain->whole);
    return maps > least ? maps : least;
}

bool oc__copy_area(oc_terrain *terrain, oc_buffer *to, oc__area to_holds, oc_buffer *from, oc__area from_holds,
                   oc__area area) {
    return OC__RUN_OVER(terrain, OC__COPY_AREA, area, to, OC__AREA(to_holds), from, OC__AREA(from_holds),
                        OC__AREA(area), false);
}

static void drop_after(oc__history *history, size_t kept) {
    while (history->count > kept) oc_buffer_destroy(history->edits[--history->count].heights);
}

void oc__history_clear(oc__history *history) {
    drop_after(history, 0);
    history->done = 0;
}

void oc__history_yield(oc__history *history, oc__area area) {
    for (size_t i = 0; i < history->count; i++)
        if (oc__area_samples(oc__area_within(area, history->edits[i].area))) oc__history_clear(history);
}

static void drop_oldest(const oc_terrain *terrain, oc__history *history) {
    size_t samples = 0;
    for (size_t i = 0; i < history->count; i++) samples += oc__area_samples(history->edits[i].area);
    while (samples > budget_of(terrain) || history->count == OC__MOST_EDITS) {
        samples -= oc__area_samples(history->edits[0].area);
        oc_buffer_destroy(history->edits[0].heights);
        history->done = --history->count;
        memmove(history->edits, history->edits + 1, history->count * sizeof(oc__edit));
    }
}

/* With room to spare, so that a stroke seldom needs more. */
static bool extend(oc_terrain *terrain, oc__edit *edit) {
    size_t margin = (oc__area_side(edit->touched, 0) + oc__area_side(edit->touched, 1)) / 4;
    oc__area area = oc__area_within(oc__area_grown(edit->touched, (int32_t)margin), terrain->whole);
    oc_buffer *heights = oc__borrow_floats(terrain, oc__area_samples(area));
    if (!heights || !oc__copy_area(terrain, heights, area, terrain->field.heights, terrain->whole, area) ||
        (edit->heights &&
         !oc__copy_area(terrain, heights, area, edit->heights, edit->area, oc__area_within(edit->area, area)))) {
        oc_buffer_destroy(heights);
        return false;
    }
    oc_buffer_destroy(edit->heights);
    edit->heights = heights;
    edit->area = area;
    return true;
}

bool oc__history_save(oc_terrain *terrain, oc__area area, bool continues, bool erodes) {
    oc__history *history = &terrain->history;
    const oc__edit *last = history->done && !history->is_closed ? &history->edits[history->done - 1] : NULL;
    bool joins = last && (continues || (erodes && last->eroded));
    oc__edit edit = joins ? *last : (oc__edit){ .touched = area };
    edit.touched = oc__area_around(edit.touched, area);
    edit.eroded |= erodes;
    if (oc__area_samples(oc__area_within(area, edit.area)) < oc__area_samples(area) && !extend(terrain, &edit))
        return false;
    drop_after(history, history->done);
    if (!joins) history->count = ++history->done;
    history->edits[history->done - 1] = edit;
    history->is_closed = false;
    drop_oldest(terrain, history);
    return true;
}

static bool swap(oc_terrain *terrain, const oc__edit *edit) {
    if (!OC__RUN_OVER(terrain, OC__COPY_AREA, edit->touched, terrain->field.heights, OC__AREA(terrain->whole),
                      edit->heights, OC__AREA(edit->area), OC__AREA(edit->touched), true))
        return false;
    terrain->history.is_closed = true;
    if (edit->eroded) oc__water_free(terrain);
    oc__heights_changed(terrain, edit->touched);
    return true;
}

bool oc_terrain_undo(oc_terrain *terrain) {
    if (!oc__terrain_begin(terrain, __func__)) return false;
    oc__history *history = &terrain->history;
    if (!history->done || !swap(terrain, &history->edits[history->done - 1])) return false;
    history->done--;
    return true;
}

bool oc_terrain_redo(oc_terrain *terrain) {
    if (!oc__terrain_begin(terrain, __func__)) return false;
    oc__history *history = &terrain->history;
    if (history->done == history->count || !swap(terrain, &history->edits[history->done])) return false;
    history->done++;
    return true;
}
