#include "support/check.h"
#include "support/layer.h"

TestSuite(structs, .init = open_default_env, .fini = close_env, .timeout = SECONDS_ALLOWED);
TestSuite(struct_probes, .init = use_layer, .fini = close_env, .timeout = SECONDS_ALLOWED);

typedef struct body {
    float position[4];
    struct {
        float mass;
    } inner;
    int16_t tags[2];
    float pad[2];
} body;

static const oc_field body_fields[] = { OC_FIELD(body, position, OC_FLOAT4), OC_FIELD(body, inner.mass, OC_FLOAT),
                                        OC_FIELD(body, tags, OC_SHORT) };
static const oc_layout body_layout = OC_LAYOUT(body, body_fields);

static oc_kernel *kernel_with(const char *members) {
    char source[512];
    snprintf(
        source, sizeof source,
        "typedef struct { float mass; } part; typedef struct { %s } body;\n"
        "kernel void k(global body *bodies, body extra) { bodies[get_global_id(0)].inner.mass += extra.inner.mass; }",
        members);
    return kernel_from(source);
}

static oc_status launch_with(const char *members) {
    const body bodies[] = { { .inner.mass = 1 }, { .inner.mass = 2 } };
    oc_buffer *buffer = oc_buffer_create(env, &(oc_buffer_desc){ .layout = &body_layout, .count = 2, .data = bodies });
    oc_status status =
        oc_wait(oc_launch(kernel_with(members), oc_range1(2), buffer, oc_struct(&body_layout, &bodies[1])));
    cr_assert_eq(((const body *)contents_of(buffer))[1].inner.mass, status ? 2 : 4);
    return status;
}

Test(struct_probes, a_matching_layout_passes_and_the_answer_is_cached) {
    open_default_env();
    const char *members = "float4 position; part inner; short tags[2];";
    assert_ok(launch_with(members));
    open_default_env();
    layer->reset_calls();
    assert_ok(launch_with(members));
    cr_assert_eq(layer->calls("clCreateProgramWithSource"), 0);
}

Test(structs, the_same_size_with_other_offsets_names_both_layouts) {
    assert_fails(launch_with("float4 position; short tags[2]; part inner;"), OC_ERROR_SIGNATURE, "host:   32 bytes {");
    assert_contains(oc_last_error(), "inner.mass: float, 4 bytes at 16;");
    assert_contains(oc_last_error(), "inner.mass: float, 4 bytes at 20;");
}

Test(structs, other_sizes_types_and_names_are_refused) {
    assert_fails(launch_with("float position[4]; part inner; short tags[2];"), OC_ERROR_SIGNATURE, "device: 24 bytes");
    assert_fails(launch_with("int4 position; part inner; short tags[2];"), OC_ERROR_SIGNATURE, "position: int4");
    assert_fails(launch_with("float4 position; part inner; short labels[2];"), OC_ERROR_SIGNATURE,
                 "body lacks: no member named 'tags'");
}

typedef struct shape {
    float corners[4][3];
    float turn[2][2];
} shape;

Test(struct_probes, arrays_are_compared_by_their_stride_and_a_refusal_is_remembered) {
    open_default_env();
    static const oc_field fields[] = { OC_FIELD(shape, corners, OC_PACKED_FLOAT3), OC_FIELD(shape, turn, OC_FLOAT) };
    static const oc_layout layout = OC_LAYOUT(shape, fields);
    const oc_arg value = oc_struct(&layout, &(shape){ 0 });
    assert_ok(
        oc_wait(oc_launch(kernel_from("typedef struct { float corners[4][3], turn[2][2]; } S; kernel void k(S s) {}"),
                          oc_range1(1), value)));
    oc_kernel *padded = kernel_from("typedef struct { float3 corners[3]; float turn[4]; } S; kernel void k(S s) {}");
    assert_fails(oc_wait(oc_launch(padded, oc_range1(1), value)), OC_ERROR_SIGNATURE, "corners: float3");

    oc_kernel *renamed = kernel_from("typedef struct { float all[16]; } S; kernel void k(S s) {}");
    layer->reset_calls();
    for (int i = 0; i < 3; i++)
        assert_fails(oc_wait(oc_launch(renamed, oc_range1(1), value)), OC_ERROR_SIGNATURE, "'corners'");
    cr_assert_eq(layer->calls("clCreateProgramWithSource"), 1);
}

Test(structs, do_not_mix_with_built_in_types) {
    oc_kernel *kernel = kernel_with("float4 position; part inner; short tags[2];");
    assert_fails(oc_wait(oc_launch(kernel, oc_range1(1), buffer_of(OC_FLOAT8, 1, NULL), 0)), OC_ERROR_SIGNATURE,
                 "oc_layout");
    oc_buffer *bodies = oc_buffer_create(env, &(oc_buffer_desc){ .layout = &body_layout, .count = 1 });
    assert_fails(oc_wait(oc_launch(kernel_from("kernel void k(global float8 *v) {}"), oc_range1(1), bodies)),
                 OC_ERROR_SIGNATURE, "the host a struct");
}

static oc_buffer *buffer_with_field(oc_field field) {
    return oc_buffer_create(env, &(oc_buffer_desc){ .layout = &(oc_layout){ 12, &field, 1, NULL }, .count = 1 });
}

Test(structs, bad_descriptions_are_refused) {
    assert_not_created(buffer_with_field((oc_field){ "position", OC_FLOAT3, 0, 12 }), OC_ERROR_INVALID,
                       "OC_PACKED_FLOAT3");
    assert_not_created(buffer_with_field((oc_field){ "position", OC_FLOAT, 12, 4 }), OC_ERROR_INVALID, "ends past");
    assert_not_created(buffer_with_field((oc_field){ "a); b(", OC_FLOAT, 0, 4 }), OC_ERROR_INVALID, "member name");
}
