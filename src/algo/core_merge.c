/* Merging, and the merge sort. */
#include "algo/cores.h"

/* Pairs of sorted runs, as oc_pair_at() in kernels/algo/order.h takes them. */
typedef struct runs {
    oc__node *count;
    oc__node *width;
    oc__node *mask;
    oc__node *less;
} runs;

typedef struct merger {
    oc__job job;
    oc__node *stored_splits; /* NULL if each work-group searches for its own. */
    oc__job search;
} merger;

static oc__tiling tiling_of(oc__call *call, oc__rows rows) {
    size_t key = rows.keys->element.size;
    size_t held = oc__widest_part(rows);
    /* With each one's origin, and the gaps. */
    size_t local = key + oc__parts(key, 32) + (rows.values ? 3 : 0);
    oc__tiling tiling = oc__tiling_for(
        call, (oc__needs){ OC_CORE_MERGE, oc__most(held, sizeof(uint32_t)), local, 0, held, false, false });
    tiling.rows = oc__power_below((size_t)tiling.run * tiling.rows);
    tiling.run = tiling.batch = 1;
    return tiling;
}

size_t oc__merge_tile(oc__call *call, oc__rows rows) {
    return oc__tile(tiling_of(call, rows));
}

static void begin_job(oc__job *job, oc__call *call, oc__tiling tiling, oc__rows from, oc__rows to, const runs *pairs) {
    oc__job_begin(job, call, "merge.cl", tiling);
    job->is_exact = true;
    oc__bind_rows(job, from, to);
    oc__bind(job, "oc_count", pairs->count, OC__READS);
    oc__bind(job, "oc_less", pairs->less, OC__READS);
}

static bool build_merger(merger *made, oc__call *call, oc__tiling tiling, oc__rows from, oc__rows to,
                         const runs *pairs) {
    static const oc__kind kind = { "SPLITS", "rrrrrr", false };
    /* A search is a long chain of loads, which a launch of its own runs all at once. */
    const size_t worth_a_launch = 256;
    size_t tiles = oc__tiles(tiling, from.keys->length);
    oc__node *splits = oc__derived(call, &kind, OC__UINT, NULL,
                                   OC__NODES(from.keys, pairs->count, pairs->width, pairs->mask,
                                             oc__number(call, OC_UINT, oc__tile(tiling)), pairs->less));
    made->stored_splits =
        tiles > worth_a_launch && oc__style(call) != OC_STYLE_CPU ? oc__scratch_of(call, OC__UINT, tiles) : NULL;
    begin_job(&made->job, call, tiling, from, to, pairs);
    oc__bind(&made->job, "oc_splits", made->stored_splits ? made->stored_splits : splits, OC__READS);
    oc__bind(&made->job, "oc_width", pairs->width, OC__READS);
    oc__bind(&made->job, "oc_mask", pairs->mask, OC__READS);
    if (!made->stored_splits) return oc__job_build(&made->job);

    oc__job_begin(&made->search, call, "map.cl", (oc__tiling){ tiling.group, tiling.warp, 1, 1, 1 });
    made->search.is_exact = true;
    oc__bind(&made->search, "oc_in", splits, OC__READS);
    oc__bind(&made->search, "oc_out", made->stored_splits, OC__WRITES);
    oc__bind_number(&made->search, "oc_count", tiles);
    /* The merge first, since it may move the input to a copy. */
    return oc__job_build(&made->job) && oc__job_build(&made->search);
}

static void run_merger(const merger *made, size_t length) {
    size_t tiles = oc__tiles(made->job.tiling, length);
    if (made->stored_splits) oc__job_launch(&made->search, oc__tiles(made->search.tiling, tiles));
    oc__job_launch(&made->job, tiles);
}

void oc__merge_sort(oc__call *call, oc__rows rows, oc__node *less) {
    size_t length = rows.keys->length;
    runs pairs = { oc__count_of(call, oc__whole_rows(call, rows)), oc__number(call, OC_UINT, 0),
                   oc__number(call, OC_UINT, 0), less };
    oc__rows sides[2] = { rows };
    oc__job first;
    merger mergers[2];
    unsigned passes = 0;
    for (bool is_built = false; !is_built;) {
        oc__tiling tiling = tiling_of(call, rows);
        passes = oc__bits_in(oc__tiles(tiling, length) - 1);
        if (passes && !sides[1].keys) sides[1] = oc__spare_rows(call, rows);
        begin_job(&first, call, tiling, rows, sides[passes % 2], &pairs);
        is_built = oc__job_build(&first);
        for (size_t side = 0; side < 2 && passes && is_built; side++)
            is_built = build_merger(&mergers[side], call, tiling, sides[side], sides[!side], &pairs);
    }
    oc__job_launch(&first, oc__tiles(first.tiling, length));
    for (size_t width = oc__tile(first.tiling); passes; passes--, width *= 2) {
        pairs.width->value.as.unsigned_value = width;
        pairs.mask->value.as.unsigned_value = 2 * width - 1;
        run_merger(&mergers[passes % 2], length);
    }
    if (sides[1].keys) oc__release(call, oc__whole_rows(call, sides[1]));
}

static oc__node *joined(oc__call *call, oc__node *a, oc__node *a_count, oc__node *b, size_t length) {
    static const oc__kind kind = { "JOINED", "rrr", false };
    oc__node *both = oc__derived(call, &kind, a->element, NULL, OC__NODES(a, a_count, oc__as(call, b, a->element)));
    both->length = length;
    return both;
}

oc__node *oc__merge(oc__call *call, oc__rows a, oc__rows b, oc__rows out, oc__node *less) {
    size_t length = a.keys->length + b.keys->length;
    if (length > OC_MAX_ELEMENTS)
        return oc__refuse(call, OC_ERROR_RANGE, "together they have %zu elements; the limit is %u", length,
                          OC_MAX_ELEMENTS);
    oc__node *a_count = oc__count_of(call, oc__whole_rows(call, a));
    oc__node *counts = oc__zip(call, OC__NODES(a_count, oc__count_of(call, oc__whole_rows(call, b))));
    runs pairs = { oc__apply(call, "x.s0 + x.s1", OC__UINT, counts), a_count, oc__number(call, OC_UINT, UINT32_MAX),
                   less };
    oc__rows from = { joined(call, a.keys, a_count, b.keys, length), NULL };
    out.keys = oc__taking(call, out.keys, a.keys->element);
    if (out.values) from.values = joined(call, oc__as(call, a.values, out.values->element), a_count, b.values, length);
    merger made;
    while (!build_merger(&made, call, tiling_of(call, from), from, out, &pairs)) {
    }
    run_merger(&made, length);
    return pairs.count;
}
