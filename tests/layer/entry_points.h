/* The functions that the layer wraps: OpenCL 1.2 with GL sharing, and the later ways to make the same objects. */
#ifndef OCIUS_TESTS_LAYER_ENTRY_POINTS_H
#define OCIUS_TESTS_LAYER_ENTRY_POINTS_H

#include <CL/cl.h>

typedef void(CL_CALLBACK *layer_context_callback)(const char *, const void *, size_t, void *);
typedef void(CL_CALLBACK *layer_mem_callback)(cl_mem, void *);
typedef void(CL_CALLBACK *layer_program_callback)(cl_program, void *);
typedef void(CL_CALLBACK *layer_event_callback)(cl_event, cl_int, void *);
typedef void(CL_CALLBACK *layer_native_kernel)(void *);

/* Runs of parameters that many functions share. */
#define LAYER_REPLY size_t, void *, size_t *
#define LAYER_DEVICES cl_uint, const cl_device_id *
#define LAYER_EVENTS cl_uint, const cl_event *, cl_event *
#define LAYER_REGION const size_t *, const size_t *
#define LAYER_RECTANGLES const size_t *, LAYER_REGION, size_t, size_t, size_t, size_t

/*
 * STATUS(name, parameters...)          returns a code
 * CREATE(name, result, parameters...)  returns a handle or a mapping, and its code through one more parameter
 * RETAIN(name, handle)
 * RELEASE(name, handle, code)          with the code for an invalid handle
 * LOOKUP(name, parameters...)          returns an address, and no code
 */
/* clang-format off */
#define LAYER_ENTRY_POINTS(STATUS, CREATE, RETAIN, RELEASE, LOOKUP)                                                    \
    STATUS(clGetPlatformIDs, cl_uint, cl_platform_id *, cl_uint *)                                                     \
    STATUS(clGetPlatformInfo, cl_platform_id, cl_platform_info, LAYER_REPLY)                                           \
    LOOKUP(clGetExtensionFunctionAddressForPlatform, cl_platform_id, const char *)                                     \
    STATUS(clUnloadPlatformCompiler, cl_platform_id)                                                                   \
    STATUS(clGetDeviceIDs, cl_platform_id, cl_device_type, cl_uint, cl_device_id *, cl_uint *)                         \
    STATUS(clGetDeviceInfo, cl_device_id, cl_device_info, LAYER_REPLY)                                                 \
    STATUS(clCreateSubDevices, cl_device_id, const cl_device_partition_property *, cl_uint, cl_device_id *, cl_uint *) \
    STATUS(clRetainDevice, cl_device_id)                                                                               \
    RELEASE(clReleaseDevice, cl_device_id, CL_INVALID_DEVICE)                                                          \
    CREATE(clCreateContext, cl_context, const cl_context_properties *, LAYER_DEVICES, layer_context_callback, void *)  \
    CREATE(clCreateContextFromType, cl_context, const cl_context_properties *, cl_device_type,                         \
           layer_context_callback, void *)                                                                             \
    RETAIN(clRetainContext, cl_context)                                                                                \
    RELEASE(clReleaseContext, cl_context, CL_INVALID_CONTEXT)                                                          \
    STATUS(clGetContextInfo, cl_context, cl_context_info, LAYER_REPLY)                                                 \
    CREATE(clCreateCommandQueue, cl_command_queue, cl_context, cl_device_id, cl_command_queue_properties)              \
    CREATE(clCreateCommandQueueWithProperties, cl_command_queue, cl_context, cl_device_id,                             \
           const cl_queue_properties *)                                                                                \
    RETAIN(clRetainCommandQueue, cl_command_queue)                                                                     \
    RELEASE(clReleaseCommandQueue, cl_command_queue, CL_INVALID_COMMAND_QUEUE)                                         \
    STATUS(clGetCommandQueueInfo, cl_command_queue, cl_command_queue_info, LAYER_REPLY)                                \
    STATUS(clFlush, cl_command_queue)                                                                                  \
    STATUS(clFinish, cl_command_queue)                                                                                 \
    CREATE(clCreateBuffer, cl_mem, cl_context, cl_mem_flags, size_t, void *)                                           \
    CREATE(clCreateBufferWithProperties, cl_mem, cl_context, const cl_mem_properties *, cl_mem_flags, size_t, void *)  \
    CREATE(clCreateSubBuffer, cl_mem, cl_mem, cl_mem_flags, cl_buffer_create_type, const void *)                       \
    CREATE(clCreateImage, cl_mem, cl_context, cl_mem_flags, const cl_image_format *, const cl_image_desc *, void *)    \
    CREATE(clCreateImageWithProperties, cl_mem, cl_context, const cl_mem_properties *, cl_mem_flags,                   \
           const cl_image_format *, const cl_image_desc *, void *)                                                     \
    CREATE(clCreateFromGLBuffer, cl_mem, cl_context, cl_mem_flags, cl_GLuint)                                          \
    CREATE(clCreateFromGLTexture, cl_mem, cl_context, cl_mem_flags, cl_GLenum, cl_GLint, cl_GLuint)                    \
    CREATE(clCreateFromGLRenderbuffer, cl_mem, cl_context, cl_mem_flags, cl_GLuint)                                    \
    RETAIN(clRetainMemObject, cl_mem)                                                                                  \
    RELEASE(clReleaseMemObject, cl_mem, CL_INVALID_MEM_OBJECT)                                                         \
    STATUS(clGetMemObjectInfo, cl_mem, cl_mem_info, LAYER_REPLY)                                                       \
    STATUS(clGetImageInfo, cl_mem, cl_image_info, LAYER_REPLY)                                                         \
    STATUS(clGetGLObjectInfo, cl_mem, cl_gl_object_type *, cl_GLuint *)                                                \
    STATUS(clGetGLTextureInfo, cl_mem, cl_gl_texture_info, LAYER_REPLY)                                                \
    STATUS(clGetSupportedImageFormats, cl_context, cl_mem_flags, cl_mem_object_type, cl_uint, cl_image_format *,       \
           cl_uint *)                                                                                                  \
    STATUS(clSetMemObjectDestructorCallback, cl_mem, layer_mem_callback, void *)                                       \
    CREATE(clCreateSampler, cl_sampler, cl_context, cl_bool, cl_addressing_mode, cl_filter_mode)                       \
    CREATE(clCreateSamplerWithProperties, cl_sampler, cl_context, const cl_sampler_properties *)                       \
    RETAIN(clRetainSampler, cl_sampler)                                                                                \
    RELEASE(clReleaseSampler, cl_sampler, CL_INVALID_SAMPLER)                                                          \
    STATUS(clGetSamplerInfo, cl_sampler, cl_sampler_info, LAYER_REPLY)                                                 \
    CREATE(clCreateProgramWithSource, cl_program, cl_context, cl_uint, const char **, const size_t *)                  \
    CREATE(clCreateProgramWithBinary, cl_program, cl_context, LAYER_DEVICES, const size_t *, const unsigned char **,   \
           cl_int *)                                                                                                   \
    CREATE(clCreateProgramWithBuiltInKernels, cl_program, cl_context, LAYER_DEVICES, const char *)                     \
    CREATE(clCreateProgramWithIL, cl_program, cl_context, const void *, size_t)                                        \
    CREATE(clLinkProgram, cl_program, cl_context, LAYER_DEVICES, const char *, cl_uint, const cl_program *,            \
           layer_program_callback, void *)                                                                             \
    RETAIN(clRetainProgram, cl_program)                                                                                \
    RELEASE(clReleaseProgram, cl_program, CL_INVALID_PROGRAM)                                                          \
    STATUS(clBuildProgram, cl_program, LAYER_DEVICES, const char *, layer_program_callback, void *)                    \
    STATUS(clCompileProgram, cl_program, LAYER_DEVICES, const char *, cl_uint, const cl_program *, const char **,      \
           layer_program_callback, void *)                                                                             \
    STATUS(clGetProgramInfo, cl_program, cl_program_info, LAYER_REPLY)                                                 \
    STATUS(clGetProgramBuildInfo, cl_program, cl_device_id, cl_program_build_info, LAYER_REPLY)                        \
    CREATE(clCreateKernel, cl_kernel, cl_program, const char *)                                                        \
    CREATE(clCloneKernel, cl_kernel, cl_kernel)                                                                        \
    STATUS(clCreateKernelsInProgram, cl_program, cl_uint, cl_kernel *, cl_uint *)                                      \
    RETAIN(clRetainKernel, cl_kernel)                                                                                  \
    RELEASE(clReleaseKernel, cl_kernel, CL_INVALID_KERNEL)                                                             \
    STATUS(clSetKernelArg, cl_kernel, cl_uint, size_t, const void *)                                                   \
    STATUS(clGetKernelInfo, cl_kernel, cl_kernel_info, LAYER_REPLY)                                                    \
    STATUS(clGetKernelArgInfo, cl_kernel, cl_uint, cl_kernel_arg_info, LAYER_REPLY)                                    \
    STATUS(clGetKernelWorkGroupInfo, cl_kernel, cl_device_id, cl_kernel_work_group_info, LAYER_REPLY)                  \
    CREATE(clCreateUserEvent, cl_event, cl_context)                                                                    \
    CREATE(clCreateEventFromGLsyncKHR, cl_event, cl_context, cl_GLsync)                                                \
    RETAIN(clRetainEvent, cl_event)                                                                                    \
    RELEASE(clReleaseEvent, cl_event, CL_INVALID_EVENT)                                                                \
    STATUS(clSetUserEventStatus, cl_event, cl_int)                                                                     \
    STATUS(clSetEventCallback, cl_event, cl_int, layer_event_callback, void *)                                         \
    STATUS(clGetEventInfo, cl_event, cl_event_info, LAYER_REPLY)                                                       \
    STATUS(clGetEventProfilingInfo, cl_event, cl_profiling_info, LAYER_REPLY)                                          \
    STATUS(clWaitForEvents, cl_uint, const cl_event *)                                                                 \
    STATUS(clEnqueueReadBuffer, cl_command_queue, cl_mem, cl_bool, size_t, size_t, void *, LAYER_EVENTS)               \
    STATUS(clEnqueueWriteBuffer, cl_command_queue, cl_mem, cl_bool, size_t, size_t, const void *, LAYER_EVENTS)        \
    STATUS(clEnqueueFillBuffer, cl_command_queue, cl_mem, const void *, size_t, size_t, size_t, LAYER_EVENTS)          \
    STATUS(clEnqueueCopyBuffer, cl_command_queue, cl_mem, cl_mem, size_t, size_t, size_t, LAYER_EVENTS)                \
    STATUS(clEnqueueReadBufferRect, cl_command_queue, cl_mem, cl_bool, LAYER_RECTANGLES, void *, LAYER_EVENTS)         \
    STATUS(clEnqueueWriteBufferRect, cl_command_queue, cl_mem, cl_bool, LAYER_RECTANGLES, const void *, LAYER_EVENTS)  \
    STATUS(clEnqueueCopyBufferRect, cl_command_queue, cl_mem, cl_mem, LAYER_RECTANGLES, LAYER_EVENTS)                  \
    STATUS(clEnqueueReadImage, cl_command_queue, cl_mem, cl_bool, LAYER_REGION, size_t, size_t, void *, LAYER_EVENTS)  \
    STATUS(clEnqueueWriteImage, cl_command_queue, cl_mem, cl_bool, LAYER_REGION, size_t, size_t, const void *,         \
           LAYER_EVENTS)                                                                                               \
    STATUS(clEnqueueFillImage, cl_command_queue, cl_mem, const void *, LAYER_REGION, LAYER_EVENTS)                     \
    STATUS(clEnqueueCopyImage, cl_command_queue, cl_mem, cl_mem, const size_t *, LAYER_REGION, LAYER_EVENTS)           \
    STATUS(clEnqueueCopyImageToBuffer, cl_command_queue, cl_mem, cl_mem, LAYER_REGION, size_t, LAYER_EVENTS)           \
    STATUS(clEnqueueCopyBufferToImage, cl_command_queue, cl_mem, cl_mem, size_t, LAYER_REGION, LAYER_EVENTS)           \
    CREATE(clEnqueueMapBuffer, void *, cl_command_queue, cl_mem, cl_bool, cl_map_flags, size_t, size_t, LAYER_EVENTS)  \
    CREATE(clEnqueueMapImage, void *, cl_command_queue, cl_mem, cl_bool, cl_map_flags, LAYER_REGION, size_t *,         \
           size_t *, LAYER_EVENTS)                                                                                     \
    STATUS(clEnqueueUnmapMemObject, cl_command_queue, cl_mem, void *, LAYER_EVENTS)                                    \
    STATUS(clEnqueueMigrateMemObjects, cl_command_queue, cl_uint, const cl_mem *, cl_mem_migration_flags,              \
           LAYER_EVENTS)                                                                                               \
    STATUS(clEnqueueAcquireGLObjects, cl_command_queue, cl_uint, const cl_mem *, LAYER_EVENTS)                         \
    STATUS(clEnqueueReleaseGLObjects, cl_command_queue, cl_uint, const cl_mem *, LAYER_EVENTS)                         \
    STATUS(clEnqueueNDRangeKernel, cl_command_queue, cl_kernel, cl_uint, const size_t *, const size_t *,               \
           const size_t *, LAYER_EVENTS)                                                                               \
    STATUS(clEnqueueTask, cl_command_queue, cl_kernel, LAYER_EVENTS)                                                   \
    STATUS(clEnqueueNativeKernel, cl_command_queue, layer_native_kernel, void *, size_t, cl_uint, const cl_mem *,      \
           const void **, LAYER_EVENTS)                                                                                \
    STATUS(clEnqueueMarkerWithWaitList, cl_command_queue, LAYER_EVENTS)                                                \
    STATUS(clEnqueueBarrierWithWaitList, cl_command_queue, LAYER_EVENTS)
/* clang-format on */

#endif
