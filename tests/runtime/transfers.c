/* Ranged reads and writes, fills, copies, mappings and resizing. */
#include "support/check.h"

TestSuite(transfers, .init = open_default_env, .fini = close_env, .timeout = SECONDS_ALLOWED);

Test(transfers, ranges_touch_only_their_elements) {
    oc_buffer *buffer = counting_buffer(8, 0);
    assert_ok(oc_write_range(buffer, 2, 3, (unsigned[]){ 20, 30, 40 }));
    unsigned part[4] = { 9, 9, 9, 9 };
    assert_ok(oc_read_range(oc_buffer_slice(buffer, 1, 6), 2, 3, part));
    cr_assert_arr_eq(part, ((unsigned[]){ 30, 40, 5, 9 }), sizeof part);
    assert_ok(oc_read_range(buffer, 8, 0, NULL));
    assert_fails(oc_read_range(buffer, 6, 3, part), OC_ERROR_RANGE,
                 "3 elements from element 6 do not fit in a buffer of 8");
    assert_fails(oc_write_range(buffer, 2, SIZE_MAX - 1, part), OC_ERROR_RANGE, "do not fit");
    assert_fails(oc_write_range(buffer, 0, 1, NULL), OC_ERROR_INVALID, "NULL");
}

Test(transfers, asynchronous_ones_wait_their_turn_without_blocking) {
    oc_buffer *buffer = counting_buffer(1000, 0);
    unsigned *pinned = oc_pinned_alloc(env, 1000 * sizeof *pinned);
    unsigned ordinary[1000] = { 0 };
    pinned[0] = 77;
    hold held = hold_of(env);
    oc_after(env, held.future);
    oc_write_async(buffer, 500, 1, pinned);
    oc_read_async(buffer, 0, 1000, pinned);
    oc_future read = oc_read_async(buffer, 0, 1000, ordinary);
    cr_assert_not(oc_ready(read));
    release_hold(held, 0);
    assert_ok(oc_wait(read));
    cr_assert(pinned[499] == 499 && pinned[500] == 77 && pinned[999] == 999);
    cr_assert_arr_eq(pinned, ordinary, sizeof ordinary);

    oc_read_async(buffer, 1, 1000, ordinary);
    assert_fails(oc_finish(env), OC_ERROR_RANGE, "oc_read_async");
}

static void check_fill(const oc_buffer_desc *desc, size_t size, const unsigned char *element) {
    oc_buffer *buffer = oc_buffer_create(env, desc);
    const unsigned char ones[256] = { [0] = 1 };
    size_t first = 3;
    size_t count = desc->count - 5;
    oc_fill(buffer, 0, desc->count, ones);
    oc_fill(buffer, first, count, element);
    const unsigned char *bytes = contents_of(buffer);
    for (size_t i = 0; i < desc->count; i++) {
        const unsigned char *expected = i >= first && i < first + count ? element : ones;
        if (memcmp(bytes + i * size, expected ? expected : (unsigned char[256]){ 0 }, size) != 0)
            cr_assert_fail("element %zu of %zu, of %zu bytes, is wrong", i, desc->count, size);
    }
    oc_buffer_destroy(buffer);
}

Test(transfers, fills_take_elements_of_any_size) {
    unsigned char element[256];
    for (size_t i = 0; i < sizeof element; i++) element[i] = (unsigned char)(i + 2);
    const oc_field field = { "bytes", OC_UCHAR, 0, 200 };
    const oc_layout large = { 200, &field, 1, NULL };
    const oc_type types[] = { OC_UCHAR,  OC_PACKED_UCHAR3, OC_SHORT,    OC_PACKED_FLOAT3,
                              OC_FLOAT4, OC_ULONG16,       OC_TYPE_NONE };
    const size_t counts[] = { 5, 6, 300007 };
    for (size_t i = 0; i < LENGTH(types) * LENGTH(counts); i++) {
        oc_type type = types[i / LENGTH(counts)];
        size_t size = type ? oc_type_size(type) : large.size;
        const oc_buffer_desc desc = { type, type ? NULL : &large, .count = counts[i % LENGTH(counts)] };
        check_fill(&desc, size, element);
        check_fill(&desc, size, NULL);
    }
}

Test(transfers, offsets_past_32_bits) {
    const size_t count = ((size_t)9 << 29) + 5;
    const oc_device_info *device = oc_env_device(env);
    if (device->shares_host_memory || device->max_buffer < count) cr_skip_test("it needs a GPU with 18 GB of memory");
    oc_buffer *buffer = buffer_of(OC_UCHAR, count, NULL);
    oc_kernel *next = kernel_from("kernel void k(global uchar *bytes) { bytes[get_global_id(0)]++; }");
    oc_fill(buffer, 3, count - 3, "a");
    const size_t places[] = { ((size_t)1 << 31) - 2, ((size_t)1 << 32) - 2, count - 6 };
    for (size_t i = 0; i < LENGTH(places); i++) {
        char seen[7] = "";
        oc_fill(buffer, places[i] + 1, 3, "m");
        oc_launch(next, oc_range1(1), oc_buffer_slice(buffer, places[i] + 3, 1));
        oc_copy(buffer, places[i] + 4, buffer, places[i] + 3, 1);
        assert_ok(oc_read_range(buffer, places[i], 6, seen));
        cr_assert_str_eq(seen, "ammnna");
    }
}

Test(transfers, copies_may_overlap_either_way) {
    oc_buffer *buffer = counting_buffer(8, 0);
    oc_copy(buffer, 2, buffer, 0, 5);
    cr_assert_arr_eq(contents_of(buffer), ((unsigned[]){ 0, 1, 0, 1, 2, 3, 4, 7 }), 32);
    oc_copy(buffer, 0, oc_buffer_slice(buffer, 3, 5), 0, 5);
    oc_copy(buffer, 7, counting_buffer(3, 50), 2, 1);
    oc_copy(buffer, 1, buffer, 1, 4);
    cr_assert_arr_eq(contents_of(buffer), ((unsigned[]){ 1, 2, 3, 4, 7, 3, 4, 52 }), 32);
    assert_fails(oc_wait(oc_copy(buffer, 0, buffer_of(OC_FLOAT, 8, NULL), 0, 8)), OC_ERROR_INVALID, "source has float");
    assert_fails(oc_wait(oc_copy(buffer, 1, buffer, 0, 8)), OC_ERROR_RANGE, "do not fit");
}

Test(transfers, a_mapping_excludes_commands_until_it_ends) {
    oc_buffer *buffer = counting_buffer(100, 0);
    oc_kernel *twice = kernel_from("kernel void k(global uint *values) { values[get_global_id(0)] *= 2; }");
    oc_launch(twice, oc_range1(100), buffer);
    unsigned *mapped = oc_map(buffer, 10, 2, OC_MAP_READ_WRITE);
    cr_assert(mapped && mapped[0] == 20 && mapped[1] == 22);
    mapped[1] = 500;
    assert_fails(oc_wait(oc_launch(twice, oc_range1(1), oc_buffer_slice(buffer, 50, 1))), OC_ERROR_INVALID, "oc_unmap");
    assert_not_created(oc_map(buffer, 0, 1, OC_MAP_READ), OC_ERROR_INVALID, "mapped");
    oc_unmap(buffer);
    *(unsigned *)oc_map(buffer, 12, 1, OC_MAP_OVERWRITE) = 600;
    oc_unmap(buffer);
    oc_launch(twice, oc_range1(100), buffer);
    cr_assert_arr_eq(oc_map(buffer, 10, 4, OC_MAP_READ), ((unsigned[]){ 40, 1000, 1200, 52 }), 16);
    oc_unmap(buffer);
    assert_fails(oc_wait(oc_unmap(buffer)), OC_ERROR_INVALID, "not mapped");

    oc_launch(twice, oc_range1(1));
    assert_not_created(oc_map(buffer, 0, 1, OC_MAP_READ), OC_ERROR_SIGNATURE, "takes 1 argument (");
    cr_assert(oc_map(buffer, 0, 1, OC_MAP_READ), "it is still mapped when the environment goes");
}

Test(transfers, resizing_keeps_the_elements_and_the_slices) {
    oc_kernel *twice = kernel_from("kernel void k(global uint *values) { values[get_global_id(0)] *= 2; }");
    oc_buffer *buffer = counting_buffer(4, 1);
    oc_buffer *slice = oc_buffer_slice(buffer, 0, 2);
    oc_launch(twice, oc_range1(2), slice);
    oc_launch(twice, oc_range1(4), buffer);
    assert_ok(oc_buffer_resize(buffer, 6));
    oc_launch(twice, oc_range1(2), slice);
    oc_launch(twice, oc_range1(6), buffer);
    cr_assert_arr_eq(contents_of(buffer), ((unsigned[]){ 16, 32, 12, 16, 0, 0 }), 24);

    assert_fails(oc_buffer_resize(buffer, 1), OC_ERROR_RANGE, "a slice reaches to element 2");
    assert_fails(oc_buffer_resize(slice, 1), OC_ERROR_INVALID, "a slice cannot");
    assert_fails(oc_buffer_resize(buffer, SIZE_MAX), OC_ERROR_MEMORY, "past");
    oc_buffer_destroy(slice);
    assert_ok(oc_buffer_resize(buffer, 1));
    cr_assert(oc_buffer_count(buffer) == 1 && *(unsigned *)contents_of(buffer) == 16);
    assert_ok(oc_buffer_resize(buffer, 0));
    assert_ok(oc_buffer_resize(buffer, 2));
    cr_assert_arr_eq(contents_of(buffer), ((unsigned[]){ 0, 0 }), 8);
    cr_assert_eq(oc_env_memory(env).used, 8);
}
