/* How the macros turn their arguments into views, expressions and captures. Nothing here is for direct use. */
#ifndef OCIUS_ALGO_CONVERT_H
#define OCIUS_ALGO_CONVERT_H

#include <ocius/algo/view.h>
#include <ocius/launch_macro.h>

#include <limits.h>

/* clang-format off */
#define OC_C_NUMBERS(each) \
    each(bool, boolean, OC_UCHAR, unsigned) \
    each(char, char, CHAR_MIN < 0 ? OC_CHAR : OC_UCHAR, signed) \
    each(signed char, schar, OC_CHAR, signed) \
    each(unsigned char, uchar, OC_UCHAR, unsigned) \
    each(short, short, OC_SHORT, signed) \
    each(unsigned short, ushort, OC_USHORT, unsigned) \
    each(int, int, OC_INT, signed) \
    each(unsigned, uint, OC_UINT, unsigned) \
    each(long, long, LONG_MAX == INT_MAX ? OC_INT : OC_LONG, signed) \
    each(unsigned long, ulong, LONG_MAX == INT_MAX ? OC_UINT : OC_ULONG, unsigned) \
    each(long long, llong, OC_LONG, signed) \
    each(unsigned long long, ullong, OC_ULONG, unsigned) \
    each(float, float, OC_FLOAT, float) \
    each(double, double, OC_DOUBLE, real)
/* clang-format on */

static inline oc_arg oc_arg_typed(oc_arg number, oc_type type) {
    number.type = type;
    return number;
}

#ifdef __cplusplus

#include <cstddef>
#include <initializer_list>

#define OC_CONVERTER(name, variant) name
#define OC_LIST(Type, each, count, ...)                                                                                \
    std::initializer_list<Type>{ OC_PASTE(OC_EACH_, count)(each, __VA_ARGS__) }.begin(), count
#define OC_CAPTURE(value) oc_capture_from(value)
#define OC_VIEW(value) oc_view_from(value)
#define OC_AS_EXPR(value) oc_expr_from(value)
typedef std::nullptr_t oc_no_view;

#else

#define OC_CONVERTER(name, variant) name##_##variant
#define OC_LIST(Type, each, count, ...) (const Type[]){ OC_PASTE(OC_EACH_, count)(each, __VA_ARGS__) }, count
typedef void *oc_no_view;

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define OC_CAPTURE_CASE(Type, name, type, kind) Type: oc_capture_from_##name,
#define OC_VIEW_CASE(Type, name, type, kind) Type: oc_view_from_##name, Type *: oc_view_from_##name##_result,
/* NOLINTEND(bugprone-macro-parentheses) */

/* A compiler error in one of these means that an argument is of a kind that cannot stand there. */
#define OC_CAPTURE(value) _Generic((value), OC_C_NUMBERS(OC_CAPTURE_CASE) \
    oc_buffer *: oc_capture_from_buffer, oc_arg: oc_capture_from_arg)(value)
#define OC_VIEW(value) _Generic((value), OC_C_NUMBERS(OC_VIEW_CASE) oc_buffer *: oc_view_from_buffer, \
    oc_arg: oc_view_from_arg, oc_view: oc_view_from_view, oc_no_view: oc_view_from_null)(value)
#define OC_AS_EXPR(value) _Generic((value), \
    char *: oc_expr_from_text, const char *: oc_expr_from_text, oc_expr: oc_expr_from_expr)(value)
/* clang-format on */

#endif

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define OC_NUMBER_CONVERTERS(Type, name, type, kind)                                                                   \
    static inline oc_arg OC_CONVERTER(oc_capture_from, name)(Type number) {                                            \
        return oc_arg_typed(oc_arg_##kind(number), type);                                                              \
    }                                                                                                                  \
    static inline oc_view OC_CONVERTER(oc_view_from, name)(Type number) {                                              \
        return oc_view_of(OC_CONVERTER(oc_capture_from, name)(number));                                                \
    }                                                                                                                  \
    static inline oc_view OC_CONVERTER(oc_view_from, name##_result)(Type * result) {                                   \
        return oc_host(type, result, 1);                                                                               \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
OC_C_NUMBERS(OC_NUMBER_CONVERTERS)

static inline oc_arg OC_CONVERTER(oc_capture_from, buffer)(oc_buffer *buffer) {
    return oc_arg_buffer(buffer);
}

static inline oc_arg OC_CONVERTER(oc_capture_from, arg)(oc_arg value) {
    return value;
}

static inline oc_view OC_CONVERTER(oc_view_from, buffer)(oc_buffer *buffer) {
    return oc_view_of(oc_arg_buffer(buffer));
}

static inline oc_view OC_CONVERTER(oc_view_from, arg)(oc_arg value) {
    return oc_view_of(value);
}

static inline oc_view OC_CONVERTER(oc_view_from, view)(oc_view same) {
    return same;
}

/* Memory of no type is refused, unless it is NULL. */
static inline oc_view OC_CONVERTER(oc_view_from, null)(oc_no_view none) {
    return oc_host(OC_TYPE_NONE, none, 0);
}

static inline oc_expr OC_CONVERTER(oc_expr_from, text)(const char *text) {
    return oc_expr_capturing(text, NULL, NULL, 0);
}

static inline oc_expr OC_CONVERTER(oc_expr_from, expr)(oc_expr expr) {
    return expr;
}

#define OC_CAPTURES(...) #__VA_ARGS__, OC_LIST(oc_arg, OC_CAPTURE, OC_COUNT(0, __VA_ARGS__), __VA_ARGS__)
#define OC_EXPR_0(text) oc_expr_capturing(text, NULL, NULL, 0)
#define OC_EXPR_1(text, ...) oc_expr_capturing(text, OC_CAPTURES(__VA_ARGS__))

#endif
