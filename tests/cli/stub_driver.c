/* An OpenCL driver with one platform and no device, which goes wrong in the way that FAULT names. */
#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef FAULT
#define FAULT "none"
#endif

static int has_fault(const char *name) {
    return strcmp(FAULT, name) == 0;
}

__attribute__((constructor)) static void load(void) {
    if (has_fault("crash-on-load")) raise(SIGSEGV);
}

static cl_int get_platform_info(cl_platform_id id, cl_platform_info name, size_t size, void *value, size_t *needed) {
    (void)id;
    const char *text = "Stub";
    if (name == CL_PLATFORM_EXTENSIONS) text = "cl_khr_icd";
    if (name == CL_PLATFORM_VERSION) text = "OpenCL 1.2 Stub";
    if (needed) *needed = strlen(text) + 1;
    if (value) snprintf(value, size, "%s", text);
    return CL_SUCCESS;
}

static cl_int get_devices(cl_platform_id id, cl_device_type type, cl_uint size, cl_device_id *ids, cl_uint *count) {
    (void)id, (void)type, (void)size, (void)ids;
    if (has_fault("crash")) {
        fputs("stub: the firmware is missing\n", stderr);
        abort();
    }
    if (has_fault("exit")) exit(EXIT_SUCCESS);
    while (has_fault("hang")) pause();
    /* Two drivers of this kind in one process clash. */
    if (has_fault("clash")) {
        static int started;
        if (!started++ && getenv("STUB_DRIVER_STARTED")) raise(SIGSEGV);
        setenv("STUB_DRIVER_STARTED", "1", 1);
    }
    if (count) *count = 0;
    return CL_DEVICE_NOT_FOUND;
}

static cl_int get_platforms(cl_uint size, cl_platform_id *ids, cl_uint *count) {
    static const cl_icd_dispatch table = { .clGetPlatformInfo = get_platform_info, .clGetDeviceIDs = get_devices };
    static const cl_icd_dispatch *platform = &table;
    if (ids && size) ids[0] = (cl_platform_id)&platform;
    if (count) *count = 1;
    return CL_SUCCESS;
}

void *clGetExtensionFunctionAddress(const char *name) {
    if (strcmp(name, "clIcdGetPlatformIDsKHR") == 0) return __extension__(void *) get_platforms;
    return strcmp(name, "clGetPlatformInfo") == 0 ? __extension__(void *) get_platform_info : NULL;
}
