/* The cores that combine elements: reduce, scan and compact. */
#include "algo/cores.h"

static oc__tiling tiling_with_sums(oc__call *call, oc__needs needs, oc__element sum) {
    needs.has_warps = true;
    needs.local_per_item = oc__style(call) == OC_STYLE_PORTABLE ? sum.size : oc__parts(sum.size, OC__SUB_GROUP);
    return oc__tiling_for(call, needs);
}

void oc__reduce(oc__call *call, oc__reduction reduction) {
    oc__element sum = reduction.op->element;
    oc__node *in = oc__as(call, reduction.in, sum);
    oc__node *result = oc__taking(call, reduction.result, sum);
    oc__node *empty = reduction.first ? reduction.first : reduction.empty;
    oc__job job;
    size_t groups = 0;
    do {
        oc__needs needs = oc__needs_of(OC_CORE_REDUCE, OC__NODES(in));
        oc__tiling tiling = tiling_with_sums(call, needs, sum);
        /* Any order will do for loading too, so the lanes can take neighbouring runs. */
        if (oc__style(call) == OC_STYLE_PORTABLE && reduction.op->commutes) {
            needs.local_per_item = sum.size;
            tiling = oc__tiling_for(call, needs);
        }

        tiling.batch = tiling.rows;
        groups = oc__striding_groups(call, tiling, in->length);
        oc__job_begin(&job, call, "reduce.cl", tiling);
        oc__bind(&job, "oc_in", in, OC__READS);
        oc__bind(&job, "oc_count", oc__count_of(call, in), OC__READS);
        oc__bind(&job, "oc_op", reduction.op, OC__READS);
        oc__bind(&job, "oc_empty", empty ? oc__as(call, empty, sum) : oc__zero(call, sum), OC__READS);
        oc__bind(&job, "oc_result", result, OC__WRITES);
        oc__define(&job, "OC_COMMUTES", reduction.op->commutes);
        oc__define(&job, "OC_EMPTY_COMES_FIRST", reduction.first != NULL);
        oc__bind_board(&job, sum, groups);
    } while (!oc__job_build(&job));
    oc__job_launch(&job, groups);
}

/* For a CPU, a built-in operator on whole runs; else NULL. */
static oc__node *on_vectors(oc__call *call, const oc__node *op, oc__tiling tiling) {
    if (oc__style(call) != OC_STYLE_CPU || !op->commutes || !oc__element_is_scalar(op->element) || tiling.run != 16)
        return NULL;
    oc__element wide = oc__element_of(oc__type_vector(op->element.type, 16));
    return oc__own_code(call, op->code.text, OC__OF_A_AND_B, wide, wide);
}

void oc__scan(oc__call *call, oc__node *first, oc__node *in, oc__node *op, oc__node *out, oc__node *total) {
    in = oc__as(call, in, op->element);
    oc__job job;
    do {
        oc__needs needs = oc__needs_of(OC_CORE_SCAN, OC__NODES(in, out));
        oc__tiling tiling = tiling_with_sums(call, needs, op->element);
        oc__job_begin(&job, call, "scan.cl", tiling);
        oc__bind(&job, "oc_wide_op", on_vectors(call, op, tiling), OC__READS);
        /* A work-group that stands in for another reads that one's input, perhaps after it has been written. */
        job.in_step = oc__can_wait(call);
        job.streams = needs.in_runs && oc__should_stream(call, in->length * op->element.size);
        oc__bind(&job, "oc_in", in, OC__READS);
        oc__bind(&job, "oc_count", oc__count_of(call, in), OC__READS);
        oc__bind(&job, "oc_op", op, OC__READS);
        oc__bind(&job, "oc_first", first, OC__READS);
        oc__bind(&job, "oc_zero", oc__zero(call, op->element), OC__READS);
        oc__bind(&job, "oc_out", out, OC__WRITES);
        oc__bind(&job, "oc_total", total, OC__WRITES | OC__OUT_OF_STEP);
        /* Standing in costs a GPU registers, but spares a CPU the wait for a thread that has lost its core. */
        bool waits = job.in_step && (oc__style(call) != OC_STYLE_CPU || oc__graph_separate(call, &job.graph));
        oc__bind_tile_tree(&job, op->element, oc__tiles(job.tiling, in->length), waits ? 0 : oc__patience(call));
    } while (!oc__job_build(&job));
    oc__job_launch(&job, oc__tiles(job.tiling, in->length));
}

void oc__compact(oc__call *call, oc__node *flags, oc__node *in, oc__node *skip, oc__node *out, oc__node *count) {
    in = oc__as(call, in, out->element);
    bool is_large = in->element.size > OC__WIDEST_WORD;
    oc__node *kept = is_large ? oc__counting(call, in) : in;
    oc__node *flagged = oc__zip(call, OC__NODES(flags, kept));
    oc__needs needs = oc__needs_of(OC_CORE_COMPACT, OC__NODES(flags, kept));
    needs.local = kept->element.size;
    oc__job job;
    do {
        oc__tiling tiling = tiling_with_sums(call, needs, OC__UINT);
        /* The tile waits in local memory, so registers need hold only a part of it. */
        while (tiling.batch > 1 && (tiling.batch * tiling.run > 16 || tiling.rows % tiling.batch)) tiling.batch--;
        oc__job_begin(&job, call, "compact.cl", tiling);
        oc__bind(&job, "oc_in", flagged, OC__READS);
        oc__bind(&job, "oc_kept", kept, OC__READS);
        oc__bind(&job, "oc_large", is_large ? in : NULL, OC__READS);
        oc__bind(&job, "oc_count", oc__count_of(call, flagged), OC__READS);
        oc__bind(&job, "oc_skip", skip ? skip : oc__zero(call, OC__UINT), OC__READS);
        oc__bind(&job, "oc_out", out, OC__WRITES);
        oc__bind(&job, "oc_total", count, OC__WRITES);
        oc__bind_tile_tree(&job, OC__UINT, oc__tiles(job.tiling, flagged->length), oc__patience(call));
    } while (!oc__job_build(&job));
    oc__job_launch(&job, oc__tiles(job.tiling, flagged->length));
}

oc__node *oc__compacted(oc__call *call, oc__node *flags, oc__node *in) {
    oc__node *out = oc__scratch_like(call, in);
    oc__node *count = oc__scratch_of(call, OC__UINT, 1);
    oc__compact(call, flags, in, NULL, out, count);
    out->limit = count;
    return out;
}
