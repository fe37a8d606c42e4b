#include "support/check.h"

#include <stdatomic.h>
#include <unistd.h>

static oc_kernel *kernel;
static oc_buffer *out;

static const char original[] = "#include \"value.h\"\n"
                               "kernel void k(global int *out) { *out = VALUE; }\n"
                               "kernel void twice(global int *out) { *out = 2 * VALUE; }\n";

static oc_kernel *kernel_named(const char *name) {
    /* What the desc points to need not last. */
    char path[] = "main.cl";
    oc_kernel *made = oc_kernel_create(env, &(oc_kernel_desc){ .path = path, .name = name });
    memset(path, 'x', sizeof path - 1);
    return made;
}

static void set_up(void) {
    enter_scratch_folder();
    write_text("main.cl", original);
    write_text("value.h", "#define VALUE 1\n");
    open_default_env();
    kernel = kernel_named("k");
    out = oc_buffer_slice(buffer_of(OC_INT, 2, NULL), 1, 1);
}

TestSuite(reload, .init = set_up, .fini = close_env, .timeout = SECONDS_ALLOWED);

static int result(oc_kernel *of) {
    oc_launch(of, oc_range1(1), out);
    return *(int *)contents_of(out);
}

static size_t reload(void) {
    size_t reloaded = 99;
    assert_ok(oc_reload(env, &reloaded));
    return reloaded;
}

Test(reload, an_edit_to_an_include_reaches_every_kernel) {
    oc_kernel *twice = kernel_named("twice");
    kernel_from("kernel void k(global int *out) { *out = 0; }");
    cr_assert(reload() == 0 && result(kernel) == 1);
    write_text("saved.h", "\xef\xbb\xbf#define VALUE 2\r\n");
    cr_assert_eq(rename("saved.h", "value.h"), 0);
    cr_assert(reload() == 2 && result(kernel) == 2 && result(twice) == 4 && reload() == 0);
}

Test(reload, a_broken_edit_keeps_the_old_kernel_and_is_logged_once) {
    write_text("value.h", "#define VALUE 3\nint broken(\n");
    for (int i = 0; i < 3; i++) assert_fails(oc_reload(env, NULL), OC_ERROR_BUILD, "main.cl:2");
    cr_assert(logged.errors == 1 && result(kernel) == 1);

    unlink("main.cl");
    assert_fails(oc_reload(env, NULL), OC_ERROR_FILE, "cannot read main.cl");
    write_text("main.cl", original);
    unlink("value.h");
    assert_fails(oc_reload(env, NULL), OC_ERROR_BUILD, "cannot include value.h");
    write_text("value.h", "#define VALUE 1\n");
    cr_assert_eq(reload(), 0, "it is as it was");
    write_text("value.h", "#define VALUE 4\n");
    cr_assert(reload() == 1 && result(kernel) == 4);
}

Test(reload, an_edit_that_the_launches_would_not_fit_changes_no_kernel) {
    oc_kernel *twice = kernel_named("twice");
    write_text("main.cl", "kernel void k(global int *out) { *out = 7; } kernel void twice(global float *out) {}");
    assert_fails(oc_reload(env, NULL), OC_ERROR_BUILD, "of twice have changed");
    write_text("main.cl", "kernel void k(global int *out) { *out = 7; }");
    assert_fails(oc_reload(env, NULL), OC_ERROR_BUILD, "no kernel named 'twice'");
    cr_assert(result(kernel) == 1 && result(twice) == 2);
    oc_kernel_destroy(twice);
    cr_assert(reload() == 1 && result(kernel) == 7);
}

typedef struct two {
    int a;
    int b;
} two;

Test(reload, so_does_a_struct_whose_fields_have_moved) {
    static const oc_field fields[] = { OC_FIELD(two, a, OC_INT), OC_FIELD(two, b, OC_INT) };
    static const oc_layout layout = OC_LAYOUT(two, fields);
    write_text("two.h", "typedef struct { int a, b; } two;");
    oc_kernel *pick = oc_kernel_create(
        env,
        &(oc_kernel_desc){ .source = "#include \"two.h\"\nkernel void k(global int *out, two t) { *out = t.b; }" });
    assert_ok(oc_wait(oc_launch(pick, oc_range1(1), out, oc_struct(&layout, &(two){ 1, 2 }))));
    write_text("two.h", "typedef struct { int b, a; } two;");
    assert_fails(oc_reload(env, NULL), OC_ERROR_BUILD, "not laid out as");
    oc_launch(pick, oc_range1(1), out, oc_struct(&layout, &(two){ 3, 4 }));
    cr_assert_eq(*(int *)contents_of(out), 4);
}

static atomic_bool edited;

static void *edit_or_launch(void *index) {
    if (*(unsigned *)index == 0) {
        for (int value = 2; value < 5; value++) {
            char line[32];
            snprintf(line, sizeof line, "#define VALUE %d", value);
            write_text("value.h", line);
            cr_assert_eq(reload(), 1);
        }
        edited = true;
        return NULL;
    }
    oc_buffer *own = oc_buffer_slice(buffer_of(OC_INT, 2, NULL), *(unsigned *)index - 1, 1);
    int latest = 1;
    for (bool last = false; !last; sleep_ms(1)) {
        last = edited;
        int value = 0;
        oc_launch(kernel, oc_range1(1), own);
        assert_ok(oc_read(own, &value));
        cr_assert_geq(value, latest);
        latest = value;
    }
    cr_assert_eq(latest, 4);
    return NULL;
}

Test(reload, other_threads_go_on_launching) {
    run_threads(3, edit_or_launch);
}
