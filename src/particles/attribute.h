/* The user's vertex data, checked, and as kernels/particles/attributes.h takes it. */
#ifndef OCIUS_PARTICLES_ATTRIBUTE_H
#define OCIUS_PARTICLES_ATTRIBUTE_H

#include "checks.h"

#include <ocius/extend.h>
#include <ocius/particles/points.h>

typedef struct oc__stream {
    oc_buffer *buffer; /* NULL for none. */
    struct {
        uint64_t offset;
        uint64_t stride;
        uint64_t format;
        uint64_t count;
    } layout;
} oc__stream;

/* Two arguments. `absent` is any buffer, to stand in for none. */
#define OC__STREAM_ARGS(stream, absent)                                                                                \
    oc_enclosing((stream).buffer ? (stream).buffer : (absent)), oc_value(OC_ULONG4, &(stream).layout)

bool oc__points_resolve(const oc__caller *caller, const oc_points *points, oc__stream *positions, oc__stream *colours);
bool oc__indices_resolve(const oc__caller *caller, oc_buffer *buffer, oc__stream *indices);

/* Whether the buffer, which is not NULL, is of the caller's environment. */
bool oc__is_own(const oc__caller *caller, const oc_buffer *buffer, const char *field);

/* Replaces a buffer, or NULL, with a slice that keeps its memory alive. On failure that is NULL. */
bool oc__retain(oc_buffer **buffer);

#endif
