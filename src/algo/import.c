/* Checking the user's views, and turning them into nodes. */
#include "algo/call.h"
#include "algo/parts.h"

#include <string.h>

typedef struct reader {
    oc__call *call;
    const char *label;
    const oc_view_part *parts;
    size_t unread;      /* A view is read from its end. */
    size_t host_length; /* How much of a host result is written; 0 where there may be none. */
} reader;

#define refuse(from, format, ...)                                                                                      \
    oc__refuse((from)->call, OC_ERROR_INVALID, "%s: the view " format, (from)->label, __VA_ARGS__)

static oc__node *read_view(reader *from);

bool oc__check_type(oc__call *call, oc_type type, const char *label) {
    if (!oc_type_size(type))
        oc__refuse(call, OC_ERROR_INVALID, "%s has no valid element type", label);
    else if (oc__type_scalar(type) == OC_HALF)
        oc__refuse(call, OC_ERROR_UNSUPPORTED,
                   "%s is of half, which the algorithms cannot compute in. Read it with "
                   "oc_strided as OC_USHORT.",
                   label);
    return !call->status;
}

oc__node *oc__import_buffer(oc__call *call, oc_buffer *buffer, const char *label) {
    if (!buffer) return oc__refuse(call, OC_ERROR_NULL_HANDLE, "a buffer in %s", label);
    oc__node *memory = oc__memory(call, buffer);
    oc__use_env(call, call->status ? oc_buffer_locate(buffer).env : memory->memory.place.env, label);
    return memory;
}

oc__node *oc__import_value(oc__call *call, const oc_arg *value, const char *label) {
    static const oc_type widest[] = {
        [OC_ARG_SIGNED] = OC_LONG, [OC_ARG_UNSIGNED] = OC_ULONG, [OC_ARG_REAL] = OC_DOUBLE
    };
    oc_type type = value->type;
    switch (value->kind) {
    case OC_ARG_SIGNED:
    case OC_ARG_UNSIGNED:
    case OC_ARG_REAL: type = type ? type : widest[value->kind]; break;
    case OC_ARG_FLOATS:
    case OC_ARG_VALUE: break;
    case OC_ARG_STRUCT: {
        const oc_layout *layout = value->as.record.layout;
        if (!layout || !layout->size || !layout->fields || !value->as.record.data)
            return oc__refuse(call, OC_ERROR_INVALID, "%s has a struct without a layout, or without data", label);
        return oc__value(call, oc__element_of_struct(layout), oc_bytes(value->as.record.data, layout->size));
    }
    default:
        return oc__refuse(call, OC_ERROR_INVALID, "%s has a value that is no buffer, number, vector or struct", label);
    }
    oc__check_type(call, type, label);
    return oc__value(call, oc__element_of(type), *value);
}

static oc__node *read_value(const reader *from, const oc_arg *value) {
    if (value->kind != OC_ARG_BUFFER) return oc__import_value(from->call, value, from->label);
    oc__node *memory = oc__import_buffer(from->call, value->as.buffer, from->label);
    if (memory->element.type) oc__check_type(from->call, memory->element.type, from->label);
    return memory;
}

static oc__node *read_host(const reader *from, const oc_view_part *part) {
    oc__call *call = from->call;
    size_t count = part->as.range.first;
    if (!from->host_length)
        return refuse(from, "is host memory, which can only take a result. %s", "Put it in a buffer.");
    oc__check_type(call, part->type, from->label);
    oc__node *scratch =
        oc__memory(call, oc__scratch_buffer(call, part->type, NULL, oc__least(count, from->host_length)));
    if (!call->status) call->scratch[call->scratch_count - 1].host = part->as.range.at;
    return scratch;
}

static oc__node *as_long_as_asked(const reader *from, oc__node *view, const oc_view_part *part) {
    if (!part->as.range.at) return oc__refuse(from->call, OC_ERROR_NULL_HANDLE, "the environment of %s", from->label);
    oc__use_env(from->call, part->as.range.at, from->label);
    view->length = oc__least(part->as.range.first, OC__ENDLESS - 1);
    return view;
}

static oc__node *repeated(const reader *from, oc__node *view) {
    static const oc__kind kind = { "REPEATED", "r", false };
    if (!view->length) return refuse(from, "needs one element, but has %d", 0);
    return view->length == OC__ENDLESS ? view : oc__derived(from->call, &kind, view->element, NULL, OC__NODES(view));
}

static oc__node *strided(const reader *from, oc_buffer *buffer, oc_type type, size_t stride, size_t offset) {
    oc__node *node = oc__import_buffer(from->call, buffer, from->label);
    if (!oc__check_type(from->call, type, from->label)) return node;
    size_t size = oc_type_size(type);
    size_t bytes = oc_buffer_bytes(buffer);
    if (!stride) stride = size;
    if (stride < size)
        return refuse(from,
                      "has a stride of %zu bytes, but each %s takes %zu. Three floats are "
                      "OC_PACKED_FLOAT3.",
                      stride, oc_type_name(type).text, size);
    if (bytes && (offset > bytes || size > bytes - offset))
        return refuse(from, "starts at byte %zu, which leaves no element in a buffer of %zu", offset, bytes);
    node->element = oc__element_of(type);
    node->length = bytes ? (bytes - offset - size) / stride + 1 : 0;
    node->memory.stored = type;
    node->memory.size = size;
    node->memory.offset = offset;
    node->memory.stride = stride;
    return node;
}

static oc__node *read_member(const reader *from, oc_buffer *buffer, const char *name) {
    if (!buffer) return oc__import_buffer(from->call, buffer, from->label);
    oc_buffer_place place = oc_buffer_locate(buffer);
    oc__use_env(from->call, place.env, from->label);
    for (size_t i = 0; name && place.layout && i < place.layout->field_count; i++) {
        const oc_field *field = &place.layout->fields[i];
        if (strcmp(field->name, name) != 0) continue;
        if (field->size != oc_type_size(field->type))
            return refuse(from, "is the field '%s', which is an array. Use oc_strided.", name);
        return strided(from, buffer, field->type, place.element, field->offset);
    }
    return refuse(from, "is the field '%s', which the buffer's layout lacks", name ? name : "");
}

static oc__node *read_transformed(reader *from, const oc_view_part *part) {
    oc_expr expr = { part->as.code.text, part->as.code.source, .names = part->as.code.names,
                     .count = part->children - 1U };
    for (size_t i = expr.count; i-- > 0;) expr.values[i] = from->parts[--from->unread].as.value;
    oc__node *view = read_view(from);
    oc__check_type(from->call, part->type, "the transform");
    return oc__transformed(
        from->call, view,
        oc__code(from->call, &expr, "the transform", OC__OF_X_AND_I, oc__element_of(part->type), view->element));
}

static oc__node *read_combination(reader *from, const oc_view_part *part) {
    oc__call *call = from->call;
    if (!part->children || part->children > OC_MAX_ZIP)
        return refuse(from, "zips %u views; the limit is 1 to %d", part->children, OC_MAX_ZIP);
    oc__node *children[OC_MAX_ZIP];
    size_t host_length = from->host_length;
    if (part->kind != OC__PART_ZIP) from->host_length = 0;
    for (size_t i = part->children; i-- > 0;) children[i] = read_view(from);
    from->host_length = host_length;
    oc__node *last = children[part->children - 1];
    switch (part->kind) {
    case OC__PART_CONSTANT: return as_long_as_asked(from, repeated(from, last), part);
    case OC__PART_PERMUTED: return oc__permuted(call, children[0], last);
    case OC__PART_REVERSED: return oc__reversed(call, last);
    case OC__PART_FIRST: return oc__first(call, children[0], last);
    default: return oc__zip(call, (oc__nodes){ children, part->children });
    }
}

static oc__node *read_part(reader *from) {
    static const oc_view_part none;
    const oc_view_part *part = from->unread ? &from->parts[--from->unread] : &none;
    switch (part->kind) {
    case OC__PART_NONE: return refuse(from, "is %s", "NULL");
    case OC__PART_TOO_MANY:
        return refuse(from, "has more than %d parts, or captures more than %d values", OC_MAX_VIEW_PARTS,
                      OC_MAX_CAPTURES);
    case OC__PART_VALUE: return read_value(from, &part->as.value);
    case OC__PART_HOST: return read_host(from, part);
    case OC__PART_COUNTING: return as_long_as_asked(from, oc__counting(from->call, NULL), part);
    case OC__PART_STRIDED:
        return strided(from, part->as.range.at, part->type, part->as.range.step, part->as.range.first);
    case OC__PART_MEMBER: return read_member(from, part->as.member.buffer, part->as.member.name);
    case OC__PART_TRANSFORMED: return read_transformed(from, part);
    default: return read_combination(from, part);
    }
}

static oc__node *read_view(reader *from) {
    oc__node *view = read_part(from);
    if (view->length > OC_MAX_ELEMENTS && view->length != OC__ENDLESS)
        return oc__refuse(from->call, OC_ERROR_RANGE,
                          "%s: the view has %zu elements; the limit is %u. Work on it in slices.", from->label,
                          view->length, OC_MAX_ELEMENTS);
    if (view->element.size > OC_MAX_ELEMENT_BYTES)
        return oc__refuse(from->call, OC_ERROR_UNSUPPORTED,
                          "%s: the view has elements of %zu bytes; the limit is %u. Use "
                          "oc_member, or work on indices.",
                          from->label, view->element.size, OC_MAX_ELEMENT_BYTES);
    return view;
}

static reader reader_of(oc__call *call, const oc_view *view, const char *label) {
    return (reader){ call, label, view->parts, oc__least(view->count, OC_MAX_VIEW_PARTS), 0 };
}

oc__node *oc__any_input(oc__call *call, const oc_view *view, const char *label) {
    reader from = reader_of(call, view, label);
    return read_view(&from);
}

oc__node *oc__input(oc__call *call, const oc_view *view, const char *label) {
    oc__node *input = oc__any_input(call, view, label);
    if (input->length != OC__ENDLESS) return input;
    return oc__refuse(call, OC_ERROR_INVALID, "%s: the view is a single value. Give it a length with oc_constant.",
                      label);
}

oc__node *oc__input_beside(oc__call *call, const oc_view *view, const char *label, const oc__node *other) {
    oc__node *input = oc__any_input(call, view, label);
    if (input->length == OC__ENDLESS || input->length == other->length) return input;
    return oc__refuse(call, OC_ERROR_RANGE,
                      "%s: the view has %zu elements, but goes with one of %zu. oc_first shortens one.", label,
                      input->length, other->length);
}

oc__node *oc__single(oc__call *call, const oc_view *view, const char *label, oc__element element) {
    reader from = reader_of(call, view, label);
    return oc__as(call, repeated(&from, read_view(&from)), element);
}

static oc__node *read_output(reader *from, size_t length) {
    oc__node *output = read_view(from);
    if (!oc__is_writable(output))
        return refuse(from, "cannot be written: %s",
                      "it is, or holds, a value or a counting, constant or transform view");
    if (output->length == OC__ENDLESS && from->host_length != 1) return refuse(from, "has no %s", "length");
    if (output->length >= length) return output;
    return oc__refuse(from->call, OC_ERROR_RANGE, "%zu elements may be written to %s, but there is room for %zu",
                      length, from->label, output->length);
}

oc__node *oc__output(oc__call *call, const oc_view *view, const char *label, size_t length) {
    reader from = reader_of(call, view, label);
    return read_output(&from, length);
}

oc__node *oc__result(oc__call *call, const oc_view *view, const char *label, size_t length) {
    reader from = reader_of(call, view, label);
    from.host_length = length;
    return read_output(&from, length == OC__ENDLESS ? 1 : length);
}

oc__node *oc__for_counts(oc__call *call, oc__node *output, const char *label, size_t most) {
    oc_type type = output->element.type;
    if (oc__type_is_integer(type) && oc__bits_in(most) > 8 * oc_type_size(type) - oc__type_is_signed_integer(type))
        return oc__refuse(call, OC_ERROR_RANGE, "%s may reach %zu, which does not fit a %s", label, most,
                          oc_type_name(type).text);
    return oc__taking(call, output, OC__UINT);
}

oc__node *oc__count_result(oc__call *call, const oc_view *view, const char *label, size_t most) {
    return oc__for_counts(call, oc__result(call, view, label, 1), label, most);
}

bool oc__is_given(const oc_view *view) {
    /* C++'s NULL is a number. */
    const oc_view_part *part = view->parts;
    bool is_zero =
        part->kind == OC__PART_VALUE && part->as.value.kind == OC_ARG_SIGNED && !part->as.value.as.signed_value;
    return view->count > (size_t)is_zero;
}

oc__node *oc__optional_count(oc__call *call, const oc_view *view, size_t most) {
    return oc__is_given(view) ? oc__count_result(call, view, "the count", most) : oc__discard(call, OC__UINT);
}
