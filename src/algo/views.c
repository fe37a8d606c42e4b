/* Making views and expressions, which only records what was asked for. */
#include "algo/parts.h"

#include <ocius/algo/view.h>

#include <string.h>

oc_expr oc_expr_capturing(const char *text, const char *names, const oc_arg *values, size_t count) {
    oc_expr expr = { .text = text, .names = names, .count = values ? count : 0 };
    for (size_t i = 0; i < expr.count && i < OC_MAX_CAPTURES; i++) expr.values[i] = values[i];
    return expr;
}

oc_expr oc_expr_at(oc_expr expr, const char *file, unsigned line) {
    expr.file = file;
    expr.line = line;
    return expr;
}

oc_expr oc_using(const char *source, oc_expr expr) {
    expr.source = source;
    return expr;
}

static void append(oc_view *view, const oc_view_part *parts, size_t count) {
    bool is_spoilt = view->count && view->parts[0].kind == OC__PART_TOO_MANY;
    if (is_spoilt || parts[0].kind == OC__PART_TOO_MANY || count > OC_MAX_VIEW_PARTS - view->count) {
        *view = (oc_view){ 1, { { .kind = OC__PART_TOO_MANY } } };
        return;
    }
    memcpy(view->parts + view->count, parts, count * sizeof *parts);
    view->count += count;
}

static oc_view combine(oc_view_part part, const oc_view *children, size_t count) {
    oc_view view = { 0 };
    for (size_t i = 0; i < count; i++) append(&view, children[i].parts, children[i].count ? children[i].count : 1);
    part.children = (unsigned short)count;
    append(&view, &part, 1);
    return view;
}

oc_view oc_view_of(oc_arg buffer_or_value) {
    return (oc_view){ 1, { { .kind = OC__PART_VALUE, .as.value = buffer_or_value } } };
}

oc_view oc_host(oc_type type, void *results, size_t count) {
    if (!results) return (oc_view){ 0 };
    return (oc_view){ 1, { { .kind = OC__PART_HOST, .type = type, .as.range = { results, count, 0 } } } };
}

oc_view oc_counting(oc_env *env, size_t count) {
    return (oc_view){ 1, { { .kind = OC__PART_COUNTING, .as.range = { env, count, 0 } } } };
}

oc_view oc_constant(oc_env *env, oc_view value, size_t count) {
    return combine((oc_view_part){ .kind = OC__PART_CONSTANT, .as.range = { env, count, 0 } }, &value, 1);
}

oc_view oc_strided(oc_buffer *buffer, oc_type type, size_t stride, size_t offset) {
    return (oc_view){ 1, { { .kind = OC__PART_STRIDED, .type = type, .as.range = { buffer, offset, stride } } } };
}

oc_view oc_member(oc_buffer *structs, const char *field) {
    return (oc_view){ 1, { { .kind = OC__PART_MEMBER, .as.member = { structs, field } } } };
}

oc_view oc_transformed(oc_view view, oc_type type, oc_expr expr) {
    if (expr.count > OC_MAX_CAPTURES) return (oc_view){ 1, { { .kind = OC__PART_TOO_MANY } } };
    if (!view.count) view.count = 1;
    for (size_t i = 0; i < expr.count; i++)
        append(&view, &(oc_view_part){ .kind = OC__PART_VALUE, .as.value = expr.values[i] }, 1);
    const oc_view_part part = { OC__PART_TRANSFORMED, (unsigned short)(1 + expr.count), type,
                                .as.code = { expr.text, expr.source, expr.names } };
    append(&view, &part, 1);
    return view;
}

oc_view oc_zip_views(const oc_view *views, size_t count) {
    return combine((oc_view_part){ .kind = OC__PART_ZIP }, views, views ? count : 0);
}

oc_view oc_permuted(oc_view view, oc_view indices) {
    return combine((oc_view_part){ .kind = OC__PART_PERMUTED }, (const oc_view[]){ view, indices }, 2);
}

oc_view oc_reversed(oc_view view) {
    return combine((oc_view_part){ .kind = OC__PART_REVERSED }, &view, 1);
}

oc_view oc_first(oc_view view, oc_view count) {
    return combine((oc_view_part){ .kind = OC__PART_FIRST }, (const oc_view[]){ view, count }, 2);
}
