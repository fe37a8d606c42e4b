/* What the step needs of each emitter: its curves, its own motion and its sub-emitters. */
#include "system.h"
#include "vectors.h"

#include <stdio.h>
#include <string.h>

/* Either kind of curve. */
typedef struct curve {
    size_t count;
    float at[OC_MAX_CURVE_KEYS];
    float values[OC_MAX_CURVE_KEYS][4];
} curve;

/* It ends with its last key that is not all zeros. */
static curve curve_of(const oc_emitter_desc *desc, bool is_size) {
    curve made = { 0 };
    for (size_t i = 0; i < OC_MAX_CURVE_KEYS; i++) {
        made.at[i] = is_size ? desc->sizes[i].at : desc->colours[i].at;
        if (is_size)
            made.values[i][0] = desc->sizes[i].size;
        else
            memcpy(made.values[i], desc->colours[i].colour, sizeof made.values[i]);
        if (made.at[i] != 0 || !oc__is_zero(made.values[i], 4)) made.count = i + 1;
    }
    bool has_alpha = is_size;
    for (size_t i = 0; i < made.count; i++) has_alpha |= made.values[i][3] != 0;
    for (size_t i = 0; i < made.count && !has_alpha; i++) made.values[i][3] = 1;
    return made;
}

bool oc__curves_check(const oc__caller *caller, const oc_emitter_desc *desc) {
    oc__caller within = *caller;
    for (int is_size = 0; is_size < 2; is_size++) {
        curve keys = curve_of(desc, is_size);
        for (size_t i = 0; i < keys.count; i++) {
            snprintf(within.part, sizeof within.part, ".%s[%u]", is_size ? "sizes" : "colours", (unsigned)i);
            const oc__rule rules[] = { { "at", &keys.at[i], 1, 0, 1 },
                                       { is_size ? "size" : "colour", keys.values[i], 4, 0, is_size ? OC__LARGE : 1 } };
            if (!oc__follows(&within, rules, OC__LENGTH(rules))) return false;
            if (i && keys.at[i] < keys.at[i - 1])
                return oc__decline(&within, ".at is less than the one before it, but keys must ascend");
        }
    }
    return true;
}

/* The straight piece that starts at `at`: a lane's value there, and its slope. No keys stand for 1. */
static void piece_at(const curve *keys, size_t lane, float at, float *value, float *slope) {
    const float narrowest = 1e-6F;
    size_t next = 0;
    while (next < keys->count && keys->at[next] <= at) next++;
    size_t key = next ? next - 1 : 0;
    bool is_level = next == 0 || next == keys->count || keys->at[next] - keys->at[key] < narrowest;
    *slope = is_level ? 0 : (keys->values[next][lane] - keys->values[key][lane]) / (keys->at[next] - keys->at[key]);
    *value = keys->count ? keys->values[key][lane] + *slope * (at - keys->at[key]) : 1;
}

static float next_key(const curve *keys, float after) {
    for (size_t i = 0; i < keys->count; i++)
        if (keys->at[i] > after) return keys->at[i];
    return 2;
}

/* A segment starts at each key of either curve. Those left over start past the end of life. */
static bool pack_curves(oc_emitter *emitter, oc__kind *kind) {
    const curve colours = curve_of(&emitter->desc, false);
    const curve sizes = curve_of(&emitter->desc, true);
    float start = fminf(colours.count ? colours.at[0] : 1, sizes.count ? sizes.at[0] : 1);
    /* A jump at the first key needs a segment before it, for which the repeated key leaves room. */
    if ((colours.count > 1 && colours.at[1] == start) || (sizes.count > 1 && sizes.at[1] == start)) start = -1;
    for (size_t i = 0; i < OC__SEGMENTS; i++) {
        float pieces[2][4];
        for (size_t lane = 0; lane < 4; lane++) piece_at(&colours, lane, start, &pieces[0][lane], &pieces[1][lane]);
        memcpy(kind->colours[i], pieces, sizeof pieces);
        piece_at(&sizes, 0, start, &kind->sizes[i][0], &kind->sizes[i][1]);
        kind->starts[i] = start;
        start = fminf(next_key(&colours, start), next_key(&sizes, start));
    }
    emitter->curve_peak = sizes.count ? 0 : 1;
    for (size_t i = 0; i < sizes.count; i++) emitter->curve_peak = fmaxf(emitter->curve_peak, sizes.values[i][0]);
    return colours.count || sizes.count;
}

unsigned oc__kind_pack(oc_emitter *emitter) {
    oc_particles *system = emitter->system;
    const oc_emitter_desc *desc = &emitter->desc;
    oc__kind *kind = &system->kinds[emitter->index];
    *kind = (oc__kind){ .acceleration = oc__vec_of(desc->acceleration, desc->drag),
                        .is_fragile = desc->fragile,
                        .as_child = oc__batch_of(desc, emitter->index) };
    unsigned features = pack_curves(emitter, kind) ? OC__KINDS | OC__CURVES : 0;
    if (!oc__is_zero(desc->acceleration, 3) || desc->drag > 0 || desc->fragile) features |= OC__KINDS;
    const oc_sub_emitter *children[] = { &desc->on_collision, &desc->on_death };
    for (size_t i = 0; i < 2; i++) {
        if (!children[i]->emitter) continue;
        kind->child_kinds[i] = children[i]->emitter->index;
        kind->child_counts[i] = children[i]->count ? children[i]->count : 1;
        features |= OC__KINDS | OC__CHILDREN | (i == 0 ? OC__HITS : 0U);
    }
    size_t *stale = system->stale_kinds;
    if (stale[0] == stale[1] || emitter->index < stale[0]) stale[0] = emitter->index;
    if (emitter->index >= stale[1]) stale[1] = emitter->index + 1;
    return features;
}

bool oc__kinds_send(oc_particles *system) {
    size_t *stale = system->stale_kinds;
    if (stale[0] == stale[1]) return true;
    size_t bytes = system->emitter_room * sizeof(oc__kind);
    if (oc_buffer_bytes(system->device_kinds) < bytes) {
        stale[0] = 0;
        stale[1] = system->emitter_count;
    }
    if (!oc__provide_bytes(system, &system->device_kinds, bytes) ||
        !oc__upload(&system->uploads, &system->caller, system->device_kinds, stale[0] * sizeof(oc__kind),
                    system->kinds + stale[0], (stale[1] - stale[0]) * sizeof(oc__kind)))
        return false;
    stale[0] = stale[1] = 0;
    return true;
}
