/* Seeded inputs, and the styles that the algorithms are tested in. */
#ifndef OCIUS_TESTS_ALGO_SUPPORT_H
#define OCIUS_TESTS_ALGO_SUPPORT_H

#include "support/check.h"

#include <ocius/algo.h>

/* OCIUS_TEST_SIZE: "small" for a simulator, "large" for every type and more elements. */
typedef enum test_size {
    SMALL,
    USUAL,
    LARGE
} test_size;
test_size size_of_tests(void);

/* A prime that spans many tiles. */
size_t many(void);
/* 0, 1, powers of two and their neighbours, and many(). Ends with SIZE_MAX. */
const size_t *awkward_sizes(void);

/* Skips if the device lacks the style. Other styles than the device's own get small tiles. */
void open_styled_env(oc_kernel_style style, bool hostile);
void open_algo_env(void);
/* Aborts if anything has warned, since Criterion overlooks a failure in a test's teardown. */
void close_algo_env(void);

#define IN_STYLE(suite, name, suffix, style, hostile)                                                                  \
    Test(suite, name##_##suffix, .fini = close_algo_env, .timeout = SECONDS_ALLOWED) {                                 \
        open_styled_env(style, hostile);                                                                               \
        name();                                                                                                        \
    }
#define AlgoTest(suite, name)                                                                                          \
    Test(suite, name, .init = open_algo_env, .fini = close_algo_env, .timeout = SECONDS_ALLOWED)
/* In the device's own style and in the portable one... */
#define PortableTest(suite, name)                                                                                      \
    static void name(void);                                                                                            \
    IN_STYLE(suite, name, own, OC_STYLE_AUTO, false)                                                                   \
    IN_STYLE(suite, name, portable, OC_STYLE_PORTABLE, false) static void name(void)
/* ...and in all the others. */
#define CoreTest(suite, name)                                                                                          \
    static void name(void);                                                                                            \
    IN_STYLE(suite, name, sub_groups, OC_STYLE_SUB_GROUPS, false)                                                      \
    IN_STYLE(suite, name, hostile, OC_STYLE_AUTO, true) PortableTest(suite, name)

uint64_t next_random(void);

typedef enum distribution {
    RANDOM,
    SORTED,
    ALL_EQUAL,
    FEW_DISTINCT,
    DISTRIBUTIONS
} distribution;

/* Scalars in a slice, with guard bytes on both sides, and the host's copy of what it should hold. */
typedef struct sample {
    oc_type type;
    size_t n;
    size_t offset;
    void *host;
    oc_buffer *buffer;
    oc_buffer *whole;
} sample;

/* Random reals are small whole numbers, whose sums are exact in any order. They last until forget_samples(). */
sample sample_of(oc_type type, size_t n, size_t offset, distribution spread);
/* Of OC_UINT: below `bound`, or any if that is 0. */
sample uints(size_t n, uint32_t bound);
void upload(sample changed);
void forget_samples(void);
/* Memory that lasts as long. */
void *zeroed(size_t count, size_t size);

/* A long double holds every scalar exactly. */
long double value_at(sample from, size_t i);
/* Integers wrap, and reals take it as signed. */
uint64_t bits_at(sample from, size_t i);
void set_bits(sample to, size_t i, uint64_t bits);

#define assert_as_host(expected) check_sample(expected, __FILE__, __LINE__)
void check_sample(sample expected, const char *file, int line);

/* These do not quote the call, whose macros expand to pages. */
#define assert_done(future)                                                                                            \
    do {                                                                                                               \
        oc_status ended = oc_wait(future);                                                                             \
        assert_ok(ended);                                                                                              \
    } while (0)
#define assert_refused(future, status, part)                                                                           \
    do {                                                                                                               \
        oc_status ended = oc_wait(future);                                                                             \
        assert_fails(ended, status, part);                                                                             \
    } while (0)
#define assert_holds(buffer, Type, ...)                                                                                \
    cr_assert_arr_eq(contents_of(buffer), ((const Type[]){ __VA_ARGS__ }), sizeof((const Type[]){ __VA_ARGS__ }))
#define BUFFER(type, Type, ...)                                                                                        \
    buffer_of(type, sizeof((const Type[]){ __VA_ARGS__ }) / oc_type_size(type), (const Type[]){ __VA_ARGS__ })

/* The indices that sort it stably, by the documented rule. */
uint32_t *sorting_order(sample keys, bool descending);
/* Of the host's copy. */
void permute(sample target, const uint32_t *order);

#endif
