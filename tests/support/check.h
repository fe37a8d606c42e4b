/* What most tests need. Each test runs in a process of its own, so these globals start fresh. */
#ifndef OCIUS_TESTS_CHECK_H
#define OCIUS_TESTS_CHECK_H

#include <ocius/ocius.h>

#include <criterion/criterion.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define SECONDS_ALLOWED 300

#define assert_ok(call) cr_assert((call) == OC_OK, "%s: %s", #call, oc_last_error())
#define assert_contains(text, part) cr_assert(strstr(text, part), "\"%s\" is not in \"%s\"", part, text)
#define assert_fails(call, status, part)                                                                               \
    do {                                                                                                               \
        oc_status got = (call);                                                                                        \
        cr_assert(got == (status), "%s gave %s: %s", #call, oc_status_name(got), oc_last_error());                     \
        assert_contains(oc_last_error(), part);                                                                        \
    } while (0)
#define assert_not_created(call, status, part) assert_fails((call) ? OC_OK : oc_last_status(), status, part)

extern oc_env *env;

/* What environments made by open_env have logged. */
extern struct logged {
    int errors;
    int warnings;
    char last[4096];
} logged;
void log_quietly(oc_log_level level, const char *message, void *user);

/* Replaces `env`, which is NULL if that fails. */
oc_env *try_env(oc_env_desc desc);
void open_env(oc_env_desc desc);
void open_default_env(void);
void close_env(void);

oc_kernel *kernel_from(const char *source);
oc_buffer *buffer_of(oc_type type, size_t count, const void *data);
/* The buffer's contents, in memory that lasts until the next call. */
void *contents_of(oc_buffer *buffer);
/* Launches one item of a kernel that takes only `global int *`, and returns what it wrote. */
int result_of(const oc_kernel_desc *desc);

/* Makes an empty folder the working directory. */
void enter_scratch_folder(void);
void write_bytes(const char *path, const void *bytes, size_t length);
void write_text(const char *path, const char *text);

/* Switches the process to a locale that writes 1,5. It builds that in the working directory, or skips. */
void use_decimal_comma(void);

/* The path of a file in OCIUS_TEST_DATA; skips the test if that is not set. */
const char *shared_data(const char *name);

/* Fails the test instead if `name` is one of the words in OCIUS_TEST_REQUIRE. */
void skip_unless_required(const char *name, const char *reason);

/* The path lasts until the next call. */
const char *beside_this_program(const char *name);
/* The first argument names a program beside this one. */
pid_t start_program(const char *const arguments[]);
/* Runs tests/support/child.c. */
pid_t start_child(const char *scenario);
int wait_for_child(pid_t child);

/* A future that is ready once release_hold() has been called, from any thread; `status` is CL_COMPLETE or an error. */
typedef struct hold {
    oc_future future;
    struct _cl_event *event;
} hold;
hold hold_of(oc_env *owner);
void release_hold(hold held, int status);

/* A buffer of OC_UINT that counts up from `first`. */
oc_buffer *counting_buffer(size_t count, unsigned first);
void sleep_ms(long milliseconds);

void run_threads(size_t count, void *(*body)(void *index));

typedef struct usage {
    long heap_kib;
    long resident_kib;
    long descriptors;
} usage;
usage measure_usage(void);
/* Under ASan or TSan it checks only the descriptors, and then skips the test. */
void assert_usage_flat(usage before);

#endif
