/* A split buffer's parts, and moving elements to, from and between them. */
#include "split.h"

#include "shares.h"

#include <ocius/extend.h>

#include <math.h>
#include <stdlib.h>

bool oc__joint_start(oc__joint *joint, const oc_split *split, const char *call) {
    *joint = (oc__joint){ .size = split ? split->size : 0 };
    for (size_t i = 0; i < joint->size; i++) joint->last[i].env = split->parts[i].env;
    if (split) return true;
    oc_fail(NULL, OC_ERROR_NULL_HANDLE, "%s: the split buffer", call);
    joint->refused = oc_future_failed(NULL);
    return false;
}

bool oc__joint_add(oc__joint *joint, size_t member, oc_future command) {
    if (command.serial < 0 && joint->refused.serial == 0) joint->refused = command;
    if (command.serial > 0) joint->last[member] = command;
    return joint->refused.serial == 0;
}

oc_future oc__joint_future(const oc__joint *joint) {
    return joint->refused.serial ? joint->refused : oc_all(joint->last, joint->size);
}

oc_status oc__joint_wait(const oc__joint *joint) {
    oc_status status = joint->refused.serial ? oc_wait(joint->refused) : OC_OK;
    for (size_t i = 0; i < joint->size; i++) {
        const oc_status own = oc_wait(joint->last[i]);
        if (own) status = own;
    }
    return status;
}

oc_buffer *oc__joint_scratch(oc__joint *joint, size_t member, oc_type type, size_t count) {
    oc_env *env = joint->last[member].env;
    oc_buffer *buffer = joint->refused.serial
                            ? NULL
                            : oc_buffer_create(env, &(oc_buffer_desc){ type, .count = count, .scratch = true });
    if (!buffer && !joint->refused.serial) joint->refused = oc_future_failed(env);
    return buffer;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static void free_parts(oc_split *split) {
    for (size_t i = 0; i < split->size; i++) {
        oc_buffer_destroy(split->parts[i].own);
        oc_buffer_destroy(split->parts[i].held);
    }
}

static bool make_parts(oc_split *split, const double *shares, const char *call) {
    const oc_split_desc *desc = &split->desc;
    size_t rows[OC_MAX_TEAM + 1];
    double total = shares ? 0 : 1;
    for (size_t i = 0; shares && i < split->size; i++) total += shares[i] >= 0 ? shares[i] : (double)NAN;
    for (size_t i = 0; i < split->size; i++) split->parts[i] = (oc_split_part){ .env = oc_team_env(split->team, i) };
    if (!(total > 0 && isfinite(total)))
        return !oc_fail(split->parts[0].env, OC_ERROR_INVALID,
                        "%s: the shares must be finite, none below 0, and not all 0", call);
    oc__deal(shares, split->size, desc->count / desc->row, rows);
    for (size_t i = 0; i < split->size; i++) {
        oc_split_part *part = &split->parts[i];
        const size_t halo = rows[i + 1] > rows[i] ? desc->halo : 0;
        const size_t after = least(halo, rows[split->size] - rows[i + 1]) * desc->row;
        part->first = rows[i] * desc->row;
        part->count = (rows[i + 1] - rows[i]) * desc->row;
        part->before = least(halo, rows[i]) * desc->row;
        part->held =
            oc_buffer_create(part->env, &(oc_buffer_desc){ desc->type, .count = part->before + part->count + after });
        part->own = part->held ? oc_buffer_slice(part->held, part->before, part->count) : NULL;
        if (part->own) continue;
        free_parts(split);
        return false;
    }
    return true;
}

oc_split *oc_split_create(const oc_team *team, const oc_split_desc *desc) {
    if (!team) return oc_fail(NULL, OC_ERROR_NULL_HANDLE, "oc_split_create: the team"), NULL;
    oc_env *first = oc_team_env(team, 0);
    if (!desc || (desc->row && desc->count % desc->row))
        return oc_fail(first, OC_ERROR_INVALID,
                       "oc_split_create: it needs a desc whose .count is a whole number of rows"),
               NULL;
    oc_split *split = malloc(sizeof *split);
    if (!split) return oc_fail(first, OC_ERROR_MEMORY, "oc_split_create: the host is out of memory"), NULL;
    *split = (oc_split){ team, oc_team_size(team), .desc = *desc };
    if (!desc->row) split->desc.row = 1;
    if (make_parts(split, desc->shares, __func__)) return split;
    free(split);
    return NULL;
}

void oc_split_destroy(oc_split *split) {
    if (split) free_parts(split);
    free(split);
}

oc_split_part oc_split_part_of(const oc_split *split, size_t member) {
    return split && member < split->size ? split->parts[member] : (oc_split_part){ 0 };
}

static void *element_at(const oc_split *split, const void *elements, size_t index) {
    return elements ? (char *)elements + index * oc_type_size(split->desc.type) : NULL;
}

oc_status oc_split_scatter(oc_split *split, const void *elements) {
    oc__joint joint;
    oc__joint_start(&joint, split, __func__);
    for (size_t i = 0; i < joint.size; i++) {
        const oc_split_part *part = &split->parts[i];
        oc__joint_add(&joint, i,
                      oc_write_async(part->held, 0, oc_buffer_count(part->held),
                                     element_at(split, elements, part->first - part->before)));
    }
    return oc__joint_wait(&joint);
}

oc_status oc_split_gather(oc_split *split, void *elements) {
    oc__joint joint;
    oc__joint_start(&joint, split, __func__);
    for (size_t i = 0; i < joint.size; i++)
        oc__joint_add(&joint, i,
                      oc_read_async(split->parts[i].own, 0, split->parts[i].count,
                                    element_at(split, elements, split->parts[i].first)));
    return oc__joint_wait(&joint);
}

oc_future oc_split_collect(oc_split *split, oc_buffer *whole) {
    oc__joint joint;
    oc_future last = { oc_buffer_locate(whole).env, 0 };
    if (!oc__joint_start(&joint, split, __func__)) return oc_future_failed(last.env);
    /* From the end, so that a buffer that is too short is refused before anything is written. */
    for (size_t i = split->size; i-- > 0 && last.serial >= 0;) {
        const oc_future copied =
            oc_copy_across(whole, split->parts[i].first, split->parts[i].own, 0, split->parts[i].count);
        if (copied.serial) last = copied;
    }
    return last;
}

bool oc__split_put(oc__joint *joint, const oc_split *split, oc_buffer *from, size_t first, bool reaches_halos) {
    for (size_t i = 0; i < split->size; i++) {
        const oc_split_part *part = &split->parts[i];
        oc_buffer *to = reaches_halos ? part->held : part->own;
        const size_t held_from = part->first - (reaches_halos ? part->before : 0);
        const size_t start = first > held_from ? first : held_from;
        const size_t end = least(first + oc_buffer_count(from), held_from + oc_buffer_count(to));
        if (from != part->own && start < end &&
            !oc__joint_add(joint, i, oc_copy_across(to, start - held_from, from, start - first, end - start)))
            return false;
    }
    return true;
}

oc_future oc_split_distribute(oc_split *split, oc_buffer *whole) {
    oc__joint joint;
    if (!oc__joint_start(&joint, split, __func__)) return joint.refused;
    if (!whole || oc_buffer_count(whole) < split->desc.count) {
        oc_fail(split->parts[0].env, OC_ERROR_INVALID, "%s: it needs a buffer of %zu elements", __func__,
                split->desc.count);
        return oc_future_failed(split->parts[0].env);
    }
    oc__split_put(&joint, split, whole, 0, true);
    return oc__joint_future(&joint);
}

static oc_future spread(const oc_split *to, const oc_split *from, const char *call) {
    oc__joint joint;
    oc__joint_start(&joint, from, call);
    for (size_t i = 0; i < joint.size && oc__split_put(&joint, to, from->parts[i].own, from->parts[i].first, true);)
        i++;
    return oc__joint_future(&joint);
}

oc_future oc_split_exchange(oc_split *split) {
    return spread(split, split, __func__);
}

oc_future oc_split_rebalance(oc_split *split, const double *shares) {
    oc__joint joint;
    if (!oc__joint_start(&joint, split, __func__)) return joint.refused;
    oc_split fresh = *split;
    if (!make_parts(&fresh, shares, __func__)) return oc_future_failed(split->parts[0].env);
    const oc_future moved = spread(&fresh, split, __func__);
    free_parts(moved.serial < 0 ? &fresh : split);
    if (moved.serial >= 0) *split = fresh;
    return moved;
}
