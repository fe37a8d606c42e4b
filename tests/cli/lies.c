/* Preloaded, it makes the real driver and machine go wrong in the way that the variable LIE names. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include <dlfcn.h>
#include <glob.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(function) (__extension__(__typeof__(&(function))) dlsym(RTLD_NEXT, #function))

static int lies(const char *name) {
    const char *lie = getenv("LIE");
    return lie && strcmp(lie, name) == 0;
}

/* Only the mapped path makes a buffer of the host's memory. */
static int is_mapped_path;

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *code) {
    is_mapped_path |= (flags & CL_MEM_USE_HOST_PTR) != 0;
    if (is_mapped_path && lies("mapped-crashes")) raise(SIGSEGV);
    return REAL(clCreateBuffer)(context, flags, size, host, code);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                              const size_t *size, const size_t *group, cl_uint count, const cl_event *after,
                              cl_event *event) {
    while (lies("launch-hangs")) pause();
    const size_t half[] = { size[0] / 2, 1, 1 };
    if (lies("half-runs") || (is_mapped_path && lies("mapped-half-runs"))) size = half;
    return REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, size, group, count, after, event);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void *value, size_t *needed) {
    cl_int code = REAL(clGetDeviceInfo)(device, name, size, value, needed);
    if (value && name == CL_DEVICE_TYPE && lies("gpu")) *(cl_device_type *)value = CL_DEVICE_TYPE_GPU;
    if (value && name == CL_DEVICE_COMPILER_AVAILABLE && lies("no-compiler")) *(cl_bool *)value = CL_FALSE;
    return code;
}

/* As if the first device's driver clashed with GL's. */
cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint size, cl_device_id *ids, cl_uint *count) {
    if (!lies("first-shuns-gl") || !dlopen("libEGL.so.1", RTLD_LAZY | RTLD_NOLOAD))
        return REAL(clGetDeviceIDs)(platform, type, size, ids, count);
    cl_device_id both[2] = { 0 };
    cl_int code = REAL(clGetDeviceIDs)(platform, type, 2, both, NULL);
    if (ids) ids[0] = both[1];
    if (count) *count = 1;
    return code;
}

/* BUILD_LOG stands in for the compiler's own. */
cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name, size_t size,
                             void *value, size_t *needed) {
    const char *log = getenv("BUILD_LOG");
    if (!log || name != CL_PROGRAM_BUILD_LOG)
        return REAL(clGetProgramBuildInfo)(program, device, name, size, value, needed);
    if (needed) *needed = strlen(log) + 1;
    if (value) snprintf(value, size, "%s", log);
    return CL_SUCCESS;
}

/* Device nodes are looked for under the folder ROOT. */
int glob(const char *pattern, int flags, int (*on_error)(const char *, int), glob_t *found) {
    const char *root = getenv("ROOT");
    char moved[PATH_MAX];
    snprintf(moved, sizeof moved, "%s%s", root && strncmp(pattern, "/dev/", 5) == 0 ? root : "", pattern);
    return REAL(glob)(moved, flags, on_error, found);
}
