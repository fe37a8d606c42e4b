#include "support/driver_double.h"

#include "support/check.h"

#include <CL/cl_ext.h>
#include <CL/cl_gl.h>

#include <dlfcn.h>
#include <glob.h>
#include <unistd.h>

struct driver_double driver_double;

#define REAL(function) (__extension__(__typeof__(&(function))) dlsym(RTLD_NEXT, #function))

void use_two_pocl_devices(void) {
    glob_t found;
    if (glob("/etc/OpenCL/vendors/*pocl*.icd", 0, NULL, &found) != 0) cr_skip_test("PoCL is not installed");
    enter_scratch_folder();
    cr_assert(symlink(found.gl_pathv[0], "pocl.icd") == 0);
    globfree(&found);
    setenv("OCL_ICD_VENDORS", "./", 1);
    setenv("POCL_DEVICES", "pthread pthread", 1);
    unsetenv("OCL_ICD_FILENAMES");
    unsetenv("OCIUS_DEVICE");
}

static const device_lies *lies_about(cl_device_id device) {
    static const device_lies none;
    static cl_device_id seen[LENGTH(driver_double.devices)];
    for (size_t i = 0; i < LENGTH(seen); i++) {
        if (!seen[i]) seen[i] = device;
        if (seen[i] == device) return &driver_double.devices[i];
    }
    return &none;
}

static cl_int answer(const void *lie, size_t lie_size, size_t size, void *value, size_t *needed) {
    if (needed) *needed = lie_size;
    if (value && size < lie_size) return CL_INVALID_VALUE;
    if (value) memcpy(value, lie, lie_size);
    return CL_SUCCESS;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void *value, size_t *needed) {
    const device_lies *lies = lies_about(device);
    const char *text = NULL;
    if (name == CL_DEVICE_VERSION) text = lies->version;
    if (name == CL_DEVICE_EXTENSIONS) text = lies->extensions;
    if (name == CL_DRIVER_VERSION) text = driver_double.driver_version;
    if (text) return answer(text, strlen(text) + 1, size, value, needed);
    if (name == CL_DEVICE_TYPE && lies->type) return answer(&lies->type, sizeof lies->type, size, value, needed);
    if (name == CL_DEVICE_UUID_KHR && lies->uuid) return answer(lies->uuid, CL_UUID_SIZE_KHR, size, value, needed);
    return REAL(clGetDeviceInfo)(device, name, size, value, needed);
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint count, const cl_device_id *devices,
                           void(CL_CALLBACK *notify)(const char *, const void *, size_t, void *), void *user,
                           cl_int *code) {
    for (const cl_context_properties *property = properties; property && *property; property += 2) {
        if (*property != CL_GL_CONTEXT_KHR) continue;
        driver_double.gl_contexts++;
        if (!driver_double.reject_gl_contexts) continue;
        *code = CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR;
        return NULL;
    }
    return REAL(clCreateContext)(properties, count, devices, notify, user, code);
}

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *name) {
    if (driver_double.reject_gl_contexts && strcmp(name, "clGetGLContextInfoKHR") == 0) return NULL;
    return REAL(clGetExtensionFunctionAddressForPlatform)(platform, name);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings, const size_t *lengths,
                                     cl_int *code) {
    driver_double.source_programs++;
    return REAL(clCreateProgramWithSource)(context, count, strings, lengths, code);
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id *devices,
                                     const size_t *lengths, const unsigned char **binaries, cl_int *statuses,
                                     cl_int *code) {
    driver_double.binary_programs++;
    if (!driver_double.reject_binaries)
        return REAL(clCreateProgramWithBinary)(context, count, devices, lengths, binaries, statuses, code);
    if (code) *code = CL_INVALID_BINARY;
    return NULL;
}

cl_int clGetKernelArgInfo(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name, size_t size, void *value,
                          size_t *needed) {
    if (driver_double.no_argument_info) return CL_KERNEL_ARG_INFO_NOT_AVAILABLE;
    return REAL(clGetKernelArgInfo)(kernel, index, name, size, value, needed);
}

cl_int clWaitForEvents(cl_uint count, const cl_event *events) {
    cl_int code = REAL(clWaitForEvents)(count, events);
    return driver_double.commands_fault ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : code;
}
