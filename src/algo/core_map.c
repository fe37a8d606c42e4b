#include "algo/cores.h"

void oc__map(oc__call *call, oc__node *in, oc__node *out) {
    const oc__node *sized = in->length == OC__ENDLESS ? out : in;
    in = oc__as(call, in, out->element);
    oc__job job;
    do {
        oc__job_begin(&job, call, "map.cl", oc__tiling_for(call, oc__needs_of(OC_CORE_MAP, OC__NODES(in, out))));
        job.in_step = job.may_restrict = true;
        job.streams = oc__should_stream(call, sized->length * out->element.size);
        oc__bind(&job, "oc_in", in, OC__READS);
        oc__bind(&job, "oc_out", out, OC__WRITES);
        oc__bind(&job, "oc_count", oc__count_of(call, sized), OC__READS);
        oc__define(&job, "OC_SHARES_WORK", in->shares_work);
    } while (!oc__job_build(&job));
    if (sized->length) oc__job_launch(&job, oc__tiles(job.tiling, sized->length));
}

oc__node *oc__stored(oc__call *call, oc__node *view) {
    oc__node *copy = oc__scratch_like(call, view);
    oc__map(call, view, copy);
    return copy;
}
