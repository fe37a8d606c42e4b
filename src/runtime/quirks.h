/* Where a driver departs from the specification, or from what is usual. */
#ifndef OCIUS_RUNTIME_QUIRKS_H
#define OCIUS_RUNTIME_QUIRKS_H

#include <stdbool.h>

typedef struct oc__quirks {
    /* cl_khr_gl_sharing may work without being listed. Other drivers crash on entry points that they do not list. */
    bool unlisted_gl_sharing;
    /* Machine code is made at the first launch, and the program's binary is fixed the first time it is asked for. */
    bool compiles_at_launch;
    /* It may abort when two of its devices run the same program at once. */
    bool devices_need_own_programs;
    /* Every command after a faulted one fails too, so the last event speaks for all. */
    bool faults_spread;
    /* A fill that has an offset and ends past 2 GiB may land elsewhere. */
    bool fill_offsets_wrap;
    /* A read into ordinary memory that does not block takes a detour through a thread of the driver's. */
    bool blocking_reads_are_faster;
    /* Put before the name of a kernel that is named like a built-in function. */
    const char *builtin_name_prefix;
    /* The compiler ignores #line, and calls the source this in its messages. */
    const char *unmapped_source_name;
    /* With argument information on, a kernel without parameters fails the build, with this in the log. */
    const char *empty_kernel_error;
} oc__quirks;

oc__quirks oc__quirks_of(const char *platform_name);

#endif
