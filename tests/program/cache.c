#include "support/check.h"
#include "support/layer.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static void start(void) {
    enter_scratch_folder();
    setenv("OCIUS_CACHE_DIR", "cache", 1);
}

TestSuite(cache, .init = start, .fini = close_env, .timeout = SECONDS_ALLOWED);

static const oc_kernel_desc answer = { .source = "kernel void k(global int *out) { *out = 42; }" };

/* Whether a new environment had to compile the kernel, which must give `expected`. */
static bool builds(oc_env_desc env_desc, const oc_kernel_desc *desc, int expected) {
    open_env(env_desc);
    cr_assert_eq(result_of(desc), expected);
    oc_cache_stats stats = oc_env_cache_stats(env);
    cr_assert_eq(stats.builds + stats.disk_hits, 1);
    cr_assert_eq(logged.errors + logged.warnings, 0, "%s", logged.last);
    close_env();
    return stats.builds == 1;
}

static bool builds_answer(void) {
    return builds((oc_env_desc){ 0 }, &answer, 42);
}

/* The list lasts until the next call. */
static glob_t entries(void) {
    static glob_t found;
    globfree(&found);
    found = (glob_t){ 0 };
    glob("cache/*.ocb", 0, NULL, &found);
    return found;
}

static struct stat info_of(const char *path) {
    struct stat info;
    cr_assert_eq(stat(path, &info), 0, "%s is missing", path);
    return info;
}

Test(cache, memory_serves_one_environment_and_disk_the_next) {
    use_layer();
    open_default_env();
    result_of(&answer);
    result_of(&answer);
    oc_cache_stats stats = oc_env_cache_stats(env);
    cr_assert(stats.builds == 1 && stats.memory_hits == 1 && stats.disk_hits == 0);
    cr_assert_not(builds_answer());
    cr_assert_eq(layer->calls("clCreateProgramWithSource"), 1);
}

Test(cache, entries_hold_the_signatures) {
    use_layer();
    cr_assert(builds_answer());
    layer->fail(
        (layer_failure){ "clGetKernelArgInfo", .from_then_on = true, .code = CL_KERNEL_ARG_INFO_NOT_AVAILABLE });
    open_default_env();
    assert_fails(oc_wait(oc_launch(kernel_from(answer.source), oc_range1(1), buffer_of(OC_FLOAT, 1, NULL))),
                 OC_ERROR_SIGNATURE, "global int *out");
}

Test(cache, any_change_rebuilds) {
    use_layer();
    write_text("outer.h", "#include \"inner.h\"");
    write_text("inner.h", "#define A 1");
    oc_kernel_desc desc = { .source = "#include \"outer.h\"\nkernel void k(global int *out) { *out = A + B; }",
                            .options = "-DB=10" };
    const oc_env_desc plain = { 0 };
    cr_assert(builds(plain, &desc, 11));
    cr_assert_not(builds(plain, &desc, 11));
    write_text("inner.h", "#define A 2");
    cr_assert(builds(plain, &desc, 12));
    desc.options = "-DB=20";
    cr_assert(builds(plain, &desc, 22));
    misreport_text(LAYER_EVERY_DEVICE, CL_DRIVER_VERSION, "the next release");
    cr_assert(builds(plain, &desc, 22));
}

Test(cache, damaged_entries_never_reach_the_driver) {
    use_layer();
    cr_assert(builds_answer());
    const char *entry = entries().gl_pathv[0];
    const off_t version_from_end = 40;
    for (int damage = 0; damage < 5; damage++) {
        off_t size = info_of(entry).st_size;
        const off_t lengths[] = { 0, size / 2, size - 1, size, size };
        int file = open(entry, O_RDWR);
        cr_assert_eq(ftruncate(file, lengths[damage]), 0);
        if (damage >= 3) cr_assert_eq(pwrite(file, "\x9d\x9d", 2, damage == 3 ? size / 2 : size - version_from_end), 2);
        close(file);
        cr_assert(builds_answer());
        cr_assert_eq(layer->calls("clCreateProgramWithBinary"), 0);
    }
    cr_assert_not(builds_answer());
}

Test(cache, an_entry_that_the_driver_rejects_is_rebuilt) {
    use_layer();
    cr_assert(builds_answer());
    layer->fail((layer_failure){ "clCreateProgramWithBinary", .from_then_on = true, .code = CL_INVALID_BINARY });
    cr_assert(builds_answer());
    cr_assert_eq(layer->calls("clCreateProgramWithBinary"), 1);
}

Test(cache, is_private_and_trusts_nothing_that_others_can_write) {
    umask(0);
    cr_assert(builds_answer());
    const char *entry = entries().gl_pathv[0];
    cr_assert_eq(info_of("cache").st_mode & 0777, 0700);
    cr_assert_eq(info_of(entry).st_mode & 0777, 0600);
    chmod(entry, 0666);
    cr_assert(builds_answer());
}

Test(cache, lives_in_the_users_cache_folder_unless_told_otherwise) {
    char here[1024];
    setenv("HOME", getcwd(here, sizeof here), 1);
    unsetenv("XDG_CACHE_HOME");
    cr_assert(builds((oc_env_desc){ .no_disk_cache = true }, &answer, 42));
    cr_assert(builds((oc_env_desc){ .cache_dir = "my/own földer" }, &answer, 42));
    cr_assert(access("cache", F_OK) != 0 && access("my/own földer", F_OK) == 0);
    unsetenv("OCIUS_CACHE_DIR");
    cr_assert(builds_answer());
    cr_assert_eq(access(".cache/ocius", F_OK), 0);
    setenv("XDG_CACHE_HOME", here, 1);
    cr_assert(builds_answer());
    cr_assert_eq(access("ocius", F_OK), 0);
}

Test(cache, a_folder_that_cannot_be_written_is_only_slower) {
    write_text("a file", "");
    cr_assert(builds((oc_env_desc){ .cache_dir = "a file/cache" }, &answer, 42));
    cr_assert(builds((oc_env_desc){ .cache_dir = "/proc" }, &answer, 42));
}

static void make_old(const char *path, time_t age) {
    const struct timespec then = { .tv_sec = time(NULL) - age };
    cr_assert_eq(utimensat(AT_FDCWD, path, (struct timespec[]){ then, then }, 0), 0);
}

Test(cache, evicts_the_least_recently_used_and_nothing_else) {
    cr_assert(builds_answer());
    const char *used = entries().gl_pathv[0];
    const off_t size = info_of(used).st_size;
    const char *unused = "cache/0123456789abcdef0123456789abcdef.ocb";
    const char *abandoned = "cache/0123456789abcdef0123456789abcdef.ocb.a1B2c3";
    const char *being_written = "cache/0123456789abcdef0123456789abcdef.ocb.d4E5f6";
    const char *foreign = "cache/thesis.ocb";
    const char *others[] = { unused, abandoned, foreign, being_written };
    for (size_t i = 0; i < LENGTH(others); i++) {
        write_text(others[i], "");
        cr_assert_eq(truncate(others[i], size), 0);
        if (others[i] != being_written) make_old(others[i], 10000);
    }
    make_old(used, 20000);
    cr_assert_not(builds_answer());

    const oc_kernel_desc another = { .source = "kernel void k(global int *out) { *out = 43; }" };
    cr_assert(builds((oc_env_desc){ .cache_limit = (size_t)size * 5 / 2 }, &another, 43));
    cr_assert(access(unused, F_OK) != 0 && access(abandoned, F_OK) != 0);
    cr_assert(access(used, F_OK) == 0 && access(foreign, F_OK) == 0 && access(being_written, F_OK) == 0);
}

Test(cache, many_processes_start_cold_together) {
    pid_t children[6];
    for (size_t i = 0; i < LENGTH(children); i++) children[i] = start_child("exit-without-cleanup");
    for (size_t i = 0; i < LENGTH(children); i++) cr_assert_eq(wait_for_child(children[i]), 0);
    cr_assert_eq(entries().gl_pathc, 1);
    cr_assert_eq(wait_for_child(start_child("cached")), 0);
}

Test(cache, a_full_disk_or_a_killed_writer_leaves_no_entry) {
    cr_assert_eq(wait_for_child(start_child("disk-full")), 0);
    cr_assert_eq(rmdir("cache"), 0, "the folder should exist, and be empty");
    cr_assert_eq(WTERMSIG(wait_for_child(start_child("killed-while-writing"))), SIGKILL);
    cr_assert_eq(entries().gl_pathc, 0);
    cr_assert_eq(wait_for_child(start_child("clean-up")), 0);
    cr_assert_eq(wait_for_child(start_child("cached")), 0);
}

static int thread_results[8];

static void *create_on_a_thread(void *index) {
    thread_results[*(unsigned *)index] = oc_kernel_create(env, &answer) != NULL;
    return NULL;
}

Test(cache, many_threads_share_one_build) {
    use_layer();
    open_default_env();
    run_threads(LENGTH(thread_results), create_on_a_thread);
    for (size_t i = 0; i < LENGTH(thread_results); i++) cr_assert(thread_results[i]);
    cr_assert_eq(layer->calls("clCreateProgramWithSource"), 1);
}
