/* Checking the user's expressions, and turning them into nodes. */
#include "algo/call.h"
#include "algo/source.h"

#include <string.h>

static bool is_operand(oc__name name, oc__operands operands) {
    static const char *const taken[] = { [OC__OF_X_AND_I] = "xi",
                                         [OC__OF_X] = "x",
                                         [OC__OF_I] = "i",
                                         [OC__OF_A_AND_B] = "ab",
                                         [OC__STATEMENTS_ON_I] = "i",
                                         [OC__STATEMENTS_ON_X] = "xi",
                                         [OC__STATEMENTS_ON_CONSTANT_X] = "xi" };
    return name.length == 1 && strchr(taken[operands], name.start[0]);
}

static void check_names(oc__call *call, const oc_expr *expr, const char *label, oc__operands operands) {
    const char *rest = expr->names ? expr->names : "";
    for (size_t i = 0; i < expr->count; i++) {
        oc__name name = oc__next_name(&rest);
        if (!name.length || (*rest != '\0') != (i + 1 < expr->count))
            oc__refuse(call, OC_ERROR_INVALID,
                       "%s captures (%s), but only plain variables can be captured. Copy each "
                       "value into one first.",
                       label, expr->names ? expr->names : "");
        else if (is_operand(name, operands))
            oc__refuse(call, OC_ERROR_INVALID, "%s captures a variable named %c, which is the name of its own operand",
                       label, name.start[0]);
    }
}

static oc__node *capture(oc__call *call, const oc_arg *value, const char *label, bool is_writable) {
    if (value->kind != OC_ARG_BUFFER) return oc__import_value(call, value, label);
    oc__node *pointer = oc__import_buffer(call, value->as.buffer, label);
    if (call->status) return pointer;
    pointer->form = OC__POINTER;
    pointer->memory.is_writable = is_writable;
    if (oc__type_is_packed(pointer->memory.stored))
        pointer->element = oc__element_of(oc__type_scalar(pointer->memory.stored));
    if (oc__position_of(pointer) % pointer->element.alignment == 0) return pointer;
    return oc__refuse(call, OC_ERROR_INVALID, "%s captures a buffer that does not start on a multiple of %zu bytes",
                      label, pointer->element.alignment);
}

oc__node *oc__own_code(oc__call *call, const char *text, oc__operands operands, oc__element result,
                       oc__element operand) {
    oc__node *code = oc__node_new(call, OC__CODE, result, (oc__nodes){ 0 });
    code->operand = operand;
    code->code = (oc__code_part){ .text = text, .label = "the built-in", .operands = operands };
    return code;
}

oc__node *oc__code(oc__call *call, const oc_expr *expr, const char *label, oc__operands operands, oc__element result,
                   oc__element operand) {
    if (!expr->text || !expr->text[strspn(expr->text, " \t\r\n")])
        return oc__refuse(call, OC_ERROR_INVALID, "%s is empty", label);
    if (expr->count > OC_MAX_CAPTURES)
        return oc__refuse(call, OC_ERROR_INVALID, "%s captures %zu values; the limit is %d. Put some in a struct.",
                          label, expr->count, OC_MAX_CAPTURES);
    check_names(call, expr, label, operands);
    oc__node *captures[OC_MAX_CAPTURES];
    for (size_t i = 0; i < expr->count; i++)
        captures[i] = capture(call, &expr->values[i], label, operands >= OC__STATEMENTS_ON_I);
    oc__node *code = oc__node_new(call, OC__CODE, result, (oc__nodes){ captures, expr->count });
    code->operand = operand;
    code->code =
        (oc__code_part){ expr->text, expr->source, expr->names, label, expr->file, expr->line, operands, false };
    return code;
}

oc__node *oc__test(oc__call *call, const oc_expr *expr, const char *label, oc__operands operands, oc__element operand) {
    oc__node *test = oc__code(call, expr, label, operands, OC__FLAG, operand);
    test->code.is_test = true;
    return test;
}

oc__node *oc__satisfies(oc__call *call, oc__node *view, const oc_expr *predicate) {
    return oc__transformed(call, view, oc__test(call, predicate, "the predicate", OC__OF_X_AND_I, view->element));
}

oc__node *oc__operator(oc__call *call, const oc_expr *expr, oc__element element) {
    /* min() leaves NaN open, and fmin() the order of the zeros. A sum of zeros is -0 only if both are. */
    static const struct {
        const char *text;
        const char *for_reals;
    } builtins[] = {
        { OC_SUM, NULL },
        { OC_PRODUCT, NULL },
        { OC_AND, NULL },
        { OC_OR, NULL },
        { OC_XOR, NULL },
        { OC_MIN, "a == b ? copysign(a, -(-a - b)) : fmin(a, b)" },
        { OC_MAX, "a == b ? copysign(a, a + b) : fmax(a, b)" },
    };
    oc__node *op = oc__code(call, expr, "the operator", OC__OF_A_AND_B, element, element);
    for (size_t i = 0; i < OC__LENGTH(builtins) && !call->status; i++) {
        if (strcmp(expr->text, builtins[i].text) != 0) continue;
        op->commutes = true;
        if (builtins[i].for_reals && oc__type_is_real(oc__type_scalar(element.type)))
            op->code.text = builtins[i].for_reals;
    }
    return op;
}

oc__node *oc__builtin(oc__call *call, const char *text, oc__element element) {
    return oc__operator(call, &(oc_expr){ .text = text }, element);
}
