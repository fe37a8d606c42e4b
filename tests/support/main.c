/* Gives the run a scratch folder, keeps it out of the user's cache, and says why each skipped test skipped. */
#include "support/files.h"

#include <criterion/criterion.h>
#include <criterion/hooks.h>

#include <stdio.h>
#include <stdlib.h>

ReportHook(POST_ALL)(struct criterion_global_stats *stats) {
    for (const struct criterion_suite_stats *suite = stats->suites; suite; suite = suite->next)
        for (const struct criterion_test_stats *test = suite->tests; test; test = test->next)
            if (test->test_status == CR_STATUS_SKIPPED && test->message)
                fprintf(stderr, "[SKIP] %s::%s: %s\n", test->test->category, test->test->name, test->message);
}

int main(int argc, char *argv[]) {
    char scratch[] = "/tmp/ocius-tests-XXXXXX";
    if (!mkdtemp(scratch)) return 1;
    setenv("OCIUS_TEST_SCRATCH", scratch, 1);
    setenv("OCIUS_CACHE_DIR", scratch, 1);
    unsetenv("OCIUS_INTEROP");

    struct criterion_test_set *tests = criterion_initialize();
    bool passed = !criterion_handle_args(argc, argv, true) || criterion_run_all_tests(tests);
    criterion_finalize(tests);
    remove_tree(scratch);
    return passed ? 0 : 1;
}
