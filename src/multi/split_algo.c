/* Maps, reductions and scans of a split buffer. The parts work at once, and only one element goes from each to the
 * next. */
#include "split.h"

oc_future(oc_split_transform)(oc_split *in, oc_expr expr, oc_split *out) {
    oc__joint joint;
    if (!oc__joint_start(&joint, out ? in : NULL, __func__) || !out) return joint.refused;
    bool is_alike = in->team == out->team;
    for (size_t i = 0; i < in->size && is_alike; i++) is_alike = in->parts[i].count == out->parts[i].count;
    if (!is_alike) {
        oc_fail(in->parts[0].env, OC_ERROR_INVALID, "%s: the two need one team, and the same count, row and shares",
                __func__);
        return oc_future_failed(in->parts[0].env);
    }
    for (size_t i = 0; i < in->size; i++)
        if (in->parts[i].count && !oc__joint_add(&joint, i, oc_transform(in->parts[i].own, expr, out->parts[i].own)))
            break;
    return oc__joint_future(&joint);
}

/* For each part that has elements. */
typedef struct sums {
    oc_buffer *before[OC_MAX_TEAM];  /* Of the parts before it; NULL for the first. */
    oc_buffer *through[OC_MAX_TEAM]; /* The same with its own. */
    size_t last;
} sums;

/* All parts' own totals first, so that none waits for another's. The last's is left out unless it is needed. */
static bool add_up(oc__joint *joint, const oc_split *split, oc_expr op, oc_type type, bool needs_last, sums *made) {
    oc_buffer *earlier = NULL;
    *made = (sums){ 0 };
    for (size_t i = 0; i < split->size; i++)
        if (split->parts[i].count) made->last = i;
    for (size_t i = 0; i < made->last + needs_last; i++) {
        if (!split->parts[i].count && i != made->last) continue;
        made->through[i] = oc__joint_scratch(joint, i, type, 1);
        if (!made->through[i] || !oc__joint_add(joint, i, oc_reduce(split->parts[i].own, op, made->through[i])))
            return false;
    }
    for (size_t i = 0; i <= made->last; i++) {
        if (!split->parts[i].count) continue;
        if (earlier) {
            made->before[i] = oc__joint_scratch(joint, i, type, 1);
            if (!made->before[i] || !oc__joint_add(joint, i, oc_copy_across(made->before[i], 0, earlier, 0, 1)) ||
                (made->through[i] &&
                 !oc__joint_add(joint, i, oc_reduce_from(made->before[i], made->through[i], op, made->through[i]))))
                return false;
        }
        earlier = made->through[i];
    }
    return true;
}

static void free_sums(const sums *made) {
    for (size_t i = 0; i <= made->last; i++) {
        oc_buffer_destroy(made->before[i]);
        oc_buffer_destroy(made->through[i]);
    }
}

oc_status(oc_split_reduce)(oc_split *split, oc_expr op, oc_type type, void *result) {
    oc__joint joint;
    sums made;
    if (!oc__joint_start(&joint, split, __func__)) return oc_last_status();
    if (add_up(&joint, split, op, type, true, &made))
        oc__joint_add(&joint, made.last, oc_read_async(made.through[made.last], 0, 1, result));
    free_sums(&made);
    return oc__joint_wait(&joint);
}

oc_future(oc_split_inclusive_scan)(oc_split *split, oc_expr op) {
    oc__joint joint;
    sums made;
    if (!oc__joint_start(&joint, split, __func__)) return joint.refused;
    bool is_going = add_up(&joint, split, op, split->desc.type, false, &made);
    for (size_t i = 0; i < split->size && is_going; i++) {
        oc_buffer *own = split->parts[i].own;
        if (!split->parts[i].count) continue;
        is_going =
            (!made.before[i] || oc__joint_add(&joint, i, oc_reduce_from(made.before[i], oc_first(own, 1), op, own))) &&
            oc__joint_add(&joint, i, oc_inclusive_scan(own, op, own));
    }
    free_sums(&made);
    return oc__joint_future(&joint);
}
