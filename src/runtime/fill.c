/* Filling on the device. */
#include "runtime/buffer.h"
#include "runtime/profile.h"
#include "runtime/queue.h"

#include <ocius/transfer.h>

#include <stdlib.h>
#include <string.h>

enum {
    WIDEST_PATTERN = 128,
    /* Some drivers fill one pattern at a time, so a narrow one is widened to this. */
    FAST_PATTERN = 16,
    SEED_BYTES = 256 << 10
};

/* OpenCL's patterns are powers of two. Any other element is sent a few times over, and then doubled by copies. */
static oc_status fill_by_doubling(oc_env *env, cl_mem memory, size_t offset, size_t bytes, const char *element,
                                  size_t size) {
    size_t done = bytes < SEED_BYTES ? bytes : (SEED_BYTES + size - 1) / size * size;
    char *repeated = malloc(done);
    if (!repeated) return oc__error_memory();
    for (size_t at = 0; at < done; at += size) memcpy(repeated + at, element, size);
    cl_int code = CL_SUCCESS;
    cl_mem seed = clCreateBuffer(env->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, done, repeated, &code);
    free(repeated);
    oc_status status = oc__check(code, "clCreateBuffer");
    if (!status) status = oc__enqueue_copy_as("fill", env, memory, offset, seed, 0, done);
    oc__release_memory(env, seed);
    for (; done < bytes && !status; done *= 2)
        status = oc__enqueue_copy_as("fill", env, memory, offset + done, memory, offset,
                                     done < bytes - done ? done : bytes - done);
    return status;
}

static oc_status fill_pattern(oc_env *env, cl_mem memory, size_t offset, size_t bytes, const char *pattern,
                              size_t size) {
    if (!bytes) return OC_OK;
    if (env->device.quirks.fill_offsets_wrap && offset && offset + bytes > INT32_MAX)
        return fill_by_doubling(env, memory, offset, bytes, pattern, size);
    cl_event event = NULL;
    cl_int code = clEnqueueFillBuffer(env->queue, memory, pattern, size, offset, bytes, 0, NULL, &event);
    oc_status status = oc__submit(env, code, event, "clEnqueueFillBuffer");
    if (!status) oc__profile_transfer(env, "fill", bytes);
    return status;
}

/* `period` is a power of two that divides `offset` and `bytes`. */
static oc_status fill_periodic(oc_env *env, cl_mem memory, size_t offset, size_t bytes, const char *unit,
                               size_t period) {
    char wide[WIDEST_PATTERN];
    for (size_t i = 0; i < sizeof wide; i++) wide[i] = unit[i % period];
    size_t width = period > FAST_PATTERN ? period : FAST_PATTERN;
    size_t head = (width - offset % width) % width;
    size_t tail = (offset + bytes) % width;
    if ((head || tail) && bytes < SEED_BYTES) return fill_pattern(env, memory, offset, bytes, wide, period);
    oc_status status = fill_pattern(env, memory, offset, head, wide, period);
    if (!status) status = fill_pattern(env, memory, offset + head, bytes - head - tail, wide, width);
    return status ? status : fill_pattern(env, memory, offset + bytes - tail, tail, wide, period);
}

oc_status oc__enqueue_fill(oc_env *env, cl_mem memory, size_t offset, size_t bytes, const void *element, size_t size) {
    if (!bytes) return OC_OK;
    if (!element) return fill_periodic(env, memory, offset, bytes, "", 1);
    const char *unit = element;
    for (size_t period = 1; period <= WIDEST_PATTERN && size % period == 0 && offset % period == 0; period *= 2)
        if (memcmp(unit, unit + period, size - period) == 0)
            return fill_periodic(env, memory, offset, bytes, unit, period);
    return fill_by_doubling(env, memory, offset, bytes, unit, size);
}

oc_future oc_fill(oc_buffer *buffer, size_t first, size_t count, const void *element) {
    if (!buffer) return oc__command_refuse(NULL, "oc_fill", oc__error_null(OC__BUFFER_HANDLE, "the buffer"));
    oc_env *env = buffer->env;
    oc__use use;
    oc_status status = oc__command_begin(env);
    if (!status) status = oc__buffer_use(buffer, first, count, OC__OVERWRITE, &use);
    if (!status) status = oc__uses_begin(env, &use, 1);
    if (!status)
        status = oc__enqueue_fill(env, use.storage->block.memory, use.offset, use.bytes, element, buffer->element);
    if (!status) oc__uses_end(env, &use, 1);
    return oc__command_end(env, "oc_fill", status);
}
