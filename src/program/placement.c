#include "program/placement.h"

static bool is_written(const oc_kernel *kernel, size_t index) {
    return oc__parameter_access(&kernel->own.parameters[index]) != OC__READ;
}

/* The argument at `index`, if it is a part of that storage with any bytes. */
static oc_buffer *part_of(const oc__storage *storage, const oc_arg *args, size_t index) {
    oc_buffer *buffer = oc__arg_buffer(&args[index]);
    return buffer && buffer->storage == storage && buffer->bytes ? buffer : NULL;
}

static bool is_same_range(const oc_buffer *a, const oc_buffer *b) {
    return a->offset == b->offset && a->bytes == b->bytes;
}

/* Another handle among the arguments that overlaps this one while either is written, or NULL. */
static const oc_buffer *rival(const oc_kernel *kernel, const oc_arg *args, size_t index, bool same_range_counts) {
    const oc_buffer *buffer = args[index].as.buffer;
    for (size_t i = 0; i < kernel->own.parameter_count; i++) {
        const oc_buffer *other = part_of(buffer->storage, args, i);
        if (other && other != buffer && (is_written(kernel, i) || is_written(kernel, index)) &&
            other->offset < buffer->offset + buffer->bytes && buffer->offset < other->offset + other->bytes &&
            (same_range_counts || !is_same_range(buffer, other)))
            return other;
    }
    return NULL;
}

/* OpenCL leaves it undefined to use a buffer beside its sub-buffer, or overlapping ones, so it is all or none. */
static bool all_have_sub_buffers(const oc_kernel *kernel, const oc_arg *args, const oc__storage *storage) {
    for (size_t i = 0; i < kernel->own.parameter_count; i++) {
        oc_buffer *part = part_of(storage, args, i);
        if (part && (oc__arg_is_whole(&args[i]) || rival(kernel, args, i, true) || !oc__buffer_make_sub_buffer(part)))
            return false;
    }
    return true;
}

static oc_status place_slice(oc_kernel *kernel, const oc_arg *args, size_t index, bool may_offset) {
    const oc_buffer *slice = args[index].as.buffer;
    oc__placement *placement = &kernel->placements[index];
    if (all_have_sub_buffers(kernel, args, slice->storage)) {
        placement->memory = slice->sub_buffer;
        placement->identity = slice->sub_buffer_identity;
        return OC_OK;
    }
    bool whole_fits = kernel->own.parameters[index].kind != OC__CONSTANT_POINTER ||
                      slice->storage->bytes <= kernel->env->device.max_constant;
    if (whole_fits && (may_offset || !slice->offset)) {
        placement->offset = slice->offset;
        return OC_OK;
    }
    placement->staged = true;
    if (!rival(kernel, args, index, false)) return OC_OK;
    return oc__error(OC_ERROR_SIGNATURE,
                     "argument %zu overlaps another, and one of them is written. That cannot be done for %s. Pass the "
                     "whole buffer and the offsets.",
                     index + 1, whole_fits ? "this program, which needs its slices copied" : "a constant parameter");
}

oc_status oc__place(oc_kernel *kernel, const oc_arg *args, bool may_offset, bool *has_offsets) {
    oc_status status = OC_OK;
    *has_offsets = false;
    for (size_t i = 0; i < kernel->own.parameter_count && !status; i++) {
        const oc_buffer *buffer = oc__arg_buffer(&args[i]);
        if (!buffer) continue;
        const oc__storage *storage = buffer->storage;
        kernel->placements[i] = (oc__placement){ .memory = storage->block.memory, .identity = storage->identity };
        if (oc__arg_is_whole(&args[i])) continue;
        /* An empty slice needs only something that a constant parameter can hold. */
        if (!buffer->bytes)
            kernel->placements[i].staged = kernel->own.parameters[i].kind == OC__CONSTANT_POINTER;
        else
            status = place_slice(kernel, args, i, may_offset);
        *has_offsets |= kernel->placements[i].offset != 0;
    }
    return status;
}

static bool is_staged(const oc_kernel *kernel, const oc_arg *args, size_t index) {
    return oc__arg_buffer(&args[index]) && kernel->placements[index].staged;
}

/* Arguments of one range share the first one's copy. */
static size_t first_alike(const oc_kernel *kernel, const oc_arg *args, size_t index) {
    const oc_buffer *slice = args[index].as.buffer;
    size_t first = 0;
    while (!is_staged(kernel, args, first) || args[first].as.buffer->storage != slice->storage ||
           !is_same_range(args[first].as.buffer, slice))
        first++;
    return first;
}

oc_status oc__stage_in(oc_kernel *kernel, const oc_arg *args) {
    oc_env *env = kernel->env;
    oc_status status = OC_OK;
    for (size_t i = 0; i < kernel->own.parameter_count && !status; i++) {
        if (!is_staged(kernel, args, i)) continue;
        const oc_buffer *slice = args[i].as.buffer;
        oc__block *copy = &kernel->placements[first_alike(kernel, args, i)].copy;
        if (!copy->memory) {
            size_t bytes = oc__allocation_for(slice->bytes);
            /* The pool rounds sizes up, which may be past the limit on constant memory. */
            status = kernel->own.parameters[i].kind == OC__CONSTANT_POINTER && bytes > env->device.max_constant / 2
                         ? oc__block_allocate(env, bytes, NULL, copy)
                         : oc__block_from_pool(env, bytes, copy);
            if (!status)
                status =
                    oc__enqueue_copy(env, copy->memory, 0, slice->storage->block.memory, slice->offset, slice->bytes);
        }
        kernel->placements[i].memory = copy->memory;
        kernel->placements[i].identity = ++env->latest_identity;
    }
    return status;
}

oc_status oc__stage_out(oc_kernel *kernel, const oc_arg *args, oc_status status) {
    for (size_t i = 0; i < kernel->own.parameter_count && !status; i++) {
        if (!is_staged(kernel, args, i) || !is_written(kernel, i)) continue;
        const oc_buffer *slice = args[i].as.buffer;
        status = oc__enqueue_copy(kernel->env, slice->storage->block.memory, slice->offset,
                                  kernel->placements[i].memory, 0, slice->bytes);
    }
    for (size_t i = 0; i < kernel->own.parameter_count; i++)
        if (is_staged(kernel, args, i)) oc__block_free(kernel->env, &kernel->placements[i].copy);
    return status;
}
