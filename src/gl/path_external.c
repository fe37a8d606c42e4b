/* Vulkan allocates the memory, GL and OpenCL both import it, and semaphores order the two with no wait on the host. */
#include "gl/path.h"
#include "gl/vulkan.h"
#include "runtime/formats.h"
#include "runtime/queue.h"

#include <stdlib.h>

/* Declared here since the OpenCL headers in use lack these extensions, or name their types differently. */
enum {
    MEMORY_OPAQUE_FD = 0x2060,
    SEMAPHORE_OPAQUE_FD = 0x2055,
    SEMAPHORE_TYPE = 0x203D,
    SEMAPHORE_BINARY = 1
};
typedef struct cl_semaphore *cl_semaphore;
typedef cl_mem(CL_API_CALL *create_buffer_fn)(cl_context, const cl_ulong *, cl_mem_flags, size_t, void *, cl_int *);
typedef cl_mem(CL_API_CALL *create_image_fn)(cl_context, const cl_ulong *, cl_mem_flags, const cl_image_format *,
                                             const cl_image_desc *, void *, cl_int *);
typedef cl_int(CL_API_CALL *memories_fn)(cl_command_queue, cl_uint, const cl_mem *, cl_uint, const cl_event *,
                                         cl_event *);
typedef cl_semaphore(CL_API_CALL *create_semaphore_fn)(cl_context, const cl_ulong *, cl_int *);
typedef cl_int(CL_API_CALL *semaphores_fn)(cl_command_queue, cl_uint, const cl_semaphore *, const cl_ulong *, cl_uint,
                                           const cl_event *, cl_event *);
typedef cl_int(CL_API_CALL *release_semaphore_fn)(cl_semaphore);

typedef struct semaphore {
    struct semaphore *next;
    uint64_t vulkan;
    unsigned gl;
    cl_semaphore cl;
} semaphore;

/*
 * The semaphores of one direction. A binary semaphore must not be signalled again before its wait has run, and only a
 * step in the other direction orders the two. So steps in a row use one each, and a step back frees them all.
 */
typedef struct direction {
    semaphore *first;
    semaphore **unused;
} direction;

typedef struct external {
    oc__vulkan *vulkan;
    direction to_cl;
    direction to_gl;
    semaphore *retired;
    void *last_context;
    bool has_many_contexts;
    void *last_step; /* A GL fence, once there are. */
    create_buffer_fn create_buffer;
    create_image_fn create_image;
    memories_fn acquire;
    memories_fn release;
    create_semaphore_fn create_semaphore;
    semaphores_fn wait;
    semaphores_fn signal;
    release_semaphore_fn release_semaphore;
} external;

static oc__function find(const oc__device *device, const char *name) {
    return oc__as_function(clGetExtensionFunctionAddressForPlatform(device->platform, name));
}

static oc_status open_path(oc__sharing *sharing) {
    static const char *const extensions[] = { "cl_khr_external_memory_opaque_fd", "cl_khr_external_semaphore_opaque_fd",
                                              "cl_khr_device_uuid" };
    const oc__device *device = &sharing->env->device;
    for (size_t i = 0; i < OC__LENGTH(extensions); i++)
        if (!oc_device_has(&device->info, extensions[i]))
            return oc__error(OC_ERROR_INTEROP, "the device lacks %s", extensions[i]);
    if (!sharing->gl.has_external)
        return oc__error(OC_ERROR_INTEROP, "GL lacks GL_EXT_memory_object_fd or GL_EXT_semaphore_fd");
    if (!device->drives_gl) return oc__error(OC_ERROR_INTEROP, "GL runs on another device");

    external *state = sharing->path_state = calloc(1, sizeof *state);
    if (!state) return oc__error_memory();
    state->to_cl.unused = &state->to_cl.first;
    state->to_gl.unused = &state->to_gl.first;
    state->create_buffer = (create_buffer_fn)oc__os_find_function("libOpenCL.so.1", "clCreateBufferWithProperties");
    state->create_image = (create_image_fn)oc__os_find_function("libOpenCL.so.1", "clCreateImageWithProperties");
    if (!state->create_buffer || !state->create_image)
        return oc__error(OC_ERROR_INTEROP, "the OpenCL ICD loader is older than 3.0");
    state->acquire = (memories_fn)find(device, "clEnqueueAcquireExternalMemObjectsKHR");
    state->release = (memories_fn)find(device, "clEnqueueReleaseExternalMemObjectsKHR");
    state->create_semaphore = (create_semaphore_fn)find(device, "clCreateSemaphoreWithPropertiesKHR");
    state->wait = (semaphores_fn)find(device, "clEnqueueWaitSemaphoresKHR");
    state->signal = (semaphores_fn)find(device, "clEnqueueSignalSemaphoresKHR");
    state->release_semaphore = (release_semaphore_fn)find(device, "clReleaseSemaphoreKHR");
    if (!state->acquire || !state->release || !state->create_semaphore || !state->wait || !state->signal ||
        !state->release_semaphore)
        return oc__error(OC_ERROR_INTEROP,
                         "the driver lists external memory and semaphores, but lacks their functions");

    unsigned char driver_uuid[OC__UUID_SIZE] = { 0 };
    sharing->gl.GetUnsignedBytevEXT(GL_DRIVER_UUID_EXT, driver_uuid);
    return oc__vulkan_open(device->uuid, driver_uuid, &state->vulkan);
}

static void free_semaphores(oc__sharing *sharing, semaphore *first, bool has_gl) {
    external *state = sharing->path_state;
    for (semaphore *next = NULL; first; first = next) {
        next = first->next;
        if (first->cl) state->release_semaphore(first->cl);
        if (first->gl && has_gl) sharing->gl.DeleteSemaphoresEXT(1, &first->gl);
        oc__vulkan_semaphore_destroy(state->vulkan, first->vulkan);
        free(first);
    }
}

static void close_path(oc__sharing *sharing, bool has_gl) {
    external *state = sharing->path_state;
    if (!state) return;
    clFinish(sharing->env->queue);
    if (has_gl) sharing->gl.Finish();
    free_semaphores(sharing, state->to_cl.first, has_gl);
    free_semaphores(sharing, state->to_gl.first, has_gl);
    free_semaphores(sharing, state->retired, has_gl);
    if (has_gl && state->last_step) sharing->gl.DeleteSync(state->last_step);
    oc__vulkan_close(state->vulkan);
    free(state);
}

static oc_status import_semaphore(oc__sharing *sharing, semaphore *made) {
    external *state = sharing->path_state;
    int descriptor = -1;
    oc_status status = oc__vulkan_semaphore_create(state->vulkan, &made->vulkan);
    if (!status) status = oc__vulkan_export_semaphore(state->vulkan, made->vulkan, &descriptor);
    if (status) return status;
    sharing->gl.GenSemaphoresEXT(1, &made->gl);
    sharing->gl.ImportSemaphoreFdEXT(made->gl, GL_HANDLE_TYPE_OPAQUE_FD_EXT, descriptor);

    status = oc__vulkan_export_semaphore(state->vulkan, made->vulkan, &descriptor);
    if (status) return status;
    const cl_ulong properties[] = { SEMAPHORE_TYPE, SEMAPHORE_BINARY, SEMAPHORE_OPAQUE_FD, (cl_ulong)descriptor, 0 };
    cl_int code = CL_SUCCESS;
    made->cl = state->create_semaphore(sharing->env->context, properties, &code);
    if (code != CL_SUCCESS) oc__os_close_descriptor(descriptor);
    return oc__check(code, "clCreateSemaphoreWithPropertiesKHR");
}

static void retire_semaphores(external *state, direction *way) {
    semaphore **end = &way->first;
    while (*end) end = &(*end)->next;
    *end = state->retired;
    state->retired = way->first;
    *way = (direction){ .unused = &way->first };
}

/*
 * Steps order each other only within one GL context. Once a second appears, each step leaves a fence for the next, and
 * the semaphores that were used without one are set aside.
 */
static void follow_context(oc__sharing *sharing) {
    external *state = sharing->path_state;
    void *context = sharing->context.get_current ? sharing->context.get_current() : NULL;
    bool switched = state->last_context && context != state->last_context;
    state->last_context = context;
    if (switched && state->last_step) sharing->gl.WaitSync(state->last_step, 0, UINT64_MAX);
    if (!switched || state->has_many_contexts) return;
    state->has_many_contexts = true;
    retire_semaphores(state, &state->to_cl);
    retire_semaphores(state, &state->to_gl);
}

static void leave_fence(oc__sharing *sharing) {
    external *state = sharing->path_state;
    if (!state->has_many_contexts) return;
    if (state->last_step) sharing->gl.DeleteSync(state->last_step);
    state->last_step = sharing->gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    sharing->gl.Flush();
}

/* Makes sure that `*way->unused` exists. */
static oc_status prepare_step(oc__sharing *sharing, direction *way) {
    follow_context(sharing);
    if (*way->unused) return OC_OK;
    semaphore *made = calloc(1, sizeof *made);
    if (!made) return oc__error_memory();
    oc_status status = import_semaphore(sharing, made);
    if (status)
        free_semaphores(sharing, made, true);
    else
        *way->unused = made;
    return status;
}

static const semaphore *step(direction *way, direction *back) {
    semaphore *used = *way->unused;
    way->unused = &used->next;
    back->unused = &back->first;
    return used;
}

/* Allocates the carrier's memory and imports it into GL. */
static oc_status allocate(oc__sharing *sharing, oc__carrier *carrier, const oc_image_shape *shape, size_t *allocated) {
    external *state = sharing->path_state;
    int descriptor = -1;
    *allocated = carrier->bytes;
    oc_status status = oc__vulkan_allocate(state->vulkan, shape, allocated, &carrier->allocation);
    if (!status) status = oc__vulkan_export_memory(state->vulkan, carrier->allocation, &descriptor);
    if (status) return status;
    sharing->gl.CreateMemoryObjectsEXT(1, &carrier->memory_object);
    sharing->gl.ImportMemoryFdEXT(carrier->memory_object, *allocated, GL_HANDLE_TYPE_OPAQUE_FD_EXT, descriptor);
    return OC_OK;
}

static oc_status import_into_cl(oc__sharing *sharing, oc__carrier *carrier, const oc_image_shape *shape, size_t bytes) {
    external *state = sharing->path_state;
    cl_context context = sharing->env->context;
    int descriptor = -1;
    oc_status status = oc__vulkan_export_memory(state->vulkan, carrier->allocation, &descriptor);
    if (status) return status;
    const cl_ulong properties[] = { MEMORY_OPAQUE_FD, (cl_ulong)descriptor, 0 };
    cl_int code = CL_SUCCESS;
    if (shape) {
        const cl_image_format format = oc__format_native(shape->format);
        const cl_image_desc desc = oc__shape_native(shape);
        carrier->memory = state->create_image(context, properties, CL_MEM_READ_WRITE, &format, &desc, NULL, &code);
    } else {
        carrier->memory = state->create_buffer(context, properties, CL_MEM_READ_WRITE, bytes, NULL, &code);
    }
    if (code != CL_SUCCESS) oc__os_close_descriptor(descriptor);
    return oc__check(code, "importing memory into OpenCL");
}

static oc_status create(oc__sharing *sharing, oc__carrier *carrier) {
    size_t allocated = 0;
    oc_status status = allocate(sharing, carrier, NULL, &allocated);
    if (status) return status;
    sharing->gl.BufferStorageMemEXT(GL_COPY_WRITE_BUFFER, (ptrdiff_t)carrier->bytes, carrier->memory_object, 0);
    status = oc__gl_confirm_size(&sharing->gl, GL_COPY_WRITE_BUFFER, carrier->bytes);
    return status ? status : import_into_cl(sharing, carrier, NULL, allocated);
}

static oc_status create_image(oc__sharing *sharing, oc__carrier *carrier, const oc_image_shape *shape) {
    size_t allocated = 0;
    oc_status status = allocate(sharing, carrier, shape, &allocated);
    return status ? status : import_into_cl(sharing, carrier, shape, allocated);
}

/* Each import holds the memory for as long as it needs it. */
static void destroy(oc__sharing *sharing, oc__carrier *carrier, bool has_gl) {
    if (has_gl && carrier->memory_object) sharing->gl.DeleteMemoryObjectsEXT(1, &carrier->memory_object);
    oc__vulkan_free(((external *)sharing->path_state)->vulkan, carrier->allocation);
}

/* Signals or waits. `batch->names` gets the buffers' names, then the textures', then their layouts. */
static void tell_gl(void (*call)(unsigned, unsigned, const unsigned *, unsigned, const unsigned *, const unsigned *),
                    const semaphore *which, const oc__batch *batch) {
    unsigned buffers = 0;
    unsigned textures = 0;
    for (cl_uint i = 0; i < batch->count; i++) {
        const oc__shared *shared = batch->shared[i];
        if (shared->carrier.name) {
            batch->names[buffers++] = shared->carrier.name;
        } else {
            batch->names[batch->count + textures] = GL_LAYOUT_GENERAL_EXT;
            batch->names[batch->count - ++textures] = shared->name;
        }
    }
    call(which->gl, buffers, batch->names, textures, batch->names + buffers, batch->names + batch->count);
}

static oc_status take(oc__sharing *sharing, const oc__batch *batch) {
    external *state = sharing->path_state;
    oc_env *env = sharing->env;
    oc_status status = prepare_step(sharing, &state->to_cl);
    if (status) return status;
    const semaphore *gl_done = step(&state->to_cl, &state->to_gl);
    tell_gl(sharing->gl.SignalSemaphoreEXT, gl_done, batch);
    leave_fence(sharing);
    sharing->gl.Flush();
    cl_int code = state->wait(env->queue, 1, &gl_done->cl, NULL, 0, NULL, NULL);
    if (code == CL_SUCCESS) code = state->acquire(env->queue, batch->count, batch->memories, 0, NULL, NULL);
    return oc__check_queue(env, code, "acquiring external memory");
}

static oc_status give(oc__sharing *sharing, const oc__batch *batch, bool *host_waits) {
    *host_waits = false;
    external *state = sharing->path_state;
    oc_env *env = sharing->env;
    oc_status status = prepare_step(sharing, &state->to_gl);
    if (status) return status;
    const semaphore *cl_done = step(&state->to_gl, &state->to_cl);
    cl_int code = state->release(env->queue, batch->count, batch->memories, 0, NULL, NULL);
    if (code == CL_SUCCESS) code = state->signal(env->queue, 1, &cl_done->cl, NULL, 0, NULL, NULL);
    if (code == CL_SUCCESS) code = clFlush(env->queue);
    /* GL must never wait for a signal that is not on its way. */
    if (code == CL_SUCCESS) tell_gl(sharing->gl.WaitSemaphoreEXT, cl_done, batch);
    leave_fence(sharing);
    return oc__check_queue(env, code, "releasing external memory");
}

const oc__path oc__path_external = { .name = "external",
                                     .exclusive = true,
                                     .take_waits = true,
                                     .open = open_path,
                                     .close = close_path,
                                     .create = create,
                                     .create_image = create_image,
                                     .destroy = destroy,
                                     .take = take,
                                     .give = give };
