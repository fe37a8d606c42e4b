/* From an oc_emitter_desc to the batch that births are made from. */
#include "system.h"
#include "vectors.h"

#include <float.h>
#include <string.h>

/* Past this a float no longer counts a particle's age well. */
#define LONGEST_LIFE_IN_STEPS 0x1p20F

_Static_assert((int)OC_EMIT_POINTS == OC__POINTS && (int)OC_EMIT_CONE == OC__CONE,
               "the kernels count as the header does");

static bool complete_range(const oc__caller *caller, const char *name, float range[2], float otherwise) {
    if (range[0] == 0 && range[1] == 0) range[0] = range[1] = otherwise;
    if (range[1] == 0) range[1] = range[0];
    return range[0] <= range[1] ||
           oc__decline(caller, ".%s must be { low, high }, not { %g, %g }", name, (double)range[0], (double)range[1]);
}

bool oc__emitter_desc_complete(const oc__caller *caller, oc_emitter_desc *desc, float time_step) {
    const oc__rule rules[] = { OC__ANY(desc, position),
                               OC__ANY(desc, direction),
                               OC__ANY(desc, rotation),
                               OC__RULE(desc, radius, 0, OC__LARGE),
                               OC__RULE(desc, extent, 0, OC__LARGE),
                               OC__RULE(desc, rate, 0, OC__LARGE),
                               OC__ANY(desc, speed),
                               OC__RULE(desc, spread, 0, 3.1416F),
                               OC__ANY(desc, outward),
                               OC__ANY(desc, inherit_velocity),
                               OC__RULE(desc, life, 0, INFINITY),
                               OC__RULE(desc, size, 0, OC__LARGE),
                               OC__RULE(desc, colour, 0, 1),
                               OC__RULE(desc, other_colour, 0, 1),
                               OC__ANY(desc, acceleration),
                               OC__RULE(desc, drag, 0, OC__LARGE) };
    if ((unsigned)desc->shape > OC_EMIT_POINTS) return oc__decline(caller, ".shape is no OC_EMIT_ value");
    if (!oc__follows(caller, rules, OC__LENGTH(rules)) || !oc__curves_check(caller, desc) ||
        !complete_range(caller, "radius", desc->radius, 0) || !complete_range(caller, "speed", desc->speed, 0) ||
        !complete_range(caller, "outward", desc->outward, 0) || !complete_range(caller, "life", desc->life, 1) ||
        !complete_range(caller, "size", desc->size, 0.1F))
        return false;
    if (oc__is_zero(desc->colour, 4)) memcpy(desc->colour, (const float[]){ 1, 1, 1, 1 }, sizeof desc->colour);
    if (oc__is_zero(desc->other_colour, 4)) memcpy(desc->other_colour, desc->colour, sizeof desc->colour);
    if (desc->colour[3] == 0 && desc->other_colour[3] == 0) desc->colour[3] = desc->other_colour[3] = 1;
    const float longest = LONGEST_LIFE_IN_STEPS * time_step;
    bool is_unlimited = desc->life[1] > longest;
    if (is_unlimited && desc->life[0] <= longest)
        return oc__decline(caller, ".life must be { OC_FOREVER }, or a range within 2^20 steps, which are %g seconds",
                           (double)longest);
    desc->life[0] = is_unlimited ? FLT_MAX : fmaxf(desc->life[0], FLT_MIN);
    desc->life[1] = is_unlimited ? FLT_MAX : fmaxf(desc->life[1], FLT_MIN);
    return true;
}

uint64_t oc__steps_in_life(float life, float time_step) {
    if (life == FLT_MAX) return OC__NEVER;
    /* Each addition to the age may lose half a unit in its last place. */
    double steps = (double)life / (double)time_step;
    return (uint64_t)(steps * (1 + steps * (double)FLT_EPSILON)) + 3;
}

oc__batch oc__batch_of(const oc_emitter_desc *desc, uint32_t index) {
    float half_sine = sinf(desc->spread / 2);
    oc__batch batch = { .position = oc__vec_of(desc->position, 0),
                        .velocity.w = desc->inherit_velocity,
                        .extent = oc__vec_of(desc->extent, 2 * half_sine * half_sine),
                        .radii_and_sizes = { desc->radius[0], desc->radius[1], desc->size[0], desc->size[1] },
                        .speeds = { desc->speed[0], desc->speed[1], desc->outward[0], desc->outward[1] },
                        .times = { desc->life[0], desc->life[1], 0, 0 },
                        .colours = { oc__vec_of(desc->colour, desc->colour[3]),
                                     oc__vec_of(desc->other_colour, desc->other_colour[3]) },
                        .emitter = index,
                        .shape = (unsigned char)desc->shape,
                        .inherits_colour = desc->inherit_colour };
    oc__frame_of(oc__direction_of(desc->direction), desc->rotation, batch.axes);
    return batch;
}
