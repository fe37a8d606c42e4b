/* cl_khr_gl_sharing: the driver makes an OpenCL buffer of the GL one. */
#include "gl/path.h"

#include "runtime/formats.h"
#include "runtime/queue.h"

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

bool oc__khr_is_tied(cl_context context) {
    cl_context_properties properties[64] = { 0 };
    clGetContextInfo(context, CL_CONTEXT_PROPERTIES, sizeof properties, properties, NULL);
    for (size_t i = 0; i < OC__LENGTH(properties) && properties[i]; i += 2)
        if (properties[i] == CL_GL_CONTEXT_KHR) return true;
    return false;
}

oc_status oc__khr_prepare_context(oc__sharing *sharing) {
    oc_env *env = sharing->env;
    const oc__device *device = &env->device;
    if (!lists_sharing(device) && !device->quirks.unlisted_gl_sharing)
        return oc__error(OC_ERROR_INTEROP, "the device lacks cl_khr_gl_sharing");
    if (env->context && oc__khr_is_tied(env->context)) return OC_OK;
    if (sharing->detachable)
        return oc__error(OC_ERROR_INTEROP, "it would tie the environment to this GL context for life");
    if (env->context) return oc__error(OC_ERROR_INTEROP, "the adopted OpenCL context was not made to share with GL");
    if (!sharing->context.handle) return oc__error(OC_ERROR_INTEROP, "the GL context is neither GLX's nor EGL's");
    if (!lists_sharing(device) && !device->drives_gl) return oc__error(OC_ERROR_INTEROP, "GL runs on another device");
    oc__share_properties properties = oc__gl_context_properties(&sharing->context, device->platform);
    cl_int code = CL_SUCCESS;
    env->context = clCreateContext(properties.list, 1, &device->id, NULL, NULL, &code);
    return oc__check(code, sharing->context.display_property == CL_EGL_DISPLAY_KHR
                               ? "creating a context that shares with EGL"
                               : "creating a context that shares with GLX");
}

static oc_status create(oc__sharing *sharing, oc__carrier *carrier) {
    oc_status status = oc__gl_allocate(&sharing->gl, carrier->bytes);
    if (status) return status;
    sharing->gl.Finish();
    cl_int code = CL_SUCCESS;
    carrier->memory = clCreateFromGLBuffer(sharing->env->context, CL_MEM_READ_WRITE, carrier->name, &code);
    return oc__check(code, "clCreateFromGLBuffer");
}

static cl_mem alias(oc__sharing *sharing, const oc__shared *shared) {
    cl_context context = sharing->env->context;
    oc_format wanted = shared->storage->shape.format;
    sharing->gl.Finish();
    if (!wanted) return clCreateFromGLBuffer(context, CL_MEM_READ_WRITE, shared->name, NULL);
    cl_mem image = clCreateFromGLTexture(context, CL_MEM_READ_WRITE, GL_TEXTURE_2D, 0, shared->name, NULL);
    if (!image) return NULL;
    /* A driver may keep RGBA8 as BGRA, which the host's reads and writes would show. */
    cl_image_format format = { 0 };
    clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
    if (oc__format_from_native(format) == wanted) return image;
    clReleaseMemObject(image);
    return NULL;
}

static oc_status take(oc__sharing *sharing, const oc__batch *batch) {
    oc_env *env = sharing->env;
    if (!syncs_implicitly(sharing)) sharing->gl.Finish();
    return oc__check_queue(env, clEnqueueAcquireGLObjects(env->queue, batch->count, batch->memories, 0, NULL, NULL),
                           "clEnqueueAcquireGLObjects");
}

static oc_status give(oc__sharing *sharing, const oc__batch *batch, bool *host_waits) {
    oc_env *env = sharing->env;
    *host_waits = !syncs_implicitly(sharing);
    cl_event event = NULL;
    cl_int code =
        clEnqueueReleaseGLObjects(env->queue, batch->count, batch->memories, 0, NULL, *host_waits ? &event : NULL);
    if (*host_waits) return oc__submit(env, code, event, "clEnqueueReleaseGLObjects");
    return oc__check_queue(env, code == CL_SUCCESS ? clFlush(env->queue) : code, "clEnqueueReleaseGLObjects");
}

/* There is no open(): oc__khr_prepare_context() has had its say by then. */
const oc__path oc__path_khr = {
    .name = "khr", .exclusive = true, .take_waits = true, .create = create, .alias = alias, .take = take, .give = give
};
