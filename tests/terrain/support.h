/* One terrain under test. */
#ifndef OCIUS_TESTS_TERRAIN_SUPPORT_H
#define OCIUS_TESTS_TERRAIN_SUPPORT_H

#include "particles/support.h"

#include <ocius/terrain.h>

extern oc_terrain *terrain;

/* Replaces `terrain`. */
void open_terrain(const oc_terrain_desc *desc);
void close_terrain(void);
/* A copy, which lasts as long as the test. */
void *copy_of(oc_buffer *buffer);
float *heights_now(void);

/* Runs in the device's own style, and as on a GPU. */
#define TerrainTest(suite, name)                                                                                       \
    static void name(void);                                                                                            \
    Test(suite, name, .init = open_default_env, .fini = close_terrain, .timeout = SECONDS_ALLOWED) {                   \
        name();                                                                                                        \
    }                                                                                                                  \
    Test(suite, name##_in_groups, .init = open_default_env, .fini = close_terrain, .timeout = SECONDS_ALLOWED) {       \
        use_work_groups();                                                                                             \
        name();                                                                                                        \
    }                                                                                                                  \
    static void name(void)

#define assert_each(i, count, holds)                                                                                   \
    for (size_t i = 0; i < (count); i++) /* NOLINT(bugprone-macro-parentheses) */                                      \
        if (!(holds)) cr_assert_fail("%s fails at %zu", #holds, i)

#endif
