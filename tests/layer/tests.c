/* The layer itself, in raw OpenCL: other tests' verdicts are only as good as it is. */
#include "support/check.h"
#include "support/layer.h"

#include <stdatomic.h>
#include <threads.h>

static cl_device_id devices[2];
static cl_context context;
static cl_command_queue queue;

#define assert_cl(call) cr_assert_eq(call, CL_SUCCESS, "%s failed", #call)

static void open_queue(void) {
    use_two_pocl_devices();
    cl_platform_id platform = NULL;
    assert_cl(clGetPlatformIDs(1, &platform, NULL));
    assert_cl(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, LENGTH(devices), devices, NULL));
    context = clCreateContext(NULL, 1, devices, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, devices[0], 0, NULL);
    cr_assert(queue);
    layer->reset_calls();
}

static void close_queue(void) {
    if (queue) clReleaseCommandQueue(queue);
    if (context) clReleaseContext(context);
    queue = NULL;
    context = NULL;
}

TestSuite(layer, .init = open_queue, .fini = close_queue, .timeout = SECONDS_ALLOWED);

static cl_mem new_buffer(cl_int *code) {
    return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof(int), &(int){ 0 }, code);
}

static cl_kernel new_kernel(void) {
    const char *source = "kernel void k(global int *out) {}";
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    assert_cl(clBuildProgram(program, 0, NULL, "-cl-kernel-arg-info", NULL, NULL));
    cl_kernel kernel = NULL;
    assert_cl(clCreateKernelsInProgram(program, 1, &kernel, NULL));
    assert_cl(clReleaseProgram(program));
    return kernel;
}

Test(layer, sees_each_reference_until_it_is_released) {
    cl_mem buffer = new_buffer(NULL);
    cl_sampler sampler = clCreateSampler(context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST, NULL);
    cl_kernel kernel = new_kernel();
    cl_event events[2];
    void *mapping = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, sizeof(int), 0, NULL, &events[0], NULL);
    assert_cl(clEnqueueUnmapMemObject(queue, buffer, mapping, 1, events, &events[1]));
    assert_cl(clFinish(queue));
    assert_cl(clRetainMemObject(buffer));
    const long held[LAYER_KINDS] = { [LAYER_CONTEXT] = 1, [LAYER_QUEUE] = 1,  [LAYER_MEM] = 2,
                                     [LAYER_SAMPLER] = 1, [LAYER_KERNEL] = 1, [LAYER_EVENT] = 2 };
    for (layer_kind kind = 0; kind < LAYER_KINDS; kind++)
        cr_assert_eq(layer->references(kind), held[kind], "%s", layer_kind_name(kind));

    clReleaseEvent(events[0]);
    clReleaseEvent(events[1]);
    clReleaseKernel(kernel);
    clReleaseSampler(sampler);
    clReleaseMemObject(buffer);
    close_queue();
    cr_assert_eq(layer->references(LAYER_MEM), 1);
    clReleaseMemObject(buffer);
    assert_all_released();
}

Test(layer, flags_handles_that_only_the_driver_still_holds) {
    cl_kernel kernel = new_kernel();
    cl_mem whole = new_buffer(NULL);
    cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){ 0, 1 }, NULL);
    assert_cl(clReleaseMemObject(whole));
    cr_assert_eq(layer->misuses(), 0);
    assert_cl(clGetMemObjectInfo(whole, CL_MEM_SIZE, sizeof(size_t), &(size_t){ 0 }, NULL));
    assert_cl(clEnqueueMigrateMemObjects(queue, 1, &whole, 0, 0, NULL, NULL));
    assert_cl(clSetKernelArg(kernel, 0, sizeof whole, &whole));
    cr_assert_eq(clReleaseMemObject(whole), CL_INVALID_MEM_OBJECT);
    cr_assert_eq(layer->misuses(), 4);
    cr_assert_eq(layer->references(LAYER_MEM), 1);
    clFinish(queue);
    clReleaseKernel(kernel);
    clReleaseMemObject(part);
}

Test(layer, fails_exactly_the_nth_call) {
    const char *const names[] = { "clFlush", "clCreateBuffer", "clFinish" };
    for (long nth = 1; nth <= 3; nth++) {
        cl_int codes[LENGTH(names)];
        layer->fail((layer_failure){ .nth = nth });
        codes[0] = clFlush(queue);
        cl_mem buffer = new_buffer(&codes[1]);
        if (buffer) assert_cl(clReleaseMemObject(buffer));
        codes[2] = clFinish(queue);
        for (long i = 0; i < 3; i++) cr_assert_eq(codes[i], i + 1 == nth ? CL_OUT_OF_HOST_MEMORY : CL_SUCCESS);
        cr_assert_eq(buffer == NULL, nth == 2);
        cr_assert_str_eq(layer->failed_call(), names[nth - 1]);
        layer->stop_failing();
        cr_assert_null(layer->failed_call());
    }
    cr_assert(layer->calls(NULL) == 9 && layer->calls("clFlush") == 3 && layer->calls("clReleaseMemObject") == 2);
}

Test(layer, calls_failed_by_name_never_reach_the_driver) {
    cl_mem buffer = new_buffer(NULL);
    layer->fail((layer_failure){ "clEnqueueWriteBuffer", .nth = 2, .from_then_on = true, .code = CL_OUT_OF_RESOURCES });
    assert_cl(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, sizeof(int), &(int){ 1 }, 0, NULL, NULL));
    for (int value = 2; value < 4; value++) {
        cl_event event = NULL;
        cl_int code = clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, sizeof value, &value, 0, NULL, &event);
        cr_assert(code == CL_OUT_OF_RESOURCES && !event);
        int stored = 0;
        assert_cl(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof stored, &stored, 0, NULL, NULL));
        cr_assert_eq(stored, 1);
    }
    layer->fail((layer_failure){ .from_then_on = true });
    assert_cl(clReleaseMemObject(buffer));
    close_queue();
    assert_all_released();
}

Test(layer, misreports_one_device) {
    char version[64] = "";
    size_t needed = 0;
    misreport_text(1, CL_DEVICE_VERSION, "OpenCL 1.1");
    assert_cl(clGetDeviceInfo(devices[1], CL_DEVICE_VERSION, sizeof version, version, &needed));
    cr_assert(strcmp(version, "OpenCL 1.1") == 0 && needed == sizeof "OpenCL 1.1");
    cr_assert_eq(clGetDeviceInfo(devices[1], CL_DEVICE_VERSION, needed - 1, version, NULL), CL_INVALID_VALUE);
    layer->fail_query(1, LAYER_EVERY_QUERY, CL_INVALID_DEVICE);
    cr_assert_eq(clGetDeviceInfo(devices[1], CL_DEVICE_NAME, 0, NULL, &needed), CL_INVALID_DEVICE);
    assert_cl(clGetDeviceInfo(devices[0], CL_DEVICE_VERSION, 0, NULL, &needed));
    cr_assert_gt(needed, sizeof "OpenCL 1.1");
}

Test(layer, kernels_keep_to_a_lowered_group_limit) {
    misreport(0, CL_DEVICE_MAX_WORK_GROUP_SIZE, size_t, 8);
    cl_kernel kernel = new_kernel();
    size_t limit = 0;
    assert_cl(clGetKernelWorkGroupInfo(kernel, NULL, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, NULL));
    cr_assert_eq(limit, 8);
    assert_cl(clSetKernelArg(kernel, 0, sizeof(cl_mem), NULL));
    const size_t range[] = { 4, 4 };
    cr_assert_eq(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, range, range, 0, NULL, NULL),
                 CL_INVALID_WORK_GROUP_SIZE);
    assert_cl(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, range, (size_t[]){ 4, 2 }, 0, NULL, NULL));
    assert_cl(clFinish(queue));
    clReleaseKernel(kernel);
}

static void CL_CALLBACK store_status(cl_event event, cl_int status, void *stored) {
    cl_int asked = CL_QUEUED;
    clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof asked, &asked, NULL);
    *(_Atomic cl_int *)stored = asked == status ? status : CL_INVALID_VALUE;
}

Test(layer, a_fault_shows_in_waits_and_in_the_callback_of_a_released_event) {
    static _Atomic cl_int status = CL_QUEUED;
    cl_event gate = clCreateUserEvent(context, NULL);
    cl_event marker = NULL;
    assert_cl(clEnqueueMarkerWithWaitList(queue, 1, &gate, &marker));
    assert_cl(clSetEventCallback(marker, CL_COMPLETE, store_status, (void *)&status));
    clReleaseEvent(marker);
    assert_cl(clEnqueueMarkerWithWaitList(queue, 0, NULL, &marker));
    layer->fault_commands(CL_OUT_OF_RESOURCES);
    assert_cl(clSetUserEventStatus(gate, CL_COMPLETE));
    cr_assert_eq(clWaitForEvents(1, &marker), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    while (status == CL_QUEUED) thrd_yield();
    cr_assert_eq(status, CL_OUT_OF_RESOURCES);
    clReleaseEvent(marker);
    clReleaseEvent(gate);
    close_queue();
    assert_all_released();
}

static atomic_int refusals;

static void *churn_buffers(void *index) {
    (void)index;
    for (int i = 0; i < 500; i++) {
        cl_mem buffer = new_buffer(NULL);
        refusals += !buffer;
        if (buffer) clReleaseMemObject(buffer);
    }
    return NULL;
}

Test(layer, counts_exactly_across_threads) {
    layer->fail((layer_failure){ .nth = 1000 });
    run_threads(8, churn_buffers);
    cr_assert(layer->calls(NULL) == 4000 && refusals == 1);
    close_queue();
    assert_all_released();
}
