/* cl_khr_gl_sharing: the driver makes an OpenCL buffer of the GL one. */
#include "gl/path.h"

#include "runtime/future.h"

static bool lists_sharing(const oc__device *device) {
    return oc_device_has(&device->info, "cl_khr_gl_sharing");
}

/* With the context current on this thread, acquire and release then order the two sides by themselves. */
static bool syncs_implicitly(const oc__sharing *sharing) {
    return oc_device_has(&sharing->env->device.info, "cl_khr_gl_event");
}

bool oc__khr_drives_gl(const oc__gl_context *context, const oc__device *device) {
    typedef cl_int(CL_API_CALL * get_info)(const cl_context_properties *, cl_gl_context_info, size_t, void *, size_t *);
    if (!context->handle || !lists_sharing(device)) return false;
    get_info get =
        (get_info)oc__as_function(clGetExtensionFunctionAddressForPlatform(device->platform, "clGetGLContextInfoKHR"));
    oc__share_properties properties = oc__gl_context_properties(context, device->platform);
    cl_device_id current = NULL;
    return get &&
           get(properties.list, CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, sizeof(cl_device_id), &current, NULL) ==
               CL_SUCCESS &&
           current == device->id;
}

oc_status oc__khr_make_context(oc__sharing *sharing) {
    oc_env *env = sharing->env;
    const oc__device *device = &env->device;
    if (!lists_sharing(device) && !device->quirks.unlisted_gl_sharing)
        return oc__error(OC_ERROR_INTEROP, "the device lacks cl_khr_gl_sharing");
    if (!sharing->context.handle) return oc__error(OC_ERROR_INTEROP, "the GL context is neither GLX's nor EGL's");
    if (!lists_sharing(device) && !device->drives_gl) return oc__error(OC_ERROR_INTEROP, "GL runs on another device");
    oc__share_properties properties = oc__gl_context_properties(&sharing->context, device->platform);
    cl_int code = CL_SUCCESS;
    env->context = clCreateContext(properties.list, 1, &device->id, NULL, NULL, &code);
    return oc__check(code, sharing->context.display_property == CL_EGL_DISPLAY_KHR
                               ? "creating a context that shares with EGL"
                               : "creating a context that shares with GLX");
}

static oc_status create(oc__sharing *sharing, oc__shared *shared) {
    const oc__gl *gl = &sharing->gl;
    size_t bytes = oc__buffer_allocation(shared->buffer);
    gl->BufferData(GL_COPY_WRITE_BUFFER, (ptrdiff_t)bytes, NULL, GL_DYNAMIC_DRAW);
    oc_status status = oc__gl_confirm_size(gl, GL_COPY_WRITE_BUFFER, bytes);
    if (status) return status;
    gl->Finish();
    cl_int code = CL_SUCCESS;
    shared->buffer->memory = clCreateFromGLBuffer(sharing->env->context, CL_MEM_READ_WRITE, shared->name, &code);
    return oc__check(code, "clCreateFromGLBuffer");
}

static oc_status take(oc__sharing *sharing, const oc__batch *batch) {
    oc_env *env = sharing->env;
    if (!syncs_implicitly(sharing)) sharing->gl.Finish();
    return oc__check_queue(env, clEnqueueAcquireGLObjects(env->queue, batch->count, batch->memories, 0, NULL, NULL),
                           "clEnqueueAcquireGLObjects");
}

static oc_status give(oc__sharing *sharing, const oc__batch *batch) {
    oc_env *env = sharing->env;
    cl_int code = clEnqueueReleaseGLObjects(env->queue, batch->count, batch->memories, 0, NULL, NULL);
    if (code == CL_SUCCESS) code = clFlush(env->queue);
    oc_status status = oc__check_queue(env, code, "clEnqueueReleaseGLObjects");
    return status || syncs_implicitly(sharing) ? status : oc__drain(env);
}

/* There is no open(): oc__khr_make_context() has had its say by then. */
const oc__path oc__path_khr = { .name = "khr", .create = create, .take = take, .give = give };
