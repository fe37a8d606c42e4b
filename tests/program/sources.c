#include "support/check.h"

#include <sys/stat.h>

static void start(void) {
    enter_scratch_folder();
    open_default_env();
}

TestSuite(sources, .init = start, .fini = close_env, .timeout = SECONDS_ALLOWED);

#define KERNEL(value) "kernel void k(global int *out) { *out = " value "; }\n"
#define assert_no_build(part, ...)                                                                                     \
    assert_not_created(oc_kernel_create(env, &(oc_kernel_desc){ __VA_ARGS__ }), OC_ERROR_BUILD, part)

Test(sources, files_as_people_save_them_are_the_same_program) {
    mkdir("mes noyaux", 0700);
    const oc_kernel_desc desc = { .path = "mes noyaux/größe \"1\".cl" };
    write_text("mes noyaux/é h.h", "#define A \\\n 40\n");
    write_text(desc.path, "#include \"é h.h\"\n// größe\n" KERNEL("A + 2"));
    cr_assert_eq(result_of(&desc), 42);
    write_text("mes noyaux/é h.h", "\xef\xbb\xbf#define A \\\r 40");
    write_text(desc.path,
               "\xef\xbb\xbf#include \"é h.h\"\r\n// größe\r\nkernel void k(global int *out) { *out = A + 2; }\r\n");
    cr_assert_eq(result_of(&desc), 42);
    cr_assert_eq(oc_env_cache_stats(env).memory_hits, 1);
}

Test(sources, includes_are_found_in_memory_beside_the_file_and_through_options) {
    mkdir("my headers", 0700);
    mkdir("my headers/deep", 0700);
    write_text("my headers/a.h", "#include \"deep\\b.h\"\n#define A 1");
    write_text("my headers/deep/b.h", "#include \"../c.h\"\n#define B 20");
    write_text("my headers/c.h", "#define C 300");
    write_text("d.h", "#error the header in memory comes first");
    cr_assert_eq(result_of(&(oc_kernel_desc){
                     .source = "  #  include <a.h> // angle\n/* before */ #include \"d.h\" /* and\nafter */\n" KERNEL(
                         "A + B + C + D + E"),
                     .options = "-I missing -I\"my headers\" -D E=50000",
                     .headers = &(oc_header){ "d.h", "#define D 4000" },
                     .header_count = 1 }),
                 54321);
}

Test(sources, includes_that_the_compiler_never_reaches_are_harmless) {
    write_text("bad.h", "*/ not code");
    cr_assert_eq(
        result_of(&(oc_kernel_desc){
            .source = "/*\n#include \"bad.h\"\n*/\n"
                      "// \\\n#include \"bad.h\"\n"
                      "constant char text[] = \"/*\";\n"
                      "#ifndef __OPENCL_VERSION__\n#include <stdint.h>\n#include MACRO\n#endif\n" KERNEL("1") }),
        1);
}

Test(sources, guards_and_pragma_once_work) {
    write_text("a.h", "#ifndef A_H\n#define A_H\n#include \"b.h\"\nint a(void) { return 1; }\n#endif\n");
    write_text("b.h", "#pragma once\n#include \"a.h\"\nint b(void) { return 20; }\n");
    write_text("again.h", "#ifndef STEP\n#define STEP 100\n#endif\n+ STEP\n");
    cr_assert_eq(result_of(&(oc_kernel_desc){
                     .source = "#if 0\n#include \"b.h\"\n#endif\n#include \"a.h\"\n#include \"./b.h\"\n" KERNEL(
                         "a() + b()\n#include \"again.h\"\n#include \"again.h\"\n") }),
                 221);
}

Test(sources, less_common_forms_of_include) {
    mkdir("a.h", 0700);
    mkdir("more", 0700);
    write_text("more/a.h", "#if !defined(A) // guard\n#define A 1\n#include \"a.h\"\n#include \"a.h\"\n#endif\n");
    write_bytes("binary.h", "\0", 1);
    const oc_header headers[] = { { "lib/b.h", "#include \"c.h\"" }, { "lib/c.h", "#define C 20" } };
    cr_assert_eq(result_of(&(oc_kernel_desc){ .source = "#if __has_include(<a.h>) && !__has_include( \"absent.h\" "
                                                        ")\n%:include \"a.h\"\n#else\n#include \"binary.h\"\n#endif\n"
                                                        "#include \"lib/b.h\"\n" KERNEL("A + C"),
                                              .options = "-Imore",
                                              .headers = headers,
                                              .header_count = 2 }),
                 21);
    assert_no_build("NUL bytes", .source = "#include \"binary.h\"\n" KERNEL("1"));
    assert_no_build("plain #include", .source = "#import \"more/a.h\"\n" KERNEL("1"));
}

Test(sources, a_web_of_guarded_headers_stays_small) {
    for (int i = 0; i < 40; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d.h", i);
        FILE *file = fopen(name, "w");
        fprintf(file, "// A header.\n#ifndef H%d\n#define H%d %d\n", i, i, i);
        for (int j = i - 1; j >= 0; j--) fprintf(file, "#include \"%d.h\"\n", j);
        fprintf(file, "#endif\n");
        fclose(file);
    }
    cr_assert_eq(result_of(&(oc_kernel_desc){ .source = "#include \"39.h\"\n" KERNEL("H1 + H39") }), 40);
}

Test(sources, errors_name_the_users_file_and_line) {
    write_text("good.h", "\n\n\n\n\n\n");
    write_text("broken one.h", "\n\nint f(void) { return missing_in_header; }\n");
    write_text("main.cl", "#include \"good.h\"\n#if 0\n#include \"good.h\"\n#endif\n" KERNEL(
                              "missing_in_main") "#include \"broken one.h\"\n");
    assert_no_build("main.cl:5:", .path = "main.cl");
    assert_contains(oc_last_error(), "broken one.h:3:");
    assert_no_build("<source>:2:", .source = "\n" KERNEL("nothing"));
    assert_no_build("embedded.cl:1:", .source = KERNEL("nothing"), .path = "embedded.cl");
    assert_no_build("main.cl:2:", .source = "\n#include \"absent.h\"\n" KERNEL("1"), .path = "main.cl");
    assert_contains(oc_last_error(), "cannot include absent.h");
}

Test(sources, hopeless_input_is_refused) {
    write_bytes("wide.cl", "\xff\xfek\0e\0", 6);
    assert_not_created(oc_kernel_create(env, &(oc_kernel_desc){ .path = "wide.cl" }), OC_ERROR_FILE, "UTF-8");
    assert_not_created(oc_kernel_create(env, &(oc_kernel_desc){ .path = "." }), OC_ERROR_FILE, "cannot read");
    assert_not_created(oc_kernel_create(env, &(oc_kernel_desc){ .name = "k" }), OC_ERROR_INVALID, ".path");
    write_text("loop.h", "#include \"loop.h\"\n");
    assert_no_build("include guard", .source = "#include \"loop.h\"\n" KERNEL("1"));
    write_text("bomb.h", "#include \"bomb.h\"\n#include \"bomb.h\"\n");
    assert_not_created(oc_kernel_create(env, &(oc_kernel_desc){ .path = "bomb.h" }), OC_ERROR_FILE, "limit");
    assert_no_build("no kernel", .source = "int f(void) { return 1; }");
    assert_no_build("no-such-option", .source = KERNEL("1"), .options = "-no-such-option");
}

Test(sources, kernels_are_found_by_name) {
    const char *two =
        "kernel void first(global int *out) { *out = 1; } kernel void second(global int *out) { *out = 2; }";
    cr_assert_eq(result_of(&(oc_kernel_desc){ .source = two, .name = "second" }), 2);
    assert_no_build("no kernel named 'third'", .source = two, .name = "third");
    assert_contains(oc_last_error(), "first");
    assert_no_build("give a .name", .source = two);
    cr_assert_eq(
        result_of(&(oc_kernel_desc){ .source = "kernel void step(global int *out) { *out = 3; }", .name = "step" }), 3);
}

Test(sources, a_decimal_comma_changes_no_constant) {
    use_decimal_comma();
    oc_kernel *kernel = oc_kernel_create(
        env,
        &(oc_kernel_desc){
            .source = "kernel void k(global float *out, float x) { out[0] = x; out[1] = THIRD; out[2] = 1.5e-3f; }",
            .options = "-D THIRD=0.33333334f" });
    oc_buffer *out = oc_buffer_slice(buffer_of(OC_FLOAT, 4, NULL), 1, 3);
    oc_launch(kernel, oc_range1(1), out, 0.1);
    const float *values = contents_of(out);
    cr_assert(values[0] == 0.1F && values[1] == 0.33333334F && values[2] == 1.5e-3F);
}
