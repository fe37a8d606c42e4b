/* Large transfers of ordinary memory, which threads move for a device with memory of its own. */
#include "support/check.h"
#include "support/layer.h"

#define LARGE (((size_t)9 << 20) + 12345)

/* A CPU device has to pose as one. */
static void open_discrete_env(void) {
    use_layer();
    oc_device_list *list = oc_device_list_create(NULL);
    cr_assert(list && list->best);
    int index = (int)list->best->index;
    oc_device_list_destroy(list);
    misreport(index, CL_DEVICE_TYPE, cl_device_type, CL_DEVICE_TYPE_GPU);
    misreport(index, CL_DEVICE_HOST_UNIFIED_MEMORY, cl_bool, CL_FALSE);
    open_default_env();
}

static void close_and_check(void) {
    close_env();
    if (layer) assert_all_released();
}

TestSuite(staging, .init = open_discrete_env, .fini = close_and_check, .timeout = SECONDS_ALLOWED);

static unsigned char *pattern(unsigned seed) {
    unsigned char *bytes = malloc(LARGE);
    for (size_t i = 0; i < LARGE; i++) bytes[i] = (unsigned char)((i + seed) * 2654435761U >> 13);
    return bytes;
}

Test(staging, odd_sizes_and_addresses_arrive_whole) {
    unsigned char *written = pattern(1);
    oc_buffer *buffer = buffer_of(OC_UCHAR, LARGE, written);
    cr_assert_gt(layer->calls("clEnqueueWriteBuffer"), 4, "it did not go in chunks");
    cr_assert_arr_eq(contents_of(buffer), written, LARGE);

    unsigned char *other = pattern(2);
    assert_ok(oc_write_range(buffer, 7, LARGE - 20, other + 3));
    memcpy(written + 7, other + 3, LARGE - 20);
    other[0] = other[LARGE - 9] = 0xee;
    assert_ok(oc_read_range(buffer, 5, LARGE - 10, other + 1));
    cr_assert_arr_eq(other + 1, written + 5, LARGE - 10);
    cr_assert(other[0] == 0xee && other[LARGE - 9] == 0xee);
    free(written);
    free(other);
}

Test(staging, they_keep_their_place_in_the_queue) {
    unsigned char *first = pattern(3);
    unsigned char *relay = calloc(LARGE, 1);
    oc_buffer *a = buffer_of(OC_UCHAR, LARGE, NULL);
    oc_buffer *b = buffer_of(OC_UCHAR, LARGE, NULL);
    oc_kernel *invert = kernel_from("kernel void k(global uchar *bytes) { bytes[get_global_id(0) * 4096] ^= 0xff; }");
    hold held = hold_of(env);
    oc_after(env, held.future);
    oc_write_async(a, 0, LARGE, first);
    oc_launch(invert, oc_range1(2048), a);
    oc_read_async(a, 0, LARGE, relay);
    oc_buffer_destroy(a);
    oc_future last = oc_write_async(b, 0, LARGE, relay);
    cr_assert_eq(oc_wait_for(last, 0.05), OC_ERROR_TIMEOUT);
    release_hold(held, 0);
    assert_ok(oc_wait(last));
    for (size_t i = 0; i < 2048; i++) first[i * 4096] ^= 0xff;
    cr_assert_arr_eq(contents_of(b), first, LARGE);
    free(first);
    free(relay);
}

Test(staging, pinned_memory_goes_straight) {
    oc_buffer *buffer = buffer_of(OC_UCHAR, LARGE - 1, NULL);
    assert_ok(oc_read(buffer, (char *)oc_pinned_alloc(env, LARGE) + 1));
    cr_assert_eq(layer->calls("clEnqueueReadBuffer"), 1);
}

Test(staging, a_failed_chunk_fails_the_transfer) {
    unsigned char *bytes = pattern(4);
    oc_buffer *buffer = buffer_of(OC_UCHAR, LARGE, bytes);
    layer->fail((layer_failure){ .call = "clEnqueueReadBuffer", .nth = 3 });
    assert_fails(oc_read(buffer, bytes), OC_ERROR_MEMORY, "oc_read");
    layer->fail((layer_failure){ .call = "clEnqueueWriteBuffer", .nth = 3 });
    assert_fails(oc_wait(oc_write_async(buffer, 0, LARGE, bytes)), OC_ERROR_MEMORY, "oc_write_async");
    assert_ok(oc_write(buffer, bytes));
    cr_assert_arr_eq(contents_of(buffer), bytes, LARGE);
    free(bytes);
}

static oc_buffer *contested;

/* Each write is of one value, so a read that saw two would have been torn. */
static void *write_and_read(void *index) {
    unsigned char *bytes = malloc(LARGE);
    for (int round = 0; round < 5; round++) {
        memset(bytes, (int)*(unsigned *)index + 1, LARGE);
        assert_ok(oc_write(contested, bytes));
        assert_ok(oc_read(contested, bytes));
        cr_assert(bytes[0] && memcmp(bytes, bytes + 1, LARGE - 1) == 0);
    }
    free(bytes);
    return NULL;
}

Test(staging, transfers_of_several_threads_do_not_mix) {
    contested = buffer_of(OC_UCHAR, LARGE, NULL);
    run_threads(3, write_and_read);
}
