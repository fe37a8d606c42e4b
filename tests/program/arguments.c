#include "support/check.h"

#include <math.h>

TestSuite(arguments, .init = open_default_env, .fini = close_env, .timeout = SECONDS_ALLOWED);

#define assert_refused(part, kernel, ...)                                                                              \
    assert_fails(oc_wait(oc_launch(kernel, oc_range1(1), __VA_ARGS__)), OC_ERROR_SIGNATURE, part)

Test(arguments, numbers_convert_to_the_parameters_type) {
    oc_kernel *kernel =
        kernel_from("kernel void k(global long *out, char a, uchar b, short c, unsigned int d, int e, long f, ulong g, "
                    "float h, float i) {\n"
                    "    out[0] = a; out[1] = b; out[2] = c; out[3] = d; out[4] = e; out[5] = f; out[6] = g;\n"
                    "    out[7] = as_uint(h); out[8] = i;\n"
                    "}");
    oc_buffer *out = buffer_of(OC_LONG, 9, NULL);
    oc_launch(kernel, oc_range1(1), out, -128, (bool)true, -3.0, (size_t)UINT32_MAX, INT32_MIN, INT64_MIN, UINT64_MAX,
              0.1, 7);
    const int64_t expected[] = { -128, 1, -3, UINT32_MAX, INT32_MIN, INT64_MIN, -1, 0x3dcccccd, 7 };
    cr_assert_arr_eq(contents_of(out), expected, sizeof expected);
}

Test(arguments, numbers_that_do_not_fit_are_refused) {
    oc_kernel *kernel = kernel_from("kernel void k(uint count, char small, float real, long wide) {}");
    assert_refused("argument 1 (uint count): -1 does not fit", kernel, -1, 0, 0, 0);
    assert_refused("4294967296 does not fit", kernel, (size_t)UINT32_MAX + 1, 0, 0, 0);
    assert_refused("2.5 does not fit", kernel, 2.5, 0, 0, 0);
    assert_refused("nan does not fit", kernel, NAN, 0, 0, 0);
    assert_refused("argument 2", kernel, 0, 128, 0, 0);
    assert_refused("argument 2", kernel, 0, -129, 0, 0);
    assert_refused("argument 3", kernel, 0, 0, 1e39, 0);
    assert_refused("argument 4", kernel, 0, 0, 0, UINT64_MAX);
    assert_ok(oc_wait(oc_launch(kernel, oc_range1(1), 0, 127, INFINITY, INT64_MAX)));
}

Test(arguments, kinds_and_counts_are_checked) {
    oc_kernel *kernel = kernel_from("kernel void k(global float4 *out, float scale, local int *scratch) {}");
    oc_buffer *out = buffer_of(OC_FLOAT4, 1, NULL);
    assert_refused("takes 3 arguments (global float4 *out, float scale, local int *scratch), but is given 2", kernel,
                   out, 1);
    assert_refused("needs an oc_buffer", kernel, 1, out, oc_local(4));
    assert_refused("needs a value", kernel, out, out, oc_local(4));
    assert_refused("oc_local", kernel, out, 1, out);
    assert_refused("float4 (16 bytes), but the host float (4", kernel, buffer_of(OC_FLOAT, 4, NULL), 1, oc_local(4));
    assert_refused("the host int4", kernel, buffer_of(OC_INT4, 1, NULL), 1, oc_local(4));
    assert_refused("needs an oc_image", kernel_from("kernel void k(read_only image2d_t image) {}"), out);
}

Test(arguments, a_kernel_may_have_none) {
    const char *source =
        "kernel void idle(void) {} kernel void busy(global int *out) { *out = 1; } kernel void bare() {}";
    oc_kernel *idle = oc_kernel_create(env, &(oc_kernel_desc){ .source = source, .name = "idle" });
    assert_ok(oc_wait(oc_launch(idle, oc_range1(1))));
    assert_refused("takes 0 arguments", idle, 1);
    cr_assert_eq(result_of(&(oc_kernel_desc){ .source = source, .name = "busy" }), 1);
}

Test(arguments, packed_triples_are_never_float3) {
    oc_buffer *packed = buffer_of(OC_PACKED_FLOAT3, 2, (float[]){ 1, 2, 3, 4, 5, 6 });
    assert_refused("float3 (16 bytes), but the host packed float3 (12",
                   kernel_from("kernel void k(global float3 *v) {}"), packed);
    oc_kernel *move = kernel_from("kernel void k(global float *v, float3 by) {\n"
                                  "    vstore3(vload3(get_global_id(0), v) + by, get_global_id(0), v);\n"
                                  "}");
    const float by[] = { 10, 20, 30 };
    oc_launch(move, oc_range1(2), packed, oc_value(OC_PACKED_FLOAT3, by));
    oc_launch(move, oc_range1(2), packed, oc_float3(100, 200, 300));
    cr_assert_arr_eq(contents_of(packed), ((float[]){ 111, 222, 333, 114, 225, 336 }), 24);
    assert_refused("the host float4", move, packed, oc_float4(1, 2, 3, 4));
    assert_refused("single number", move, packed, 1.0);
}

Test(arguments, vectors_and_unchecked_forms) {
    oc_kernel *kernel =
        kernel_from("kernel void k(global float *out, constant void *raw, float16 m, float2 p, int2 q) {\n"
                    "    out[0] = *(constant int *)raw; out[1] = m.sf; out[2] = p.y; out[3] = q.y;\n"
                    "}");
    oc_buffer *out = buffer_of(OC_FLOAT4, 1, NULL);
    oc_buffer *raw = buffer_of(OC_INT, 1, &(int){ 5 });
    const float matrix[16] = { [15] = 6 };
    const int pair[] = { 0, 8 };
    oc_launch(kernel, oc_range1(1), oc_unchecked(out), raw, oc_value(OC_FLOAT16, matrix), oc_float2(0, 7),
              oc_bytes(pair, 8));
    cr_assert_arr_eq(contents_of(out), ((float[]){ 5, 6, 7, 8 }), 16);
    assert_refused("has 8 bytes, but is given 4", kernel, oc_unchecked(out), raw, oc_value(OC_FLOAT16, matrix),
                   oc_float2(0, 7), oc_bytes(pair, 4));
    assert_refused("constant memory", kernel, oc_unchecked(out), buffer_of(OC_INT, 1 << 24, NULL), 0, 0, 0);
}

Test(arguments, typedefs_are_seen_through) {
    oc_kernel *kernel =
        kernel_from("typedef float real; typedef uint id; typedef float4 point; enum mode { SLOW, FAST };\n"
                    "kernel void k(global real *out, global const point *in, real a, id b, enum mode m) {\n"
                    "    *out = in->w + a + b + m;\n"
                    "}");
    oc_buffer *out = buffer_of(OC_FLOAT, 1, NULL);
    oc_buffer *in = buffer_of(OC_FLOAT4, 1, (float[]){ 0, 0, 0, 100 });
    oc_launch(kernel, oc_range1(1), out, in, 20, 3.0, 1);
    cr_assert_eq(*(const float *)contents_of(out), 124);
    assert_refused("(global real *out): the kernel has float (4 bytes), but the host int", kernel,
                   buffer_of(OC_INT, 1, NULL), in, 1, 1, 1);
    assert_refused("does not fit the type uint", kernel, out, in, 1, -1, 1);
}

Test(arguments, a_type_that_cannot_be_probed_spoils_no_other) {
    oc_kernel *kernel =
        kernel_from("typedef int number; struct hidden;\n"
                    "kernel void k(global struct hidden *opaque, number n) { *(global int *)opaque = n; }");
    oc_buffer *out = buffer_of(OC_INT, 1, NULL);
    assert_refused("oc_unchecked", kernel, out, 3);
    oc_launch(kernel, oc_range1(1), oc_unchecked(out), 3.0);
    cr_assert_eq(*(const int *)contents_of(out), 3);
}

/* An argument equal to the last is not sent again, and a new buffer may well get a dead one's address. */
Test(arguments, a_new_buffer_is_never_taken_for_an_old_one) {
    oc_kernel *kernel = kernel_from("kernel void k(global int *out, int value) { *out = value; }");
    for (int i = 0; i < 20; i++) {
        oc_buffer *out = buffer_of(OC_INT, 1 + i % 3, NULL);
        oc_launch(kernel, oc_range1(1), out, 1 + i / 2);
        cr_assert_eq(*(const int *)contents_of(out), 1 + i / 2);
        oc_buffer_destroy(out);
    }
}
