/* Failures, worded alike: "cannot load PATH: the cause". */
#ifndef OCIUS_TERRAIN_IO_FAILURE_H
#define OCIUS_TERRAIN_IO_FAILURE_H

#include <ocius/status.h>

void oc__file_failure(oc_status status, const char *verb, const char *path, const char *format, ...) OC_PRINTF(4);

/* Macros, so that an analyser sees which status comes back. */
#define oc__load_fail(status, path, ...) (oc__file_failure(status, "load", path, __VA_ARGS__), (oc_status)(status))
#define oc__save_fail(status, path, ...) (oc__file_failure(status, "save", path, __VA_ARGS__), (oc_status)(status))

#define OC__NO_MEMORY "the host is out of memory"

#endif
