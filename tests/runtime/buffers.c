#include "support/check.h"

TestSuite(buffers, .init = open_default_env, .fini = close_env, .timeout = SECONDS_ALLOWED);

Test(buffers, types_have_opencl_sizes) {
    cr_assert_eq(oc_type_size(OC_UCHAR), 1);
    cr_assert_eq(oc_type_size(OC_HALF2), 4);
    cr_assert_eq(oc_type_size(OC_FLOAT3), 16);
    cr_assert_eq(oc_type_size(OC_PACKED_FLOAT3), 12);
    cr_assert_eq(oc_type_size(OC_DOUBLE16), 128);
    cr_assert_eq(oc_type_size(OC_TYPE_NONE), 0);
    cr_assert_eq(oc_type_size((oc_type)0x5a), 0);
}

Test(buffers, hold_a_copy_of_their_data) {
    float data[] = { 1, 2, 3, 4, 5, 6 };
    oc_buffer *buffer = buffer_of(OC_PACKED_FLOAT3, 2, data);
    data[0] = 10;
    cr_assert(oc_buffer_count(buffer) == 2 && oc_buffer_bytes(buffer) == 24 &&
              oc_buffer_type(buffer) == OC_PACKED_FLOAT3);
    cr_assert_arr_eq(contents_of(buffer), ((float[]){ 1, 2, 3, 4, 5, 6 }), sizeof data);
    assert_ok(oc_write(buffer, data));
    cr_assert_arr_eq(contents_of(buffer), data, sizeof data);
}

Test(buffers, start_as_zeros_in_reused_memory) {
    static unsigned char dirt[4099];
    static const unsigned char zeros[sizeof dirt];
    memset(dirt, 0xff, sizeof dirt);
    for (size_t size = 4096; size <= sizeof dirt; size++) {
        oc_buffer *dirty = buffer_of(OC_UCHAR, size, dirt);
        cr_assert_arr_eq(contents_of(dirty), dirt, size);
        oc_buffer_destroy(dirty);
        cr_assert_arr_eq(contents_of(buffer_of(OC_UCHAR, size, NULL)), zeros, size);
    }
}

Test(buffers, may_be_empty) {
    oc_buffer *empty = buffer_of(OC_INT, 0, NULL);
    oc_buffer *out = buffer_of(OC_INT, 1, NULL);
    assert_ok(oc_read(empty, NULL));
    assert_ok(oc_write(empty, NULL));
    oc_launch(kernel_from("kernel void k(global int *unused, global int *out) { *out = 1; }"), oc_range1(1), empty,
              out);
    cr_assert_eq(*(const int *)contents_of(out), 1);
}

Test(buffers, bad_descs_are_refused) {
    assert_not_created(oc_buffer_create(env, NULL), OC_ERROR_INVALID, ".type");
    assert_not_created(oc_buffer_create(env, &(oc_buffer_desc){ .count = 4 }), OC_ERROR_INVALID, ".type");
    assert_not_created(oc_buffer_create(env, &(oc_buffer_desc){ .type = OC_FLOAT4, .count = SIZE_MAX / 16 + 2 }),
                       OC_ERROR_MEMORY, "one buffer");
    oc_buffer *buffer = buffer_of(OC_INT, 1, NULL);
    assert_fails(oc_read(buffer, NULL), OC_ERROR_INVALID, "NULL");
    cr_assert_eq(*(const int *)contents_of(buffer), 0);
}
