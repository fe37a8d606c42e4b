#include "support/check.h"

#include <CL/cl.h>
#include <ctype.h>

#include <glob.h>
#include <libgen.h>
#include <limits.h>
#include <locale.h>
#include <malloc.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

oc_env *env;
struct logged logged;

void log_quietly(oc_log_level level, const char *message, void *user) {
    (void)user;
    ++*(level == OC_LOG_ERROR ? &logged.errors : &logged.warnings);
    snprintf(logged.last, sizeof logged.last, "%s", message);
}

oc_env *try_env(oc_env_desc desc) {
    close_env();
    desc.log = log_quietly;
    env = oc_env_create(&desc);
    return env;
}

void open_env(oc_env_desc desc) {
    cr_assert(try_env(desc), "%s", oc_last_error());
}

void open_default_env(void) {
    open_env((oc_env_desc){ 0 });
}

void close_env(void) {
    oc_env_destroy(env);
    env = NULL;
}

oc_kernel *kernel_from(const char *source) {
    oc_kernel *kernel = oc_kernel_create(env, &(oc_kernel_desc){ .source = source });
    cr_assert(kernel, "%s", oc_last_error());
    return kernel;
}

oc_buffer *buffer_of(oc_type type, size_t count, const void *data) {
    oc_buffer *buffer = oc_buffer_create(env, &(oc_buffer_desc){ .type = type, .count = count, .data = data });
    cr_assert(buffer, "%s", oc_last_error());
    return buffer;
}

void *contents_of(oc_buffer *buffer) {
    static void *contents;
    free(contents);
    contents = malloc(oc_buffer_bytes(buffer) + 1);
    memset(contents, 0xa5, oc_buffer_bytes(buffer));
    assert_ok(oc_read(buffer, contents));
    return contents;
}

int result_of(const oc_kernel_desc *desc) {
    oc_kernel *kernel = oc_kernel_create(env, desc);
    cr_assert(kernel, "%s", oc_last_error());
    oc_buffer *out = buffer_of(OC_INT, 1, NULL);
    oc_launch(kernel, oc_range1(1), out);
    int result = 0;
    assert_ok(oc_read(out, &result));
    oc_buffer_destroy(out);
    oc_kernel_destroy(kernel);
    return result;
}

void enter_scratch_folder(void) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/XXXXXX", getenv("OCIUS_TEST_SCRATCH"));
    cr_assert(mkdtemp(path) && chdir(path) == 0);
}

void write_bytes(const char *path, const void *bytes, size_t length) {
    FILE *file = fopen(path, "wb");
    cr_assert(file && fwrite(bytes, 1, length, file) == length && fclose(file) == 0, "cannot write %s", path);
}

void use_decimal_comma(void) {
    char *const arguments[] = { "localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./comma", NULL };
    pid_t child = 0;
    if (posix_spawnp(&child, arguments[0], NULL, NULL, arguments, environ) != 0 || wait_for_child(child) != 0)
        cr_skip_test("localedef cannot build a German locale (Debian and Ubuntu: install locales)");
    char here[PATH_MAX];
    setenv("LOCPATH", getcwd(here, sizeof here), 1);
    cr_assert(setlocale(LC_NUMERIC, "comma") && strcmp(localeconv()->decimal_point, ",") == 0);
}

const char *shared_data(const char *name) {
    static char path[PATH_MAX];
    const char *folder = getenv("OCIUS_TEST_DATA");
    if (!folder) cr_skip_test("OCIUS_TEST_DATA does not name a folder of real heightmaps");
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

void write_text(const char *path, const char *text) {
    write_bytes(path, text, strlen(text));
}

static bool is_word_character(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

static bool has_word(const char *text, const char *word) {
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word))
        if ((at == text || !is_word_character(at[-1])) && !is_word_character(at[strlen(word)])) return true;
    return false;
}

void skip_unless_required(const char *name, const char *reason) {
    const char *required = getenv("OCIUS_TEST_REQUIRE");
    cr_assert(!required || !has_word(required, name), "%s is required, but: %s", name, reason);
    const char *last_line = strrchr(reason, '\n');
    cr_skip_test("%s", last_line ? last_line + strspn(last_line, "\n ") : reason);
}

const char *beside_this_program(const char *name) {
    static char path[PATH_MAX];
    char self[PATH_MAX] = "";
    cr_assert(readlink("/proc/self/exe", self, sizeof self - 1) > 0);
    snprintf(path, sizeof path, "%s/%s", dirname(self), name);
    return path;
}

pid_t start_program(const char *const arguments[]) {
    const char *path = beside_this_program(arguments[0]);
    pid_t child = 0;
    cr_assert(posix_spawn(&child, path, NULL, NULL, (char *const *)arguments, environ) == 0, "cannot start %s", path);
    return child;
}

pid_t start_child(const char *scenario) {
    return start_program((const char *[]){ "ocius-test-child", scenario, NULL });
}

int wait_for_child(pid_t child) {
    int status = -1;
    waitpid(child, &status, 0);
    return status;
}

hold hold_of(oc_env *owner) {
    cl_event event = clCreateUserEvent(oc_native_context(owner), NULL);
    cr_assert(event);
    return (hold){ oc_future_adopt(owner, event), event };
}

void release_hold(hold held, int status) {
    cr_assert_eq(clSetUserEventStatus(held.event, status), CL_SUCCESS);
    clReleaseEvent(held.event);
}

oc_buffer *counting_buffer(size_t count, unsigned first) {
    unsigned *values = malloc((count + 1) * sizeof *values);
    for (size_t i = 0; i < count; i++) values[i] = first + (unsigned)i;
    oc_buffer *buffer = buffer_of(OC_UINT, count, values);
    free(values);
    return buffer;
}

void sleep_ms(long milliseconds) {
    nanosleep(&(struct timespec){ milliseconds / 1000, milliseconds % 1000 * 1000000 }, NULL);
}

void run_threads(size_t count, void *(*body)(void *index)) {
    pthread_t threads[16];
    unsigned indexes[LENGTH(threads)];
    cr_assert(count <= LENGTH(threads));
    for (unsigned i = 0; i < count; i++) {
        indexes[i] = i;
        cr_assert(pthread_create(&threads[i], NULL, body, &indexes[i]) == 0);
    }
    for (size_t i = 0; i < count; i++) pthread_join(threads[i], NULL);
}

usage measure_usage(void) {
    char line[256] = "";
    FILE *statm = fopen("/proc/self/statm", "r");
    cr_assert(statm && fgets(line, sizeof line, statm) && fclose(statm) == 0);
    glob_t descriptors;
    cr_assert(glob("/proc/self/fd/*", 0, NULL, &descriptors) == 0);
    long descriptor_count = (long)descriptors.gl_pathc;
    globfree(&descriptors);
    struct mallinfo2 heap = mallinfo2();
    return (usage){ (long)((heap.uordblks + heap.hblkhd) / 1024),
                    strtol(line + strcspn(line, " "), NULL, 10) * sysconf(_SC_PAGESIZE) / 1024, descriptor_count };
}

/* Over 10,000 rounds, one leaked allocation of the smallest size a round would be 312 KiB. */
void assert_usage_flat(usage before) {
    usage after = measure_usage();
    cr_assert(after.descriptors <= before.descriptors, "%ld more files are open",
              after.descriptors - before.descriptors);
#ifdef SANITIZER_OWNS_THE_HEAP
    cr_skip_test("memory growth cannot be measured, since the sanitizer holds freed memory back");
#endif
    cr_expect(after.heap_kib - before.heap_kib < 128, "the heap grew by %ld KiB", after.heap_kib - before.heap_kib);
    cr_expect(after.resident_kib - before.resident_kib < 4096, "resident memory grew by %ld KiB",
              after.resident_kib - before.resident_kib);
}
