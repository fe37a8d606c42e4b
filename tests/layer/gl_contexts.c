/* Counts contexts that share with GL, and plays a driver that cannot make them. */
#include "layer/parts.h"

#include <stdatomic.h>
#include <string.h>

static atomic_bool rejecting;
static atomic_long requests;

void layer_reject_gl_contexts(void) {
    rejecting = true;
}

long layer_gl_contexts(void) {
    return requests;
}

static bool names_gl_context(const cl_context_properties *properties) {
    for (; properties && *properties; properties += 2)
        if (*properties == CL_GL_CONTEXT_KHR) return true;
    return false;
}

static cl_context CL_API_CALL create_context(const cl_context_properties *properties, cl_uint count,
                                             const cl_device_id *devices, layer_context_callback notify, void *user,
                                             cl_int *code) {
    bool shares = names_gl_context(properties);
    requests += shares;
    if (!shares || !rejecting) return layer_driver.clCreateContext(properties, count, devices, notify, user, code);
    *code = CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR;
    return NULL;
}

static void *CL_API_CALL find_function(cl_platform_id platform, const char *name) {
    if (rejecting && strcmp(name, "clGetGLContextInfoKHR") == 0) return NULL;
    return layer_driver.clGetExtensionFunctionAddressForPlatform(platform, name);
}

void layer_alter_gl_contexts(void) {
    layer_below.clCreateContext = create_context;
    layer_below.clGetExtensionFunctionAddressForPlatform = find_function;
}
