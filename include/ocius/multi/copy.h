#ifndef OCIUS_MULTI_COPY_H
#define OCIUS_MULTI_COPY_H

#include <ocius/future.h>

OC_BEGIN_C

/**
 * oc_copy() between buffers of any two environments. It does not block, and takes its place in both queues. The future
 * is `to`'s, which also gets any failure of the source. Any thread.
 */
OC_API oc_future oc_copy_across(oc_buffer *to, size_t to_first, oc_buffer *from, size_t from_first, size_t count);

OC_END_C

#endif
