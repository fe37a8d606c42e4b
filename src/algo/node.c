/* Putting nodes together. */
#include "algo/call.h"

#include <inttypes.h>
#include <string.h>

#define NO_CHILDREN ((oc__nodes){ 0 })

static const oc__kind discard = { "DISCARD", "", false };
static const oc__kind zero = { "ZERO", "", false };

oc__node *oc__node_new(oc__call *call, oc__form form, oc__element element, oc__nodes children) {
    if (call->status) {
        call->spare = (oc__node){ .form = OC__VALUE, .element = OC__UINT };
        return &call->spare;
    }
    if (call->node_count == OC__MAX_NODES) return oc__refuse(call, OC_ERROR_INVALID, "the views have too many parts");
    oc__node *node = &call->nodes[call->node_count];
    *node = (oc__node){ form, (unsigned)call->node_count++, .element = element, .length = OC__ENDLESS,
                        .child_count = (unsigned)children.count };
    for (size_t i = 0; i < children.count; i++) node->children[i] = children.at[i];
    return node;
}

char oc__role_of(const oc__node *parent, size_t child) {
    if (parent->kind) return parent->kind->roles[child];
    return parent->form == OC__CODE ? 'r' : '=';
}

bool oc__is_writable(const oc__node *view) {
    bool is_writable = view->form == OC__MEMORY || view->kind == &discard;
    for (size_t i = 0; i < view->child_count; i++) {
        if (!strchr("=~", oc__role_of(view, i))) continue;
        if (!oc__is_writable(view->children[i])) return false;
        is_writable = true;
    }
    return is_writable;
}

bool oc__is_direct(const oc__node *view) {
    bool is_direct = true;
    for (size_t i = 0; i < view->child_count; i++)
        is_direct &= oc__role_of(view, i) == '=' && oc__is_direct(view->children[i]);
    return is_direct;
}

oc__node *oc__memory(oc__call *call, oc_buffer *buffer) {
    oc_buffer_place place = oc_buffer_locate(buffer);
    oc_type stored = oc_buffer_type(buffer);
    oc__node *node = oc__node_new(
        call, OC__MEMORY, place.layout ? oc__element_of_struct(place.layout) : oc__element_of(stored), NO_CHILDREN);
    if (call->status) return node;
    node->length = oc_buffer_count(buffer);
    node->memory = (oc__memory_part){ buffer, place, stored, place.element, 0, place.element, false };
    return node;
}

oc__node *oc__pointer(oc__call *call, oc_buffer *buffer, size_t offset, bool is_writable) {
    oc__node *node = oc__memory(call, buffer);
    if (call->status) return node;
    node->form = OC__POINTER;
    node->memory.offset = offset;
    node->memory.is_writable = is_writable;
    return node;
}

oc__node *oc__value(oc__call *call, oc__element element, oc_arg value) {
    oc__node *node = oc__node_new(call, OC__VALUE, element, NO_CHILDREN);
    node->value = value;
    return node;
}

oc__node *oc__number(oc__call *call, oc_type type, uint64_t number) {
    return oc__value(call, oc__element_of(type), oc_arg_unsigned(number));
}

static oc__node *as_long_as(oc__node *view, const oc__node *like) {
    view->length = like ? like->length : OC__ENDLESS;
    view->limit = like ? like->limit : NULL;
    return view;
}

oc__node *oc__derived(oc__call *call, const oc__kind *kind, oc__element element, const oc__node *like,
                      oc__nodes children) {
    oc__node *node = oc__node_new(call, OC__DERIVED, element, children);
    node->kind = kind;
    return as_long_as(node, like);
}

oc__node *oc__zero(oc__call *call, oc__element element) {
    return oc__derived(call, &zero, element, NULL, NO_CHILDREN);
}

oc__node *oc__discard(oc__call *call, oc__element element) {
    return oc__derived(call, &discard, element, NULL, NO_CHILDREN);
}

oc__node *oc__counting(oc__call *call, const oc__node *like) {
    static const oc__kind kind = { "COUNTING", "", false };
    return oc__derived(call, &kind, OC__UINT, like, NO_CHILDREN);
}

/* Either may be NULL. */
static oc__node *least(oc__call *call, oc__node *a, oc__node *b) {
    static const oc__kind kind = { "LEAST", "rr", false };
    if (!a || !b || a == b) return a ? a : b;
    return oc__derived(call, &kind, OC__UINT, NULL, OC__NODES(a, b));
}

oc__node *oc__count_of(oc__call *call, const oc__node *view) {
    return least(call, oc__number(call, OC_UINT, oc__least(view->length, UINT32_MAX)), view->limit);
}

void oc__limit_by(oc__call *call, oc__node *view, const oc__node *other) {
    view->limit = least(call, view->limit, other->limit);
}

oc__node *oc__zip(oc__call *call, oc__nodes views) {
    oc__node *zip = oc__node_new(call, OC__ZIP, OC__UINT, views);
    for (size_t i = 0; i < views.count; i++) {
        size_t length = views.at[i]->length;
        if (length != zip->length && length != OC__ENDLESS && zip->length != OC__ENDLESS)
            return oc__refuse(call, OC_ERROR_RANGE,
                              "views of %zu and %zu elements cannot go side by side. oc_first "
                              "shortens one.",
                              zip->length, length);
        zip->length = oc__least(zip->length, length);
        oc__limit_by(call, zip, views.at[i]);
    }
    if (!call->status) zip->element = oc__element_of_zip(zip);
    return zip;
}

oc__node *oc__transformed(oc__call *call, oc__node *view, oc__node *function) {
    static const oc__kind kind = { "TRANSFORMED", "sr", true };
    return oc__derived(call, &kind, function->element, view, OC__NODES(view, function));
}

oc__node *oc__integers(oc__call *call, oc__node *view, const char *label) {
    if (oc__type_is_integer(view->element.type)) return view;
    return oc__refuse(call, OC_ERROR_INVALID, "%s must be integers, but are %s", label,
                      oc__element_name(view->element).text);
}

oc__node *oc__permuted(oc__call *call, oc__node *view, oc__node *indices) {
    static const oc__kind kind = { "PERMUTED", "~srr", false };
    indices = oc__integers(call, indices, "indices");
    return oc__derived(call, &kind, view->element, indices,
                       OC__NODES(view, indices, oc__count_of(call, view), oc__zero(call, view->element)));
}

oc__node *oc__reversed(oc__call *call, oc__node *view) {
    static const oc__kind kind = { "REVERSED", "~r", false };
    return oc__derived(call, &kind, view->element, view, OC__NODES(view, oc__count_of(call, view)));
}

static oc__node *converted(oc__call *call, oc__node *view, oc__element element) {
    return as_long_as(oc__node_new(call, OC__CONVERTED, element, OC__NODES(view)), view);
}

oc__node *oc__first(oc__call *call, oc__node *view, oc__node *count) {
    if (!oc__type_is_integer(count->element.type) || !count->length)
        return oc__refuse(call, OC_ERROR_INVALID, "the count given to oc_first must be one integer");
    bool is_known =
        count->form == OC__VALUE && (count->value.kind == OC_ARG_SIGNED || count->value.kind == OC_ARG_UNSIGNED);
    if (is_known && count->value.kind == OC_ARG_SIGNED && count->value.as.signed_value < 0)
        return oc__refuse(call, OC_ERROR_RANGE, "oc_first is given the count %" PRId64, count->value.as.signed_value);
    /* Memory is shortened itself, so that the rest of it overlaps nothing. */
    oc__node *first = is_known && view->form == OC__MEMORY ? view : converted(call, view, view->element);
    if (is_known)
        first->length = oc__least(view->length, count->value.as.unsigned_value);
    else
        first->limit = least(call, view->limit, count);
    return first;
}

oc__node *oc__choice(oc__call *call, oc__node *test, oc__node *yes, oc__node *no) {
    static const oc__kind kind = { "CHOICE", "sss", true };
    return oc__derived(call, &kind, no->element, test, OC__NODES(test, yes, no));
}

oc__node *oc__adjacent(oc__call *call, oc__node *view, oc__node *function, oc__node *first) {
    static const oc__kind kind = { "ADJACENT", "+r+", true };
    return oc__derived(call, &kind, function->element, view, OC__NODES(view, function, first));
}

oc__node *oc__run_heads(oc__call *call, oc__node *view, oc__node *same) {
    return oc__apply(call, "!x", OC__UINT, oc__adjacent(call, view, oc__flipped(call, same), oc__zero(call, OC__FLAG)));
}

static bool is_number(const oc__node *view) {
    return view->form == OC__VALUE && view->value.kind >= OC_ARG_SIGNED && view->value.kind <= OC_ARG_REAL;
}

static oc__node *convert(oc__call *call, oc__node *view, oc__element element, bool writes) {
    if (oc__elements_match(view->element, element)) return view;
    /* The launch checks that it fits. */
    if (is_number(view) && element.type)
        view = as_long_as(oc__value(call, oc__element_of(oc__type_scalar(element.type)), view->value), view);
    if (is_number(view) && !element.type && !view->value.as.unsigned_value)
        return as_long_as(oc__zero(call, element), view);
    if (oc__elements_match(view->element, element)) return view;

    bool has_lanes = oc__type_lanes(view->element.type) == oc__type_lanes(element.type);
    if (element.type && view->element.type && (has_lanes || (!writes && oc__element_is_scalar(view->element))))
        return converted(call, view, element);
    if (view->form == OC__CONVERTED && element.zip)
        return as_long_as(converted(call, convert(call, view->children[0], element, writes), element), view);
    if (view->form == OC__ZIP && element.zip && element.zip->child_count == view->child_count) {
        oc__node *members[OC_MAX_ZIP];
        for (size_t i = 0; i < view->child_count; i++)
            members[i] = convert(call, view->children[i], element.zip->children[i]->element, writes);
        return as_long_as(oc__zip(call, (oc__nodes){ members, view->child_count }), view);
    }
    return oc__refuse(call, OC_ERROR_INVALID,
                      "%s cannot be converted to %s. Say how with oc_transformed or oc_transform.",
                      oc__element_name(writes ? element : view->element).text,
                      oc__element_name(writes ? view->element : element).text);
}

oc__node *oc__as(oc__call *call, oc__node *view, oc__element element) {
    return convert(call, view, element, false);
}

oc__node *oc__taking(oc__call *call, oc__node *view, oc__element element) {
    return convert(call, view, element, true);
}

oc__node *oc__derived_function(oc__call *call, const oc__kind *kind, oc__element result, oc__element operand,
                               oc__nodes children) {
    oc__node *function = oc__node_new(call, OC__FUNCTION, result, children);
    function->kind = kind;
    function->operand = operand;
    return function;
}

oc__node *oc__equality(oc__call *call, oc__element element) {
    oc__node *function = oc__node_new(call, OC__EQUALITY, OC__FLAG, NO_CHILDREN);
    function->operand = element;
    return function;
}

oc__node *oc__flipped(oc__call *call, oc__node *function) {
    static const oc__kind kind = { "FLIPPED", "r", false };
    return oc__derived_function(call, &kind, function->element, function->operand, OC__NODES(function));
}

oc__node *oc__apply(oc__call *call, const char *text, oc__element result, oc__node *view) {
    return oc__transformed(call, view, oc__own_code(call, text, OC__OF_X_AND_I, result, view->element));
}

oc__node *oc__equals(oc__call *call, oc__node *a, oc__node *b) {
    static const oc__kind kind = { "OF_BOTH", "r", false };
    oc__node *both = oc__zip(call, OC__NODES(a, oc__as(call, b, a->element)));
    return oc__transformed(
        call, both,
        oc__derived_function(call, &kind, OC__FLAG, both->element, OC__NODES(oc__equality(call, a->element))));
}
