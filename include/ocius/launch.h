/* Launching a kernel over a range. */
#ifndef OCIUS_LAUNCH_H
#define OCIUS_LAUNCH_H

#include <ocius/args.h>
#include <ocius/future.h>
#include <ocius/launch_macro.h>

OC_BEGIN_C

/** The kernel runs for exactly `size` items. An empty range runs nothing. At most 2^40 items. */
typedef struct oc_range {
    unsigned dimensions;
    size_t size[3];
    /** Must divide `size`. All zero: the kernel's reqd_work_group_size, else the driver's choice. */
    size_t group[3];
} oc_range;

static inline oc_range oc_range1(size_t x) {
    oc_range range = { 1, { x, 1, 1 }, { 0, 0, 0 } };
    return range;
}

static inline oc_range oc_range2(size_t x, size_t y) {
    oc_range range = { 2, { x, y, 1 }, { 0, 0, 0 } };
    return range;
}

static inline oc_range oc_range3(size_t x, size_t y, size_t z) {
    oc_range range = { 3, { x, y, z }, { 0, 0, 0 } };
    return range;
}

/** The same range in work-groups of x by y by z items; give 1 for the dimensions that it lacks. */
static inline oc_range oc_grouped(oc_range range, size_t x, size_t y, size_t z) {
    range.group[0] = x;
    range.group[1] = y;
    range.group[2] = z;
    return range;
}

/**
 * Checks the arguments against the kernel's signature, takes the shared buffers among them from GL, and enqueues the
 * kernel. A failure stays with the environment until oc_read(), oc_wait(), oc_finish() or oc_gl_handoff() has returned
 * it. Any thread, also on one kernel at once; only the GL thread can take a buffer.
 */
OC_API oc_future oc_launch_args(oc_kernel *kernel, oc_range range, const oc_arg *args, size_t count);

OC_END_C

/* oc_launch(kernel, range, arguments...) is oc_launch_args() on buffers, images, numbers and oc_args (32 in C). */
#ifdef __cplusplus
template <typename... Args> inline oc_future oc_launch(oc_kernel *kernel, oc_range range, const Args &...args) {
    const oc_arg list[sizeof...(Args) + 1] = { oc_arg_from(args)... };
    return oc_launch_args(kernel, range, list, sizeof...(Args));
}
#else
#define oc_launch(kernel, ...) OC_PASTE(OC_LAUNCH_, OC_ANY(__VA_ARGS__))(kernel, OC_COUNT(__VA_ARGS__), __VA_ARGS__)
#endif

#endif
