/* How oc_launch() turns its arguments into an array of oc_arg, in C and in C++. Nothing here is for direct use. */
#ifndef OCIUS_LAUNCH_MACRO_H
#define OCIUS_LAUNCH_MACRO_H

#include <ocius/args.h>

/* clang-format off */
#define OC_EACH_1(f, a) f(a)
#define OC_EACH_2(f, a, ...) f(a), OC_EACH_1(f, __VA_ARGS__)
#define OC_EACH_3(f, a, ...) f(a), OC_EACH_2(f, __VA_ARGS__)
#define OC_EACH_4(f, a, ...) f(a), OC_EACH_3(f, __VA_ARGS__)
#define OC_EACH_5(f, a, ...) f(a), OC_EACH_4(f, __VA_ARGS__)
#define OC_EACH_6(f, a, ...) f(a), OC_EACH_5(f, __VA_ARGS__)
#define OC_EACH_7(f, a, ...) f(a), OC_EACH_6(f, __VA_ARGS__)
#define OC_EACH_8(f, a, ...) f(a), OC_EACH_7(f, __VA_ARGS__)
#define OC_EACH_9(f, a, ...) f(a), OC_EACH_8(f, __VA_ARGS__)
#define OC_EACH_10(f, a, ...) f(a), OC_EACH_9(f, __VA_ARGS__)
#define OC_EACH_11(f, a, ...) f(a), OC_EACH_10(f, __VA_ARGS__)
#define OC_EACH_12(f, a, ...) f(a), OC_EACH_11(f, __VA_ARGS__)
#define OC_EACH_13(f, a, ...) f(a), OC_EACH_12(f, __VA_ARGS__)
#define OC_EACH_14(f, a, ...) f(a), OC_EACH_13(f, __VA_ARGS__)
#define OC_EACH_15(f, a, ...) f(a), OC_EACH_14(f, __VA_ARGS__)
#define OC_EACH_16(f, a, ...) f(a), OC_EACH_15(f, __VA_ARGS__)
#define OC_EACH_17(f, a, ...) f(a), OC_EACH_16(f, __VA_ARGS__)
#define OC_EACH_18(f, a, ...) f(a), OC_EACH_17(f, __VA_ARGS__)
#define OC_EACH_19(f, a, ...) f(a), OC_EACH_18(f, __VA_ARGS__)
#define OC_EACH_20(f, a, ...) f(a), OC_EACH_19(f, __VA_ARGS__)
#define OC_EACH_21(f, a, ...) f(a), OC_EACH_20(f, __VA_ARGS__)
#define OC_EACH_22(f, a, ...) f(a), OC_EACH_21(f, __VA_ARGS__)
#define OC_EACH_23(f, a, ...) f(a), OC_EACH_22(f, __VA_ARGS__)
#define OC_EACH_24(f, a, ...) f(a), OC_EACH_23(f, __VA_ARGS__)
#define OC_EACH_25(f, a, ...) f(a), OC_EACH_24(f, __VA_ARGS__)
#define OC_EACH_26(f, a, ...) f(a), OC_EACH_25(f, __VA_ARGS__)
#define OC_EACH_27(f, a, ...) f(a), OC_EACH_26(f, __VA_ARGS__)
#define OC_EACH_28(f, a, ...) f(a), OC_EACH_27(f, __VA_ARGS__)
#define OC_EACH_29(f, a, ...) f(a), OC_EACH_28(f, __VA_ARGS__)
#define OC_EACH_30(f, a, ...) f(a), OC_EACH_29(f, __VA_ARGS__)
#define OC_EACH_31(f, a, ...) f(a), OC_EACH_30(f, __VA_ARGS__)
#define OC_EACH_32(f, a, ...) f(a), OC_EACH_31(f, __VA_ARGS__)

#define OC_PICK(range, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, a16, a17, a18, \
    a19, a20, a21, a22, a23, a24, a25, a26, a27, a28, a29, a30, a31, a32, picked, ...) picked
#define OC_COUNT(...) OC_PICK(__VA_ARGS__, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, \
    15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, unused)
#define OC_ANY(...) OC_PICK(__VA_ARGS__, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, \
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, unused)
/* clang-format on */

#define OC_PASTE_NOW(a, b) a##b
#define OC_PASTE(a, b) OC_PASTE_NOW(a, b)

#ifdef __cplusplus

#include <type_traits>

template <typename T> inline oc_arg oc_arg_from(const T &value) {
    if constexpr (std::is_same_v<T, oc_arg>) {
        return value;
    } else if constexpr (std::is_floating_point_v<T>) {
        return oc_arg_real(static_cast<double>(value));
    } else if constexpr (std::is_enum_v<T>) {
        return oc_arg_from(static_cast<std::underlying_type_t<T>>(value));
    } else if constexpr (std::is_unsigned_v<T>) {
        return oc_arg_unsigned(value);
    } else if constexpr (std::is_integral_v<T>) {
        return oc_arg_signed(value);
    } else if constexpr (std::is_same_v<T, oc_image *>) {
        return oc_arg_image(value);
    } else {
        static_assert(std::is_convertible_v<T, oc_buffer *>,
                      "oc_launch takes buffers, images, numbers and oc_arg values");
        return oc_arg_buffer(value);
    }
}

#else

/* clang-format off */
/* A compiler error here means that an argument is no buffer, image, number or oc_arg: a host pointer, say. */
#define OC_ARG(value) _Generic((value), \
    oc_buffer *: oc_arg_buffer, oc_image *: oc_arg_image, \
    oc_arg: oc_arg_same, float: oc_arg_float, double: oc_arg_real, \
    char: oc_arg_signed, signed char: oc_arg_signed, short: oc_arg_signed, int: oc_arg_signed, \
    long: oc_arg_signed, long long: oc_arg_signed, \
    bool: oc_arg_unsigned, unsigned char: oc_arg_unsigned, unsigned short: oc_arg_unsigned, \
    unsigned: oc_arg_unsigned, unsigned long: oc_arg_unsigned, unsigned long long: oc_arg_unsigned)(value)
/* clang-format on */

#define OC_ARG_LIST(count, ...) (const oc_arg[]){ OC_PASTE(OC_EACH_, count)(OC_ARG, __VA_ARGS__) }, count
#define OC_LAUNCH_0(kernel, count, range) oc_launch_args(kernel, range, NULL, 0)
#define OC_LAUNCH_1(kernel, count, range, ...) oc_launch_args(kernel, range, OC_ARG_LIST(count, __VA_ARGS__))

#endif

#endif
