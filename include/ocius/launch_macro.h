/* How oc_launch() turns its arguments into an array of oc_arg, in C and in C++. Nothing here is for direct use. */
#ifndef OCIUS_LAUNCH_MACRO_H
#define OCIUS_LAUNCH_MACRO_H

#include <ocius/args.h>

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

#define OC_EACH_1(a) OC_ARG(a)
#define OC_EACH_2(a, ...) OC_ARG(a), OC_EACH_1(__VA_ARGS__)
#define OC_EACH_3(a, ...) OC_ARG(a), OC_EACH_2(__VA_ARGS__)
#define OC_EACH_4(a, ...) OC_ARG(a), OC_EACH_3(__VA_ARGS__)
#define OC_EACH_5(a, ...) OC_ARG(a), OC_EACH_4(__VA_ARGS__)
#define OC_EACH_6(a, ...) OC_ARG(a), OC_EACH_5(__VA_ARGS__)
#define OC_EACH_7(a, ...) OC_ARG(a), OC_EACH_6(__VA_ARGS__)
#define OC_EACH_8(a, ...) OC_ARG(a), OC_EACH_7(__VA_ARGS__)
#define OC_EACH_9(a, ...) OC_ARG(a), OC_EACH_8(__VA_ARGS__)
#define OC_EACH_10(a, ...) OC_ARG(a), OC_EACH_9(__VA_ARGS__)
#define OC_EACH_11(a, ...) OC_ARG(a), OC_EACH_10(__VA_ARGS__)
#define OC_EACH_12(a, ...) OC_ARG(a), OC_EACH_11(__VA_ARGS__)
#define OC_EACH_13(a, ...) OC_ARG(a), OC_EACH_12(__VA_ARGS__)
#define OC_EACH_14(a, ...) OC_ARG(a), OC_EACH_13(__VA_ARGS__)
#define OC_EACH_15(a, ...) OC_ARG(a), OC_EACH_14(__VA_ARGS__)
#define OC_EACH_16(a, ...) OC_ARG(a), OC_EACH_15(__VA_ARGS__)
#define OC_EACH_17(a, ...) OC_ARG(a), OC_EACH_16(__VA_ARGS__)
#define OC_EACH_18(a, ...) OC_ARG(a), OC_EACH_17(__VA_ARGS__)
#define OC_EACH_19(a, ...) OC_ARG(a), OC_EACH_18(__VA_ARGS__)
#define OC_EACH_20(a, ...) OC_ARG(a), OC_EACH_19(__VA_ARGS__)
#define OC_EACH_21(a, ...) OC_ARG(a), OC_EACH_20(__VA_ARGS__)
#define OC_EACH_22(a, ...) OC_ARG(a), OC_EACH_21(__VA_ARGS__)
#define OC_EACH_23(a, ...) OC_ARG(a), OC_EACH_22(__VA_ARGS__)
#define OC_EACH_24(a, ...) OC_ARG(a), OC_EACH_23(__VA_ARGS__)
#define OC_EACH_25(a, ...) OC_ARG(a), OC_EACH_24(__VA_ARGS__)
#define OC_EACH_26(a, ...) OC_ARG(a), OC_EACH_25(__VA_ARGS__)
#define OC_EACH_27(a, ...) OC_ARG(a), OC_EACH_26(__VA_ARGS__)
#define OC_EACH_28(a, ...) OC_ARG(a), OC_EACH_27(__VA_ARGS__)
#define OC_EACH_29(a, ...) OC_ARG(a), OC_EACH_28(__VA_ARGS__)
#define OC_EACH_30(a, ...) OC_ARG(a), OC_EACH_29(__VA_ARGS__)
#define OC_EACH_31(a, ...) OC_ARG(a), OC_EACH_30(__VA_ARGS__)
#define OC_EACH_32(a, ...) OC_ARG(a), OC_EACH_31(__VA_ARGS__)

#define OC_PICK(range, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, a16, a17, a18, \
    a19, a20, a21, a22, a23, a24, a25, a26, a27, a28, a29, a30, a31, a32, picked, ...) picked
#define OC_COUNT(...) OC_PICK(__VA_ARGS__, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, \
    15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, unused)
#define OC_ANY(...) OC_PICK(__VA_ARGS__, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, \
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, unused)
/* clang-format on */

#define OC_PASTE_NOW(a, b) a##b
#define OC_PASTE(a, b) OC_PASTE_NOW(a, b)
#define OC_ARG_LIST(count, ...) (const oc_arg[]){ OC_PASTE(OC_EACH_, count)(__VA_ARGS__) }, count
#define OC_LAUNCH_0(kernel, count, range) oc_launch_args(kernel, range, NULL, 0)
#define OC_LAUNCH_1(kernel, count, range, ...) oc_launch_args(kernel, range, OC_ARG_LIST(count, __VA_ARGS__))

#endif

#endif
