#include "algo/cores.h"

#include <ocius/algo/sorted.h>

oc__node *oc__alike(oc__call *call, oc__node *view, oc__element element) {
    if (view->form == OC__VALUE || oc__elements_match(view->element, element)) return oc__as(call, view, element);
    return oc__refuse(call, OC_ERROR_INVALID, "it cannot compare %s with %s. Convert one with oc_transformed.",
                      oc__element_name(element).text, oc__element_name(view->element).text);
}

oc__node *oc__search(oc__call *call, oc__search_for wanted, oc__node *sorted, oc__node *values, oc__node *less) {
    static const oc__kind kinds[] = { [OC__LOWER_BOUND] = { "LOWER_BOUND", "rrr", false },
                                      [OC__UPPER_BOUND] = { "UPPER_BOUND", "rrr", false },
                                      [OC__POSITION] = { "POSITION", "rrr", false },
                                      [OC__PRESENCE] = { "PRESENCE", "rrr", false } };
    oc__node *search = oc__derived_function(call, &kinds[wanted], OC__UINT, sorted->element,
                                            OC__NODES(sorted, oc__count_of(call, sorted), less));
    return oc__transformed(call, values, search);
}

oc__node *oc__sought(oc__call *call, const oc_view *values, const char *label, oc__element element) {
    oc__node *sought = oc__any_input(call, values, label);
    if (sought->length == OC__ENDLESS) sought->length = 1;
    return oc__alike(call, sought, element);
}

void oc__look_up(oc__call *call, oc__search_for wanted, oc__node *sorted, const oc_view *values, const oc_view *out,
                 oc__node *less) {
    oc__node *sought = oc__sought(call, values, "the values", sorted->element);
    oc__node *to =
        (sought->length && !sought->limit ? oc__result : oc__output)(call, out, "the output", sought->length);
    to = oc__for_counts(call, to, "the output", wanted == OC__PRESENCE ? 1 : sorted->length);
    oc__map(call, oc__search(call, wanted, sorted, sought, less), to);
}

static oc_future search(const char *name, oc__search_for wanted, const oc_view *sorted, const oc_view *values,
                        const oc_view *out, const oc_order *order) {
    oc__call call;
    oc__begin(&call, name);
    oc__node *all = oc__input(&call, sorted, "the sorted view");
    oc__look_up(&call, wanted, all, values, out, oc__order_of(&call, order, all->element, false).less);
    return oc__end(&call);
}

oc_future oc_lower_bound(oc_view sorted, oc_view values, oc_view positions, const oc_order *order) {
    return search("oc_lower_bound", OC__LOWER_BOUND, &sorted, &values, &positions, order);
}

oc_future oc_upper_bound(oc_view sorted, oc_view values, oc_view positions, const oc_order *order) {
    return search("oc_upper_bound", OC__UPPER_BOUND, &sorted, &values, &positions, order);
}

oc_future oc_contains(oc_view sorted, oc_view values, oc_view found, const oc_order *order) {
    return search("oc_contains", OC__PRESENCE, &sorted, &values, &found, order);
}

typedef struct two_sorted {
    oc__rows a;
    oc__rows b;
    oc__node *less;
} two_sorted;

static two_sorted import_two(oc__call *call, const oc_view *a, const oc_view *b, const oc_order *order) {
    two_sorted both = { .a.keys = oc__input(call, a, "the first input") };
    both.b.keys = oc__alike(call, oc__input(call, b, "the second input"), both.a.keys->element);
    both.less = oc__order_of(call, order, both.a.keys->element, false).less;
    return both;
}

oc_future oc_merge(oc_view a, oc_view b, oc_view out, const oc_order *order) {
    oc__call call;
    oc__begin(&call, "oc_merge");
    two_sorted in = import_two(&call, &a, &b, order);
    oc__rows to = { oc__output(&call, &out, "the output", in.a.keys->length + in.b.keys->length), NULL };
    oc__merge(&call, in.a, in.b, to, in.less);
    return oc__end(&call);
}

oc_future oc_merge_by_key(oc_view a, oc_view a_values, oc_view b, oc_view b_values, oc_view out, oc_view out_values,
                          const oc_order *order) {
    oc__call call;
    oc__begin(&call, "oc_merge_by_key");
    two_sorted in = import_two(&call, &a, &b, order);
    in.a.values = oc__input_beside(&call, &a_values, "the first values", in.a.keys);
    in.b.values = oc__input_beside(&call, &b_values, "the second values", in.b.keys);
    size_t length = in.a.keys->length + in.b.keys->length;
    oc__rows to = { oc__output(&call, &out, "the output", length), NULL };
    to.values = oc__output(&call, &out_values, "the output for the values", length);
    oc__merge(&call, in.a, in.b, to, in.less);
    return oc__end(&call);
}

/* Stored, since a compaction runs too few work-items at once to hide a search's waits. */
static oc__node *matched(oc__call *call, oc__node *own, oc__node *other, oc__node *less) {
    static const oc__kind kind = { "MATCHED", "rrrr", false };
    oc__nodes parts = OC__NODES(own, other, oc__count_of(call, other), less);
    return oc__stored(call,
                      oc__transformed(call, own, oc__derived_function(call, &kind, OC__FLAG, own->element, parts)));
}

static oc__node *unmatched(oc__call *call, oc__node *own, oc__node *other, oc__node *less) {
    return oc__apply(call, "!x", OC__FLAG, matched(call, own, other, less));
}

static oc_future combine(const char *name, bool keeps_common, const oc_view *a, const oc_view *b, const oc_view *out,
                         const oc_view *count, const oc_order *order) {
    oc__call call;
    oc__begin(&call, name);
    two_sorted in = import_two(&call, a, b, order);
    oc__node *first = in.a.keys;
    oc__node *second = in.b.keys;
    oc__rows to = { oc__output(&call, out, "the output", first->length + second->length), NULL };
    oc__node *result = oc__optional_count(&call, count, first->length + second->length);
    oc__separate(&call, (oc__nodes){ 0 }, OC__NODES(to.keys, result));
    if (!keeps_common) in.a.keys = oc__compacted(&call, unmatched(&call, first, second, in.less), first);
    in.b.keys = oc__compacted(&call, unmatched(&call, second, first, in.less), second);
    oc__node *merged = oc__merge(&call, in.a, in.b, to, in.less);
    merged->length = 1;
    if (oc__is_given(count)) oc__map(&call, merged, result);
    return oc__end(&call);
}

oc_future oc_set_union(oc_view a, oc_view b, oc_view out, oc_view count, const oc_order *order) {
    return combine("oc_set_union", true, &a, &b, &out, &count, order);
}

oc_future oc_set_symmetric_difference(oc_view a, oc_view b, oc_view out, oc_view count, const oc_order *order) {
    return combine("oc_set_symmetric_difference", false, &a, &b, &out, &count, order);
}

static oc_future filter(const char *name, bool keeps_common, const oc_view *a, const oc_view *b, const oc_view *out,
                        const oc_view *count, const oc_order *order) {
    oc__call call;
    oc__begin(&call, name);
    two_sorted in = import_two(&call, a, b, order);
    size_t room = keeps_common ? oc__least(in.a.keys->length, in.b.keys->length) : in.a.keys->length;
    oc__node *to = oc__output(&call, out, "the output", room);
    to->limit = NULL;
    /* Inputs that are not sorted can match more often than there is room for. */
    if (keeps_common) to = oc__permuted(&call, to, oc__counting(&call, NULL));
    oc__node *flags = (keeps_common ? matched : unmatched)(&call, in.a.keys, in.b.keys, in.less);
    oc__compact(&call, flags, in.a.keys, NULL, to, oc__optional_count(&call, count, room));
    return oc__end(&call);
}

oc_future oc_set_intersection(oc_view a, oc_view b, oc_view out, oc_view count, const oc_order *order) {
    return filter("oc_set_intersection", true, &a, &b, &out, &count, order);
}

oc_future oc_set_difference(oc_view a, oc_view b, oc_view out, oc_view count, const oc_order *order) {
    return filter("oc_set_difference", false, &a, &b, &out, &count, order);
}
