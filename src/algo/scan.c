#include "algo/cores.h"

#include <ocius/algo/scan.h>

static oc_future scan(const char *name, const oc_view *first, const oc_view *in, const oc_expr *op,
                      const oc_view *out) {
    oc__call call;
    oc__begin(&call, name);
    oc__node *from = oc__input(&call, in, "the input");
    oc__node *to = oc__output(&call, out, "the output", from->length);
    oc__node *start = first ? oc__single(&call, first, "the first value", to->element) : NULL;
    oc__scan(&call, start, from, oc__operator(&call, op, to->element), to, NULL);
    return oc__end(&call);
}

oc_future oc_inclusive_scan(oc_view in, oc_expr op, oc_view out) {
    return scan("oc_inclusive_scan", NULL, &in, &op, &out);
}

oc_future oc_exclusive_scan(oc_view first, oc_view in, oc_expr op, oc_view out) {
    return scan("oc_exclusive_scan", &first, &in, &op, &out);
}

typedef struct keyed {
    oc__node *keys;
    oc__node *heads;
    oc__node *values; /* As the output's type. */
    oc__node *out;
} keyed;

static keyed import_keyed(oc__call *call, const oc_view *keys, const oc_view *values, const oc_view *out) {
    keyed runs = { .keys = oc__input(call, keys, "the keys") };
    runs.heads = oc__run_heads(call, runs.keys, oc__equality(call, runs.keys->element));
    runs.values = oc__input_beside(call, values, "the values", runs.keys);
    runs.out = oc__output(call, out, "the output", runs.keys->length);
    runs.values = oc__as(call, runs.values, runs.out->element);
    oc__limit_by(call, runs.heads, runs.values);
    return runs;
}

/* Each sum is paired with the number of runs so far. */
static void scan_runs(oc__call *call, keyed runs, const oc_expr *op, oc__node *sums, oc__node *last) {
    static const oc__kind segmented = { "SEGMENTED", "r", false };
    oc__node *in = oc__zip(call, OC__NODES(runs.values, runs.heads));
    oc__node *combine = oc__derived_function(call, &segmented, in->element, in->element,
                                             OC__NODES(oc__operator(call, op, runs.out->element)));
    oc__scan(call, NULL, in, combine, sums, last);
}

static oc_future scan_by_key(const char *name, const oc_view *first, const oc_view *keys, const oc_view *values,
                             const oc_expr *op, const oc_view *out) {
    oc__call call;
    oc__begin(&call, name);
    keyed runs = import_keyed(&call, keys, values, out);
    if (first) {
        oc__node *earlier =
            oc__permuted(&call, runs.values, oc__apply(&call, "x - 1", OC__UINT, oc__counting(&call, runs.heads)));
        runs.values =
            oc__choice(&call, runs.heads, oc__single(&call, first, "the first value", runs.out->element), earlier);
    }
    scan_runs(&call, runs, op, oc__zip(&call, OC__NODES(runs.out, oc__discard(&call, OC__UINT))), NULL);
    return oc__end(&call);
}

oc_future oc_inclusive_scan_by_key(oc_view keys, oc_view values, oc_expr op, oc_view out) {
    return scan_by_key("oc_inclusive_scan_by_key", NULL, &keys, &values, &op, &out);
}

oc_future oc_exclusive_scan_by_key(oc_view first, oc_view keys, oc_view values, oc_expr op, oc_view out) {
    return scan_by_key("oc_exclusive_scan_by_key", &first, &keys, &values, &op, &out);
}

oc_future oc_reduce_by_key(oc_view keys, oc_view values, oc_expr op, oc_view run_keys, oc_view totals, oc_view count) {
    static const oc__kind run_totals = { "RUN_TOTALS", "rrr~~", false };
    oc__call call;
    oc__begin(&call, "oc_reduce_by_key");
    keyed runs = import_keyed(&call, &keys, &values, &totals);
    oc__node *key_out = oc__is_given(&run_keys)
                            ? oc__output(&call, &run_keys, "the output for the keys", runs.keys->length)
                            : oc__discard(&call, runs.keys->element);
    oc__node *last = oc__zip(
        &call, OC__NODES(oc__discard(&call, runs.out->element), oc__optional_count(&call, &count, runs.keys->length)));
    oc__nodes parts = OC__NODES(runs.heads, oc__count_of(&call, runs.heads), oc__as(&call, runs.keys, key_out->element),
                                key_out, runs.out);
    scan_runs(&call, runs, &op, oc__derived(&call, &run_totals, last->element, NULL, parts), last);
    return oc__end(&call);
}
