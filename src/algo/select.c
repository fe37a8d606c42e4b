#include "algo/cores.h"

#include <ocius/algo/select.h>

static oc_future keep(oc__call *call, oc__node *flags, oc__node *in, const oc_view *out, const oc_view *count) {
    oc__node *to = oc__output(call, out, "the output", in->length);
    oc__compact(call, flags, in, NULL, to, oc__optional_count(call, count, in->length));
    return oc__end(call);
}

oc_future oc_copy_if(oc_view in, oc_expr predicate, oc_view out, oc_view count) {
    oc__call call;
    oc__begin(&call, "oc_copy_if");
    oc__node *from = oc__input(&call, &in, "the input");
    return keep(&call, oc__satisfies(&call, from, &predicate), from, &out, &count);
}

oc_future oc_remove_if(oc_view in, oc_expr predicate, oc_view out, oc_view count) {
    oc__call call;
    oc__begin(&call, "oc_remove_if");
    oc__node *from = oc__input(&call, &in, "the input");
    return keep(&call, oc__apply(&call, "!x", OC__FLAG, oc__satisfies(&call, from, &predicate)), from, &out, &count);
}

oc_future oc_partition(oc_view in, oc_expr predicate, oc_view out, oc_view count) {
    oc__call call;
    oc__begin(&call, "oc_partition");
    oc__node *from = oc__input(&call, &in, "the input");
    oc__node *to = oc__output(&call, &out, "the output", from->length);
    oc__node *result = oc__optional_count(&call, &count, from->length);
    oc__separate(&call, (oc__nodes){ 0 }, OC__NODES(to, result));
    /* Stored, so that the two halves cannot disagree. */
    oc__node *flags = oc__stored(&call, oc__satisfies(&call, from, &predicate));
    oc__node *first_half = oc__scratch_of(&call, OC__UINT, 1);
    oc__compact(&call, flags, from, NULL, to, first_half);
    oc__compact(&call, oc__apply(&call, "!x", OC__FLAG, flags), from, first_half, to, oc__discard(&call, OC__UINT));
    if (oc__is_given(&count)) oc__map(&call, first_half, result);
    return oc__end(&call);
}

oc_future oc_unique(oc_view in, oc_view out, oc_view count) {
    oc__call call;
    oc__begin(&call, "oc_unique");
    oc__node *from = oc__input(&call, &in, "the input");
    return keep(&call, oc__run_heads(&call, from, oc__equality(&call, from->element)), from, &out, &count);
}

oc_future oc_unique_by(oc_view in, oc_expr same, oc_view out, oc_view count) {
    oc__call call;
    oc__begin(&call, "oc_unique_by");
    oc__node *from = oc__input(&call, &in, "the input");
    oc__node *test = oc__test(&call, &same, "the comparison", OC__OF_A_AND_B, from->element);
    return keep(&call, oc__run_heads(&call, from, test), from, &out, &count);
}
