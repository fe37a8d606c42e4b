/* Failures: a stable code, a sentence for each thread, and the log. */
#ifndef OCIUS_STATUS_H
#define OCIUS_STATUS_H

#include <ocius/base.h>

OC_BEGIN_C

typedef enum oc_status {
    OC_OK = 0,
    OC_ERROR_INVALID = 1,     /**< A desc field or an argument has a value that makes no sense. */
    OC_ERROR_NULL_HANDLE = 2, /**< A handle is NULL, usually because its create call failed. */
    OC_ERROR_NO_DEVICE = 3,   /**< No usable OpenCL device, or none that matches the request. */
    OC_ERROR_FILE = 4,        /**< A file is missing, unreadable or damaged. */
    OC_ERROR_BUILD = 5,       /**< The program does not compile, or has no such kernel. */
    OC_ERROR_SIGNATURE = 6,   /**< A launch's arguments do not fit the kernel's parameters. */
    OC_ERROR_RANGE = 7,       /**< The range, work-group size or local memory cannot run on this device. */
    OC_ERROR_MEMORY = 8,      /**< Host or device memory ran out. */
    OC_ERROR_GL = 9,          /**< The GL context is missing, too old, or not current on this thread. */
    OC_ERROR_INTEROP = 10,    /**< No permitted sharing path works. */
    OC_ERROR_DRIVER = 11,     /**< The driver refused a call. The environment is still usable. */
    OC_ERROR_LOST = 12,       /**< A command faulted on the device. Destroy the environment and make a new one. */
    OC_ERROR_TIMEOUT = 13,    /**< The time ran out first. Nothing is wrong, and the work goes on. */
    OC_ERROR_CANCELLED =
        14, /**< The environment was destroyed while the future still waited for something outside it. */
    OC_ERROR_UNSUPPORTED = 15 /**< The device or GL lacks the feature, format or size. */
} oc_status;

typedef enum oc_log_level {
    OC_LOG_ERROR,
    OC_LOG_WARNING
} oc_log_level;

/** Runs on any thread that works for the environment, possibly with that locked: it must not call into Ocius. */
typedef void (*oc_log_fn)(oc_log_level level, const char *message, void *user);

/** What this thread's latest failure was and what to do about it; "" if there was none. Success leaves it alone. */
OC_API const char *oc_last_error(void);

/** The code of this thread's latest failure: how to tell why a create call returned NULL. */
OC_API oc_status oc_last_status(void);

/** "OC_ERROR_BUILD" for OC_ERROR_BUILD. */
OC_API const char *oc_status_name(oc_status status);

/**
 * For libraries built on Ocius: reports a failure of the caller's own through oc_last_error() and the log, and returns
 * `status`. `env` may be NULL. With OC_ERROR_NULL_HANDLE, name only the handle ("my_call: the mesh"): the
 * message goes on to say that it is NULL, and why.
 */
OC_API oc_status oc_fail(oc_env *env, oc_status status, const char *format, ...) OC_PRINTF(3);

OC_END_C

#endif
