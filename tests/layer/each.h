/* EACH(f, int, char *) is f(int, p2), f(char *, p1): it names a list of up to 14 parameter types. */
#ifndef OCIUS_TESTS_LAYER_EACH_H
#define OCIUS_TESTS_LAYER_EACH_H

#define EACH_1(f, type) f(type, p1)
#define EACH_2(f, type, ...) f(type, p2), EACH_1(f, __VA_ARGS__)
#define EACH_3(f, type, ...) f(type, p3), EACH_2(f, __VA_ARGS__)
#define EACH_4(f, type, ...) f(type, p4), EACH_3(f, __VA_ARGS__)
#define EACH_5(f, type, ...) f(type, p5), EACH_4(f, __VA_ARGS__)
#define EACH_6(f, type, ...) f(type, p6), EACH_5(f, __VA_ARGS__)
#define EACH_7(f, type, ...) f(type, p7), EACH_6(f, __VA_ARGS__)
#define EACH_8(f, type, ...) f(type, p8), EACH_7(f, __VA_ARGS__)
#define EACH_9(f, type, ...) f(type, p9), EACH_8(f, __VA_ARGS__)
#define EACH_10(f, type, ...) f(type, p10), EACH_9(f, __VA_ARGS__)
#define EACH_11(f, type, ...) f(type, p11), EACH_10(f, __VA_ARGS__)
#define EACH_12(f, type, ...) f(type, p12), EACH_11(f, __VA_ARGS__)
#define EACH_13(f, type, ...) f(type, p13), EACH_12(f, __VA_ARGS__)
#define EACH_14(f, type, ...) f(type, p14), EACH_13(f, __VA_ARGS__)

#define FIFTEENTH(a, b, c, d, e, f, g, h, i, j, k, l, m, n, chosen, ...) chosen
#define EACH(f, ...)                                                                                                   \
    FIFTEENTH(__VA_ARGS__, EACH_14, EACH_13, EACH_12, EACH_11, EACH_10, EACH_9, EACH_8, EACH_7, EACH_6, EACH_5,        \
              EACH_4, EACH_3, EACH_2, EACH_1, unused)                                                                  \
    (f, __VA_ARGS__)

#endif
