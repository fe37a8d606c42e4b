/* Runs a test once for each sharing path on each window system. */
#ifndef OCIUS_TESTS_GL_CASE_H
#define OCIUS_TESTS_GL_CASE_H

#include "support/check.h"
#include "support/gl_host.h"
#include "support/shader.h"

extern gl_host host;

/*
 * Skips, with the reason, if the path does not work here; or fails if OCIUS_TEST_REQUIRE, a list such as
 * "egl_mapped glx_khr", names the case.
 */
void open_gl_case(bool glx, oc_interop path);
void open_headless_gl(void);
void close_gl(void);

#define ON_PATH(suite, name, system, glx, path, PATH)                                                                  \
    Test(suite, name##_##system##_##path, .fini = close_gl, .timeout = SECONDS_ALLOWED) {                              \
        open_gl_case(glx, OC_INTEROP_##PATH);                                                                          \
        name();                                                                                                        \
        cr_assert_eq(glGetError(), GL_NO_ERROR);                                                                       \
    }
#define ON_SYSTEM(suite, name, system, glx)                                                                            \
    ON_PATH(suite, name, system, glx, external, EXTERNAL)                                                              \
    ON_PATH(suite, name, system, glx, khr, KHR)                                                                        \
    ON_PATH(suite, name, system, glx, mapped, MAPPED)                                                                  \
    ON_PATH(suite, name, system, glx, copy, COPY)
#define SharingTest(suite, name)                                                                                       \
    static void name(void);                                                                                            \
    ON_SYSTEM(suite, name, egl, false)                                                                                 \
    ON_SYSTEM(suite, name, glx, true)                                                                                  \
    static void name(void)

oc_buffer *shared_buffer_of(oc_type type, size_t count, const void *data);
GLuint gl_buffer_of(size_t bytes, const void *data);
/* These two go through a buffer of GL's own, as every path allows. The contents last until the next call. */
const void *gl_contents_of(GLuint buffer, size_t bytes);
void gl_copy(GLuint from, GLuint to, size_t to_offset, size_t bytes);

/* Binds a new vertex array and a new, cleared R32UI framebuffer. */
void gl_bind_target(int width, int height);
const GLuint *gl_read_target(int width, int height);
void gl_use(const shader_desc *desc);
void gl_set(const char *uniform, GLuint value);

#endif
