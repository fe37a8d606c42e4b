#include "algo/cores.h"

#include <ocius/algo/reduce.h>

#include <string.h>

static oc_future finish(oc__call *call, oc__reduction reduction) {
    oc__reduce(call, reduction);
    return oc__end(call);
}

static oc_future reduce_by(oc__call *call, const oc_view *first, oc__node *in, const oc_expr *op, oc__node *result) {
    oc__reduction reduction = { .in = in, .op = oc__operator(call, op, result->element), .result = result };
    const char *text = call->status ? "" : op->text;
    if (first) reduction.first = oc__single(call, first, "the first value", result->element);
    if (strcmp(text, OC_PRODUCT) == 0 && result->element.type) reduction.empty = oc__number(call, OC_UINT, 1);
    if (strcmp(text, OC_AND) == 0 && result->element.type)
        reduction.empty = oc__apply(call, "~x", result->element, oc__zero(call, result->element));
    return finish(call, reduction);
}

static oc__node *result_of(oc__call *call, const oc_view *result) {
    return oc__result(call, result, "the result", 1);
}

oc_future oc_reduce(oc_view in, oc_expr op, oc_view result) {
    oc__call call;
    oc__begin(&call, "oc_reduce");
    oc__node *from = oc__input(&call, &in, "the input");
    return reduce_by(&call, NULL, from, &op, result_of(&call, &result));
}

oc_future oc_reduce_from(oc_view first, oc_view in, oc_expr op, oc_view result) {
    oc__call call;
    oc__begin(&call, "oc_reduce_from");
    oc__node *from = oc__input(&call, &in, "the input");
    return reduce_by(&call, &first, from, &op, result_of(&call, &result));
}

oc_future oc_transform_reduce(oc_view in, oc_expr transform, oc_expr op, oc_view result) {
    oc__call call;
    oc__begin(&call, "oc_transform_reduce");
    oc__node *from = oc__input(&call, &in, "the input");
    oc__node *to = result_of(&call, &result);
    oc__node *function = oc__code(&call, &transform, "the transform", OC__OF_X_AND_I, to->element, from->element);
    return reduce_by(&call, NULL, oc__transformed(&call, from, function), &op, to);
}

oc_future oc_dot(oc_view a, oc_view b, oc_view result) {
    oc__call call;
    oc__begin(&call, "oc_dot");
    oc__node *left = oc__input(&call, &a, "the first input");
    oc__node *right = oc__input_beside(&call, &b, "the second input", left);
    oc__node *to = result_of(&call, &result);
    oc__node *both = oc__zip(&call, OC__NODES(oc__as(&call, left, to->element), oc__as(&call, right, to->element)));
    return reduce_by(&call, NULL, oc__apply(&call, "x.s0 * x.s1", to->element, both), &(oc_expr){ .text = OC_SUM }, to);
}

static oc__node *numbers(oc__call *call, const oc_view *in) {
    oc__node *from = oc__input(call, in, "the input");
    if (from->element.type) return from;
    return oc__refuse(call, OC_ERROR_INVALID, "the input is of %s. Give it scalars or vectors, as oc_member does.",
                      oc__element_name(from->element).text);
}

static oc_future extreme(const char *name, const oc_view *in, const char *op, const oc_view *result) {
    oc__call call;
    oc__begin(&call, name);
    oc__node *from = numbers(&call, in);
    return finish(&call,
                  (oc__reduction){ from, oc__builtin(&call, op, from->element), .result = result_of(&call, result) });
}

oc_future oc_min(oc_view in, oc_view result) {
    return extreme("oc_min", &in, OC_MIN, &result);
}

oc_future oc_max(oc_view in, oc_view result) {
    return extreme("oc_max", &in, OC_MAX, &result);
}

oc_future oc_bounds(oc_view points, oc_view corners) {
    static const oc__kind pairwise = { "PAIRWISE", "rr", false };
    oc__call call;
    oc__begin(&call, "oc_bounds");
    oc__node *from = numbers(&call, &points);
    oc__node *to = oc__taking(&call, oc__result(&call, &corners, "the corners", 2), from->element);
    oc__node *twice = oc__zip(&call, OC__NODES(from, from));
    oc__nodes ops = OC__NODES(oc__builtin(&call, OC_MIN, from->element), oc__builtin(&call, OC_MAX, from->element));
    oc__node *op = oc__derived_function(&call, &pairwise, twice->element, twice->element, ops);
    op->commutes = true;
    oc__nodes both = OC__NODES(oc__permuted(&call, to, oc__number(&call, OC_UINT, 0)),
                               oc__permuted(&call, to, oc__number(&call, OC_UINT, 1)));
    return finish(&call, (oc__reduction){ twice, op, .result = oc__zip(&call, both) });
}

static oc_future extreme_position(const char *name, const oc_view *in, const oc_view *position, const oc_order *order,
                                  bool greatest) {
    static const oc__kind first_least = { "FIRST_LEAST", "r", false };
    oc__call call;
    oc__begin(&call, name);
    oc__node *keys = oc__input(&call, in, "the input");
    oc__order by = oc__order_of(&call, order, keys->element, greatest);
    if (by.rank) {
        keys = oc__transformed(&call, keys, by.rank);
        by = oc__order_of_ranks(&call, keys->element, by.bits);
    }
    oc__node *indexed = oc__zip(&call, OC__NODES(keys, oc__counting(&call, keys)));
    oc__node *op = oc__derived_function(&call, &first_least, indexed->element, indexed->element, OC__NODES(by.less));
    op->commutes = true;
    oc__node *to = oc__zip(&call, OC__NODES(oc__discard(&call, keys->element),
                                            oc__count_result(&call, position, "the position", keys->length)));
    return finish(&call, (oc__reduction){ indexed, op, .result = to });
}

oc_future oc_min_position(oc_view in, oc_view position, const oc_order *order) {
    return extreme_position("oc_min_position", &in, &position, order, false);
}

oc_future oc_max_position(oc_view in, oc_view position, const oc_order *order) {
    return extreme_position("oc_max_position", &in, &position, order, true);
}

/* What to ask about a view of flags. */
typedef enum question {
    HOW_MANY,
    WHERE_FIRST,
    ANY,
    ALL,
    NONE
} question;

static oc_future answer(oc__call *call, question asked, oc__node *flags, oc__node *also, const oc_view *result) {
    static const char *const ops[] = {
        [HOW_MANY] = OC_SUM, [WHERE_FIRST] = OC_MIN, [ANY] = OC_OR, [ALL] = OC_AND, [NONE] = OC_AND
    };
    oc__reduction reduction = { flags, oc__builtin(call, ops[asked], OC__UINT),
                                .result = oc__count_result(call, result, "the result",
                                                           asked <= WHERE_FIRST ? flags->length : 1) };
    if (asked == NONE) reduction.in = oc__apply(call, "!x", OC__UINT, flags);
    if (asked == ALL || asked == NONE) reduction.first = also ? also : oc__number(call, OC_UINT, 1);
    if (asked == WHERE_FIRST) {
        reduction.in = oc__apply(call, "x ? (uint)i : UINT_MAX", OC__UINT, flags);
        reduction.first = oc__count_of(call, flags);
    }
    return finish(call, reduction);
}

static oc_future ask_of_value(const char *name, question asked, const oc_view *in, const oc_view *value,
                              const oc_view *result) {
    oc__call call;
    oc__begin(&call, name);
    oc__node *from = oc__input(&call, in, "the input");
    return answer(&call, asked, oc__equals(&call, from, oc__single(&call, value, "the value", from->element)), NULL,
                  result);
}

static oc_future ask_of_predicate(const char *name, question asked, const oc_view *in, const oc_expr *predicate,
                                  const oc_view *result) {
    oc__call call;
    oc__begin(&call, name);
    return answer(&call, asked, oc__satisfies(&call, oc__input(&call, in, "the input"), predicate), NULL, result);
}

oc_future oc_count(oc_view in, oc_view value, oc_view result) {
    return ask_of_value("oc_count", HOW_MANY, &in, &value, &result);
}

oc_future oc_count_if(oc_view in, oc_expr predicate, oc_view result) {
    return ask_of_predicate("oc_count_if", HOW_MANY, &in, &predicate, &result);
}

oc_future oc_find(oc_view in, oc_view value, oc_view position) {
    return ask_of_value("oc_find", WHERE_FIRST, &in, &value, &position);
}

oc_future oc_find_if(oc_view in, oc_expr predicate, oc_view position) {
    return ask_of_predicate("oc_find_if", WHERE_FIRST, &in, &predicate, &position);
}

oc_future oc_all_of(oc_view in, oc_expr predicate, oc_view result) {
    return ask_of_predicate("oc_all_of", ALL, &in, &predicate, &result);
}

oc_future oc_any_of(oc_view in, oc_expr predicate, oc_view result) {
    return ask_of_predicate("oc_any_of", ANY, &in, &predicate, &result);
}

oc_future oc_none_of(oc_view in, oc_expr predicate, oc_view result) {
    return ask_of_predicate("oc_none_of", NONE, &in, &predicate, &result);
}

oc_future oc_is_sorted(oc_view in, oc_view result, const oc_order *order) {
    oc__call call;
    oc__begin(&call, "oc_is_sorted");
    oc__node *from = oc__input(&call, &in, "the input");
    oc__node *less = oc__order_of(&call, order, from->element, false).less;
    return answer(&call, NONE, oc__adjacent(&call, from, less, oc__zero(&call, OC__FLAG)), NULL, &result);
}

static oc_future compare(const char *name, question asked, const oc_view *a, const oc_view *b, const oc_view *result) {
    oc__call call;
    oc__begin(&call, name);
    oc__node *left = oc__input(&call, a, "the first input");
    oc__node *right = oc__alike(&call, oc__input(&call, b, "the second input"), left->element);
    oc__node *as_long = oc__equals(&call, oc__count_of(&call, left), oc__count_of(&call, right));
    oc__node *shorter = oc__number(&call, OC_ULONG, oc__least(left->length, right->length));
    oc__node *same = oc__equals(&call, oc__first(&call, left, shorter), oc__first(&call, right, shorter));
    return answer(&call, asked, oc__apply(&call, "!x", OC__FLAG, same), as_long, result);
}

oc_future oc_equal(oc_view a, oc_view b, oc_view result) {
    return compare("oc_equal", NONE, &a, &b, &result);
}

oc_future oc_mismatch(oc_view a, oc_view b, oc_view position) {
    return compare("oc_mismatch", WHERE_FIRST, &a, &b, &position);
}
