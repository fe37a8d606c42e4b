/*
 * A sample sort. Each part sorts itself, and samples of all give a bound between each member and the next. A member
 * merges what lies between its bounds, in the parts' order, so the sort is stable. The merged runs then go back to the
 * parts.
 */
#include "split.h"

enum {
    SAMPLES = 4096
};

typedef struct sorting {
    oc__joint joint;
    const oc_split *split;
    const oc_order *order;
    uint32_t cuts[OC_MAX_TEAM][OC_MAX_TEAM + 1]; /* Where in each part each member's run starts. */
    oc_buffer *runs[OC_MAX_TEAM];
} sorting;

/* The same share of every part. Returns them sorted, on the first member. */
static oc_buffer *sample(sorting *job) {
    const oc_split *split = job->split;
    const unsigned stride = (unsigned)(split->desc.count / SAMPLES + 1);
    size_t total = 0;
    for (size_t i = 0; i < split->size; i++) total += (split->parts[i].count + stride - 1) / stride;
    oc_buffer *all = oc__joint_scratch(&job->joint, 0, split->desc.type, total);
    for (size_t i = 0, at = 0; i < split->size && all; i++) {
        const oc_split_part *part = &split->parts[i];
        const size_t count = (part->count + stride - 1) / stride;
        oc_buffer *own = count ? oc__joint_scratch(&job->joint, i, split->desc.type, count) : NULL;
        if (own &&
            oc__joint_add(
                &job->joint, i,
                oc_gather(part->own,
                          oc_transformed(oc_counting(part->env, count), OC_UINT, OC_EXPR("x * stride", stride)), own)))
            oc__joint_add(&job->joint, 0, oc_copy_across(all, at, own, 0, count));
        oc_buffer_destroy(own);
        at += count;
    }
    if (all && !job->joint.refused.serial) oc__joint_add(&job->joint, 0, oc_sort(all, job->order));
    return all;
}

static void find_cuts(sorting *job) {
    const oc_split *split = job->split;
    oc_buffer *samples = sample(job);
    oc_buffer *bounds = oc__joint_scratch(&job->joint, 0, split->desc.type, split->size);
    for (size_t i = 0; i < split->size && bounds; i++) {
        const size_t rank = split->parts[i].first * (oc_buffer_count(samples) - 1) / split->desc.count;
        oc__joint_add(&job->joint, 0, oc_copy(bounds, i, samples, rank, 1));
    }
    for (size_t i = 0; i < split->size && bounds; i++) {
        oc_buffer *own =
            split->parts[i].count ? oc__joint_scratch(&job->joint, i, split->desc.type, split->size) : NULL;
        if (own && oc__joint_add(&job->joint, i, oc_copy_across(own, 0, bounds, 0, split->size)))
            oc__joint_add(
                &job->joint, i,
                oc_lower_bound(split->parts[i].own, own, oc_host(OC_UINT, job->cuts[i], split->size), job->order));
        oc_buffer_destroy(own);
    }
    oc_buffer_destroy(bounds);
    oc_buffer_destroy(samples);
}

/* A member with no part takes no run: it would be the one that is too slow, or too small. */
static void close_cuts(sorting *job) {
    const oc_split *split = job->split;
    for (size_t i = 0; i < split->size; i++) {
        job->cuts[i][split->size] = (uint32_t)split->parts[i].count;
        for (size_t member = split->size; member-- > 0;) {
            if (!split->parts[member].count) job->cuts[i][member] = job->cuts[i][member + 1];
            if (!split->parts[member].first) job->cuts[i][member] = 0;
        }
    }
}

static void merge_in(sorting *job, size_t member, size_t from) {
    const size_t count = job->cuts[from][member + 1] - job->cuts[from][member];
    const oc_type type = job->split->desc.type;
    oc_buffer *earlier = job->runs[member];
    oc_buffer *piece = count ? oc__joint_scratch(&job->joint, member, type, count) : NULL;
    if (!piece) return;
    oc__joint_add(&job->joint, member,
                  oc_copy_across(piece, 0, job->split->parts[from].own, job->cuts[from][member], count));
    job->runs[member] =
        earlier ? oc__joint_scratch(&job->joint, member, type, oc_buffer_count(earlier) + count) : piece;
    if (!earlier) return;
    if (job->runs[member]) oc__joint_add(&job->joint, member, oc_merge(earlier, piece, job->runs[member], job->order));
    oc_buffer_destroy(earlier);
    oc_buffer_destroy(piece);
}

oc_status oc_split_sort(oc_split *split, const oc_order *order) {
    sorting job = { .split = split, .order = order };
    size_t holders = 0;
    if (!oc__joint_start(&job.joint, split, __func__)) return oc_last_status();
    for (size_t i = 0; i < split->size; i++)
        if (split->parts[i].count && oc__joint_add(&job.joint, i, oc_sort(split->parts[i].own, order))) holders++;
    if (holders > 1) find_cuts(&job);
    oc_status status = oc__joint_wait(&job.joint);
    if (status || holders < 2) return status;

    close_cuts(&job);
    for (size_t i = 0; i < split->size * split->size; i++) merge_in(&job, i % split->size, i / split->size);
    /* Until every run is whole, the parts hold the only copy. */
    status = oc__joint_wait(&job.joint);
    for (size_t i = 0, first = 0; i < split->size; i++) {
        if (!status && job.runs[i]) oc__split_put(&job.joint, split, job.runs[i], first, false);
        first += oc_buffer_count(job.runs[i]);
        oc_buffer_destroy(job.runs[i]);
    }
    return status ? status : oc__joint_wait(&job.joint);
}
