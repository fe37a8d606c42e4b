/* Filling and copying on the device. */
#include "runtime/buffer.h"
#include "runtime/profile.h"
#include "runtime/queue.h"
#include "runtime/types.h"

#include <ocius/transfer.h>

#include <stdlib.h>
#include <string.h>

enum {
    WIDEST_PATTERN = 128,
    /* Some drivers fill one pattern at a time, so a narrow one is widened to this. */
    FAST_PATTERN = 16,
    SEED_BYTES = 256 << 10
};

static oc_status copy_as(const char *name, oc_env *env, cl_mem to, size_t to_offset, cl_mem from, size_t from_offset,
                         size_t bytes) {
    if (!bytes) return OC_OK;
    cl_event event = NULL;
    cl_int code = clEnqueueCopyBuffer(env->queue, from, to, from_offset, to_offset, bytes, 0, NULL, &event);
    oc_status status = oc__submit(env, code, event, "clEnqueueCopyBuffer");
    if (!status) oc__profile_transfer(env, name, bytes);
    return status;
}

oc_status oc__enqueue_copy(oc_env *env, cl_mem to, size_t to_offset, cl_mem from, size_t from_offset, size_t bytes) {
    return copy_as("copy", env, to, to_offset, from, from_offset, bytes);
}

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
    if (!status) status = copy_as("fill", env, memory, offset, seed, 0, done);
    oc__release_memory(env, seed);
    for (; done < bytes && !status; done *= 2)
        status = copy_as("fill", env, memory, offset + done, memory, offset, done < bytes - done ? done : bytes - done);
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

static oc_status copy(oc_env *env, const oc__use *to, const oc__use *from) {
    cl_mem target = to->storage->block.memory;
    cl_mem source = from->storage->block.memory;
    size_t bytes = to->bytes;
    size_t distance = to->offset > from->offset ? to->offset - from->offset : from->offset - to->offset;
    if (target != source || distance >= bytes)
        return oc__enqueue_copy(env, target, to->offset, source, from->offset, bytes);
    if (!distance) return OC_OK;
    oc__block between = { 0 };
    oc_status status = oc__block_from_pool(env, bytes, &between);
    if (!status) status = oc__enqueue_copy(env, between.memory, 0, source, from->offset, bytes);
    if (!status) status = oc__enqueue_copy(env, target, to->offset, between.memory, 0, bytes);
    oc__block_free(env, &between);
    return status;
}

static const char *element_name(const oc_buffer *buffer, oc__type_label *label) {
    *label = oc__type_name(buffer->type);
    return buffer->layout ? "a struct" : label->text;
}

static oc_status check_pair(const oc_buffer *to, const oc_buffer *from) {
    if (!to || !from) return oc__error_null(OC__BUFFER_HANDLE, to ? "the source" : "the destination");
    if (to->env != from->env)
        return oc__error(OC_ERROR_INVALID, "the buffers are of two environments. Use oc_buffer_borrow if they share a "
                                           "context, else oc_read and oc_write.");
    if (to->type == from->type && to->layout == from->layout) return OC_OK;
    oc__type_label labels[2];
    return oc__error(OC_ERROR_INVALID, "the elements differ: the source has %s (%zu bytes), the destination %s (%zu)",
                     element_name(from, &labels[0]), from->element, element_name(to, &labels[1]), to->element);
}

oc_future oc_copy(oc_buffer *to, size_t to_first, oc_buffer *from, size_t from_first, size_t count) {
    oc_status status = check_pair(to, from);
    if (status) return oc__command_refuse(to ? to->env : NULL, "oc_copy", status);
    oc_env *env = to->env;
    oc__use uses[2];
    status = oc__command_begin(env);
    if (!status) status = oc__buffer_use(to, to_first, count, OC__OVERWRITE, &uses[0]);
    if (!status) status = oc__buffer_use(from, from_first, count, OC__READ, &uses[1]);
    if (!status) status = oc__uses_begin(env, uses, 2);
    if (!status) status = copy(env, &uses[0], &uses[1]);
    if (!status) oc__uses_end(env, uses, 2);
    return oc__command_end(env, "oc_copy", status);
}
