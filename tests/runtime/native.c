/* Sharing OpenCL objects with code that is not Ocius. */
#include "support/check.h"
#include "support/layer.h"

#include <clblast_c.h>

static const char add[] = "kernel void k(global uint *values, uint amount) { values[get_global_id(0)] += amount; }";

static struct {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
} theirs;

static void open_theirs(void) {
    use_layer();
    oc_device_list *list = oc_device_list_create(NULL);
    cr_assert(list && list->best);
    theirs.device = list->best->native;
    oc_device_list_destroy(list);
    theirs.context = clCreateContext(NULL, 1, &theirs.device, NULL, NULL, NULL);
    theirs.queue = clCreateCommandQueue(theirs.context, theirs.device, 0, NULL);
}

static void close_theirs(void) {
    close_env();
    if (!layer) return;
    clReleaseCommandQueue(theirs.queue);
    clReleaseContext(theirs.context);
    assert_all_released();
}

TestSuite(native, .init = open_theirs, .fini = close_theirs, .timeout = SECONDS_ALLOWED);

static cl_uint count_of(cl_mem memory) {
    cl_uint count = 0;
    clGetMemObjectInfo(memory, CL_MEM_REFERENCE_COUNT, sizeof count, &count, NULL);
    return count;
}

Test(native, adopted_objects_end_with_the_references_that_they_had) {
    unsigned values[2048] = { [1025] = 5 };
    cl_mem whole = clCreateBuffer(theirs.context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
    cl_mem half = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){ 4096, 4096 }, NULL);
    cl_uint before = count_of(half);
    open_env((oc_env_desc){ .native_queue = theirs.queue });
    cr_assert(oc_native_context(env) == theirs.context && oc_native_queue(env) == theirs.queue);

    oc_buffer *adopted = oc_buffer_adopt(env, half, &(oc_buffer_desc){ .type = OC_UINT, .offset = 4 });
    cr_assert(oc_buffer_count(adopted) == 1023 && oc_native_buffer(adopted) == half && oc_native_offset(adopted) == 4);
    oc_launch(kernel_from(add), oc_range1(1), adopted, 1);
    oc_launch(kernel_from(add), oc_range1(1), oc_buffer_slice(adopted, 255, 1), 2);
    assert_fails(oc_buffer_resize(adopted, 1), OC_ERROR_INVALID, "cannot move");
    cr_assert_eq(oc_env_memory(env).used, 0);
    close_env();

    cr_assert(layer->references(LAYER_CONTEXT) == 1 && layer->references(LAYER_QUEUE) == 1);
    cr_assert_eq(layer->references(LAYER_MEM), 2);
    clEnqueueReadBuffer(theirs.queue, half, CL_TRUE, 0, 4096, values, 0, NULL, NULL);
    cr_assert(values[0] == 0 && values[1] == 6 && values[256] == 2);
    /* The driver drops its own references to finished commands in its own time. */
    for (int waited = 0; waited < 5000 && count_of(half) != before; waited++) sleep_ms(1);
    cr_assert_eq(count_of(half), before);
    clReleaseMemObject(half);
    clReleaseMemObject(whole);
}

Test(native, images_are_adopted_too) {
    const cl_image_desc desc = { CL_MEM_OBJECT_IMAGE2D, .image_width = 2, .image_height = 1 };
    cl_mem native = clCreateImage(theirs.context, CL_MEM_COPY_HOST_PTR, &(cl_image_format){ CL_RGBA, CL_UNORM_INT8 },
                                  &desc, "abcdefgh", NULL);
    open_env((oc_env_desc){ .native_context = theirs.context });
    oc_image *image = oc_image_adopt(env, native);
    assert_not_created(oc_buffer_adopt(env, native, &(oc_buffer_desc){ .type = OC_INT }), OC_ERROR_INVALID,
                       "no buffer");
    clReleaseMemObject(native);
    char pixels[8];
    assert_ok(oc_image_read(image, NULL, pixels));
    cr_assert(memcmp(pixels, "abcdefgh", 8) == 0 && oc_image_describe(image).format == OC_RGBA8);
}

Test(native, what_cannot_be_adopted_is_named) {
    cl_mem memory = clCreateBuffer(theirs.context, 0, 64, NULL, NULL);
    open_default_env();
    assert_not_created(oc_buffer_adopt(env, memory, &(oc_buffer_desc){ .type = OC_INT }), OC_ERROR_INVALID,
                       "another OpenCL context");
    open_env((oc_env_desc){ .native_context = theirs.context });
    assert_not_created(oc_buffer_adopt(env, memory, &(oc_buffer_desc){ OC_INT, .count = 17 }), OC_ERROR_RANGE,
                       "64 bytes");
    assert_not_created(oc_buffer_adopt(env, memory, &(oc_buffer_desc){ OC_INT4, .offset = 4 }), OC_ERROR_INVALID,
                       "multiple of 16");
    clReleaseMemObject(memory);
    assert_not_created(try_env((oc_env_desc){ .native_queue = theirs.queue, .profile = true }), OC_ERROR_INVALID,
                       "CL_QUEUE_PROFILING_ENABLE");
    cl_command_queue unordered =
        clCreateCommandQueue(theirs.context, theirs.device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    assert_not_created(try_env((oc_env_desc){ .native_queue = unordered }), OC_ERROR_INVALID, "out-of-order");
    clReleaseCommandQueue(unordered);
}

Test(native, clblast_works_on_a_buffer_between_two_launches) {
    open_env((oc_env_desc){ .native_context = theirs.context });
    oc_kernel *count = kernel_from("kernel void k(global float *v) { v[get_global_id(0)] += get_global_id(0); }");
    oc_buffer *both = buffer_of(OC_FLOAT, 200, NULL);
    oc_buffer *x = oc_buffer_slice(both, 0, 100);
    oc_buffer *y = oc_buffer_slice(buffer_of(OC_FLOAT, 103, NULL), 3, 100);
    oc_launch(count, oc_range1(100), x);
    cl_command_queue queue = oc_native_queue(env);
    cl_event event = NULL;
    cr_assert_eq(CLBlastSaxpy(100, 2, oc_native_buffer(x), oc_native_offset(x) / sizeof(float), 1, oc_native_buffer(y),
                              oc_native_offset(y) / sizeof(float), 1, &queue, &event),
                 CLBlastSuccess);
    assert_ok(oc_wait(oc_future_adopt(env, event)));
    clReleaseEvent(event);
    oc_launch(count, oc_range1(100), y);
    const float *result = contents_of(y);
    for (int i = 0; i < 100; i++) cr_assert_eq(result[i], 3.0F * (float)i);
    CLBlastClearCache();
}

Test(native, two_environments_overlap_transfers_and_kernels_in_one_context) {
    open_default_env();
    oc_env *loader = oc_env_create(&(oc_env_desc){ .native_context = oc_native_context(env) });
    oc_kernel *kernel = kernel_from(add);
    oc_buffer *values = oc_buffer_slice(buffer_of(OC_UINT, 1 << 16, NULL), 1, 1000);
    oc_buffer *borrowed = oc_buffer_borrow(loader, values);
    oc_buffer *apart = buffer_of(OC_UINT, 1, NULL);
    unsigned *host = oc_pinned_alloc(loader, 1000 * sizeof *host);
    memset(host, 0, 1000 * sizeof *host);

    hold held = hold_of(loader);
    oc_after(loader, held.future);
    assert_ok(oc_wait(oc_launch(kernel, oc_range1(1), apart, 1)));
    release_hold(held, CL_COMPLETE);
    oc_future read = { 0 };
    for (int round = 0; round < 50; round++) {
        oc_after(env, oc_write_async(borrowed, 0, 1000, host));
        oc_after(loader, oc_launch(kernel, oc_range1(1000), values, 2));
        read = oc_read_async(borrowed, 0, 1000, host);
    }
    assert_ok(oc_wait(read));
    cr_assert(host[0] == 100 && host[999] == 100);
    assert_fails(oc_wait(oc_launch(kernel, oc_range1(1), borrowed, 1)), OC_ERROR_SIGNATURE, "oc_buffer_borrow");
    cr_assert_eq(oc_finish(loader), OC_ERROR_SIGNATURE);
    close_env();
    cr_assert_eq(((unsigned *)contents_of(borrowed))[5], 100);
    oc_env_destroy(loader);
}

Test(two_devices, their_context_caches_the_right_binary, .fini = close_env, .timeout = SECONDS_ALLOWED) {
    use_two_pocl_devices();
    oc_device_list *list = oc_device_list_create(NULL);
    cl_device_id devices[] = { list->devices[0].native, list->devices[1].native };
    oc_device_list_destroy(list);
    cl_context context = clCreateContext(NULL, 2, devices, NULL, NULL, NULL);
    for (size_t run = 0; run < 2; run++) {
        open_env((oc_env_desc){ .native_context = context, .device = "1", .cache_dir = "cache" });
        cr_assert_eq(result_of(&(oc_kernel_desc){ .source = "kernel void k(global int *out) { *out = 8; }" }), 8);
        cr_assert_eq(oc_env_cache_stats(env).disk_hits, run);
    }
    clReleaseContext(context);
}
