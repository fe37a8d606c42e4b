/* Holds kernels to a lowered work-group limit, and follows the handles that their functions' types do not show. */
#include "layer/parts.h"

#include <string.h>

static cl_int CL_API_CALL create_kernels(cl_program program, cl_uint room, cl_kernel *kernels, cl_uint *count_out) {
    cl_uint count = 0;
    cl_int code = layer_driver.clCreateKernelsInProgram(program, room, kernels, &count);
    if (code != CL_SUCCESS) return code;
    for (cl_uint i = 0; kernels && i < count; i++) layer_hold(LAYER_KERNEL, kernels[i]);
    if (count_out) *count_out = count;
    return CL_SUCCESS;
}

/* False too where the driver has no argument information. */
static bool takes_memory(cl_kernel kernel, cl_uint index) {
    cl_kernel_arg_address_qualifier space = CL_KERNEL_ARG_ADDRESS_PRIVATE;
    layer_driver.clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, NULL);
    return space == CL_KERNEL_ARG_ADDRESS_GLOBAL || space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
}

static cl_int CL_API_CALL set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    cl_mem memory = NULL;
    if (value && size == sizeof memory && takes_memory(kernel, index)) memcpy(&memory, value, size);
    if (memory) layer_check(CALL_clSetKernelArg, LAYER_MEM, memory);
    return layer_driver.clSetKernelArg(kernel, index, size, value);
}

static cl_device_id only_device_of(cl_kernel kernel) {
    cl_program program = NULL;
    cl_device_id device = NULL;
    layer_driver.clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof program, &program, NULL);
    layer_driver.clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof device, &device, NULL);
    return device;
}

static cl_int CL_API_CALL get_group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info query,
                                         size_t size, void *value, size_t *needed) {
    cl_int code = layer_driver.clGetKernelWorkGroupInfo(kernel, device, query, size, value, needed);
    if (code != CL_SUCCESS || query != CL_KERNEL_WORK_GROUP_SIZE || !value) return code;
    size_t limit = layer_group_limit(device ? device : only_device_of(kernel));
    size_t *items = value;
    if (*items > limit) *items = limit;
    return CL_SUCCESS;
}

static bool exceeds_limit(cl_command_queue queue, cl_uint dimensions, const size_t *group) {
    cl_device_id device = NULL;
    layer_driver.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL);
    size_t items = 1;
    for (cl_uint i = 0; i < dimensions; i++) items *= group[i];
    return items > layer_group_limit(device);
}

static cl_int CL_API_CALL launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                                 const size_t *range, const size_t *group, cl_uint wait_count, const cl_event *waits,
                                 cl_event *event) {
    if (group && exceeds_limit(queue, dimensions, group)) return CL_INVALID_WORK_GROUP_SIZE;
    return layer_driver.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, range, group, wait_count, waits,
                                               event);
}

void layer_alter_kernels(void) {
    layer_below.clCreateKernelsInProgram = create_kernels;
    layer_below.clSetKernelArg = set_argument;
    layer_below.clGetKernelWorkGroupInfo = get_group_info;
    layer_below.clEnqueueNDRangeKernel = launch;
}
