/*
 * Moving elements between buffers and the host. `first` and `count` are in elements. Each call takes the part of a
 * shared buffer that it touches from GL, as a launch does. Any thread.
 */
#ifndef OCIUS_TRANSFER_H
#define OCIUS_TRANSFER_H

#include <ocius/future.h>

OC_BEGIN_C

/**
 * Blocks until the elements are in `destination`. If the environment holds an unreported failure, returns that and
 * reads nothing.
 */
OC_API oc_status oc_read_range(oc_buffer *buffer, size_t first, size_t count, void *destination);

/** Blocks until the elements have been replaced. */
OC_API oc_status oc_write_range(oc_buffer *buffer, size_t first, size_t count, const void *source);

/** The same two for the whole buffer. */
OC_API oc_status oc_read(oc_buffer *buffer, void *destination);
OC_API oc_status oc_write(oc_buffer *buffer, const void *source);

/** These two do not block. The host memory must last, and be left alone, until the future is ready. */
OC_API oc_future oc_read_async(oc_buffer *buffer, size_t first, size_t count, void *destination);
OC_API oc_future oc_write_async(oc_buffer *buffer, size_t first, size_t count, const void *source);

/** Sets each element to `*element`, which is copied before the call returns; NULL stands for zeros. */
OC_API oc_future oc_fill(oc_buffer *buffer, size_t first, size_t count, const void *element);

/** Between buffers of one environment and one element type. The two ranges may overlap. */
OC_API oc_future oc_copy(oc_buffer *to, size_t to_first, oc_buffer *from, size_t from_first, size_t count);

typedef enum oc_map_mode {
    OC_MAP_READ_WRITE = 0,
    OC_MAP_READ,
    OC_MAP_OVERWRITE /**< The elements start undefined, and you set every one. */
} oc_map_mode;

/**
 * Blocks until the host can reach the elements, with no copy where the device shares the host's memory. Until
 * oc_unmap(), commands on the buffer and its slices are refused, and so is its handoff. Returns NULL on failure, which
 * includes one that the environment holds. `count` must not be 0.
 */
OC_API void *oc_map(oc_buffer *buffer, size_t first, size_t count, oc_map_mode mode);
OC_API oc_future oc_unmap(oc_buffer *buffer);

OC_END_C

#endif
