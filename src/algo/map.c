#include "algo/cores.h"

#include <ocius/algo/map.h>

oc_future oc_parallel(oc_env *env, size_t count, oc_expr statements) {
    oc__call call;
    oc__begin(&call, "oc_parallel");
    oc_view range = oc_counting(env, count);
    oc__node *indices = oc__input(&call, &range, "the range");
    oc__node *block = oc__code(&call, &statements, "the block", OC__STATEMENTS_ON_I, OC__UINT, OC__UINT);
    oc__map(&call, oc__transformed(&call, indices, block), oc__discard(&call, OC__UINT));
    return oc__end(&call);
}

oc_future oc_for_each(oc_view view, oc_expr statements) {
    oc__call call;
    oc__begin(&call, "oc_for_each");
    oc__node *each = oc__input(&call, &view, "the view");
    oc__node *block = oc__code(&call, &statements, "the statements",
                               oc__is_writable(each) ? OC__STATEMENTS_ON_X : OC__STATEMENTS_ON_CONSTANT_X,
                               each->element, each->element);
    oc__map(&call, oc__transformed(&call, each, block),
            oc__is_writable(each) ? each : oc__discard(&call, each->element));
    return oc__end(&call);
}

oc_future oc_transform(oc_view in, oc_expr expr, oc_view out) {
    oc__call call;
    oc__begin(&call, "oc_transform");
    oc__node *from = oc__input(&call, &in, "the input");
    oc__node *to = oc__output(&call, &out, "the output", from->length);
    oc__node *function = oc__code(&call, &expr, "the transform", OC__OF_X_AND_I, to->element, from->element);
    oc__map(&call, oc__transformed(&call, from, function), to);
    return oc__end(&call);
}

static oc_future copy_into(oc__call *call, oc__node *from, const oc_view *out) {
    oc__map(call, from, oc__output(call, out, "the output", from->length));
    return oc__end(call);
}

oc_future oc_convert(oc_view in, oc_view out) {
    oc__call call;
    oc__begin(&call, "oc_convert");
    return copy_into(&call, oc__input(&call, &in, "the input"), &out);
}

oc_future oc_fill_view(oc_view out, oc_view value) {
    oc__call call;
    oc__begin(&call, "oc_fill_view");
    oc__node *to = oc__output(&call, &out, "the output", 0);
    oc__map(&call, oc__single(&call, &value, "the value", to->element), to);
    return oc__end(&call);
}

oc_future oc_iota(oc_view out, oc_view first, oc_view step) {
    oc__call call;
    oc__begin(&call, "oc_iota");
    oc__node *to = oc__output(&call, &out, "the output", 0);
    oc__element element = to->element;
    oc__node *start = oc__single(&call, &first, "the first value", element);
    oc__node *by = oc__single(&call, &step, "the step", element);
    oc__node *terms = oc__zip(&call, OC__NODES(start, oc__as(&call, oc__counting(&call, to), element), by));
    bool is_real = oc__type_is_real(oc__type_scalar(element.type));
    oc__map(&call, oc__apply(&call, is_real ? "fma(x.s1, x.s2, x.s0)" : "x.s0 + x.s1 * x.s2", element, terms), to);
    return oc__end(&call);
}

oc_future oc_generate(oc_view out, oc_expr expr) {
    oc__call call;
    oc__begin(&call, "oc_generate");
    oc__node *to = oc__output(&call, &out, "the output", 0);
    oc__node *function = oc__code(&call, &expr, "the generator", OC__OF_I, to->element, OC__UINT);
    oc__map(&call, oc__transformed(&call, oc__counting(&call, to), function), to);
    return oc__end(&call);
}

oc_future oc_gather(oc_view in, oc_view indices, oc_view out) {
    oc__call call;
    oc__begin(&call, "oc_gather");
    oc__node *from = oc__input(&call, &in, "the input");
    return copy_into(&call, oc__permuted(&call, from, oc__input(&call, &indices, "the indices")), &out);
}

static oc_future scatter(const char *name, const oc_view *in, const oc_view *indices, const oc_expr *predicate,
                         const oc_view *out) {
    oc__call call;
    oc__begin(&call, name);
    oc__node *from = oc__input(&call, in, "the input");
    oc__node *places = oc__integers(&call, oc__input_beside(&call, indices, "the indices", from), "the indices");
    oc__node *to = oc__output(&call, out, "the output", 0);
    oc__limit_by(&call, from, places);
    if (predicate)
        places = oc__choice(&call, oc__satisfies(&call, from, predicate), oc__as(&call, places, OC__ULONG),
                            oc__number(&call, OC_ULONG, UINT64_MAX));
    oc__map(&call, from, oc__permuted(&call, to, places));
    return oc__end(&call);
}

oc_future oc_scatter(oc_view in, oc_view indices, oc_view out) {
    return scatter("oc_scatter", &in, &indices, NULL, &out);
}

oc_future oc_scatter_if(oc_view in, oc_view indices, oc_expr predicate, oc_view out) {
    return scatter("oc_scatter_if", &in, &indices, &predicate, &out);
}

static oc_future replace(oc__call *call, oc__node *view, oc__node *test, const oc_view *value) {
    oc__map(call, oc__choice(call, test, oc__single(call, value, "the new value", view->element), view), view);
    return oc__end(call);
}

oc_future oc_replace(oc_view view, oc_view old_value, oc_view new_value) {
    oc__call call;
    oc__begin(&call, "oc_replace");
    oc__node *each = oc__output(&call, &view, "the view", 0);
    return replace(&call, each, oc__equals(&call, each, oc__single(&call, &old_value, "the old value", each->element)),
                   &new_value);
}

oc_future oc_replace_if(oc_view view, oc_expr predicate, oc_view new_value) {
    oc__call call;
    oc__begin(&call, "oc_replace_if");
    oc__node *each = oc__output(&call, &view, "the view", 0);
    return replace(&call, each, oc__satisfies(&call, each, &predicate), &new_value);
}

oc_future oc_reverse(oc_view in, oc_view out) {
    oc__call call;
    oc__begin(&call, "oc_reverse");
    return copy_into(&call, oc__reversed(&call, oc__input(&call, &in, "the input")), &out);
}

oc_future oc_rotate(oc_view in, size_t first, oc_view out) {
    static const oc__kind rotation = { "ROTATION", "rr", false };
    oc__call call;
    oc__begin(&call, "oc_rotate");
    oc__node *from = oc__input(&call, &in, "the input");
    oc__nodes terms = OC__NODES(oc__count_of(&call, from), oc__number(&call, OC_ULONG, first));
    return copy_into(&call, oc__permuted(&call, from, oc__derived(&call, &rotation, OC__UINT, from, terms)), &out);
}

oc_future oc_adjacent_difference(oc_view in, oc_expr op, oc_view out) {
    oc__call call;
    oc__begin(&call, "oc_adjacent_difference");
    oc__node *from = oc__input(&call, &in, "the input");
    oc__node *to = oc__output(&call, &out, "the output", from->length);
    from = oc__as(&call, from, to->element);
    oc__map(&call, oc__adjacent(&call, from, oc__operator(&call, &op, to->element), from), to);
    return oc__end(&call);
}
