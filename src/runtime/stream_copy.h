#ifndef OCIUS_RUNTIME_STREAM_COPY_H
#define OCIUS_RUNTIME_STREAM_COPY_H

#include <stddef.h>

/*
 * memcpy for one piece of a copy that is larger than the caches. It writes past them, which saves reading the
 * destination; the C library does that only when the piece itself is large.
 */
void oc__stream_copy(char *to, const char *from, size_t bytes);

#endif
