/*
 * The OCIUS_TRACE file, in Chrome's trace event format, which Perfetto opens. The process's environments share it, each
 * as a process of the trace. It is whole JSON after every flush, since the program may never clean up.
 */
#ifndef OCIUS_RUNTIME_TRACE_H
#define OCIUS_RUNTIME_TRACE_H

#include "runtime/env.h"

typedef enum oc__trace_track {
    OC__DEVICE_TRACK = 1,
    OC__GL_TRACK,
    OC__COPIER_TRACK
} oc__trace_track;

typedef struct oc__trace_event {
    oc__trace_track track;
    const char *category;
    const char *name;
    int64_t start; /* Nanoseconds, as oc__os_now() counts. */
    int64_t duration;
    size_t bytes;
} oc__trace_event;

/* These need no lock. If the file cannot be written, they warn once and do nothing. */
bool oc__trace_join(const oc_env *env, const char *path);
void oc__trace_add(const oc_env *env, const oc__trace_event *event);
void oc__trace_flush(const oc_env *env);

#endif
