#include "runtime/error.h"

#include "runtime/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char draft[OC__MESSAGE_SIZE];
static _Thread_local oc__failure last;
static _Thread_local char causes[OC__ANY_HANDLE + 1][OC__MESSAGE_SIZE / 4];
static _Thread_local oc__handle_kind null_kind; /* Of the latest NULL handle. */

OC__VPRINTF(2) static void format_message(char message[OC__MESSAGE_SIZE], const char *format, va_list args) {
    static const char cut[] = " [cut short]";
    if (vsnprintf(message, OC__MESSAGE_SIZE, format, args) >= OC__MESSAGE_SIZE)
        memcpy(message + OC__MESSAGE_SIZE - sizeof cut, cut, sizeof cut);
}

void oc__draft_write(const char *format, ...) {
    char message[OC__MESSAGE_SIZE];
    va_list args;
    va_start(args, format);
    format_message(message, format, args);
    va_end(args);
    memcpy(draft, message, strlen(message) + 1);
}

const char *oc__draft(void) {
    return draft;
}

void oc__draft_null(oc__handle_kind kind, const char *what) {
    null_kind = kind;
    if (causes[kind][0])
        oc__draft_write("%s is NULL. This failed earlier: %s", what, causes[kind]);
    else
        oc__draft_write("%s is NULL. Check what its create call returned.", what);
}

static void write_log(const oc__log *log, oc_log_level level, const char *message) {
    if (log && log->write)
        log->write(level, message, log->user);
    else
        fprintf(stderr, "ocius %s: %s\n", level == OC_LOG_ERROR ? "error" : "warning", message);
}

oc_status oc__publish(const oc__log *log, oc_status status) {
    if (status == OC_OK) return OC_OK;
    last.status = status;
    memcpy(last.message, draft, strlen(draft) + 1);
    write_log(log, OC_LOG_ERROR, last.message);
    return status;
}

oc_status oc__publish_call(const oc__log *log, const char *call, oc_status status) {
    return status ? oc__publish(log, oc__error(status, "%s: %s", call, draft)) : OC_OK;
}

void oc__publish_create(const oc__log *log, oc__handle_kind kind, const char *call, oc_status status) {
    if (!status) return;
    if (call) oc__draft_write("%s: %s", call, draft);
    /* A create call that was itself given a NULL handle passes the first cause on. */
    char kept[sizeof causes[0]];
    snprintf(kept, sizeof kept, "%.*s", (int)sizeof kept - 1,
             status == OC_ERROR_NULL_HANDLE && causes[null_kind][0] ? causes[null_kind] : draft);
    memcpy(causes[kind], kept, sizeof kept);
    memcpy(causes[OC__ANY_HANDLE], kept, sizeof kept);
    oc__publish(log, status);
}

oc_status oc__republish(oc_status status, const char *message) {
    last.status = status;
    memmove(last.message, message, strlen(message) + 1);
    return status;
}

const oc__failure *oc__last_failure(void) {
    return &last;
}

void oc__warn(const oc__log *log, const char *format, ...) {
    char message[OC__MESSAGE_SIZE];
    va_list args;
    va_start(args, format);
    format_message(message, format, args);
    va_end(args);
    write_log(log, OC_LOG_WARNING, message);
}

const char *oc_last_error(void) {
    return last.message;
}

oc_status oc_last_status(void) {
    return last.status;
}

#define NAME(code)                                                                                                     \
    case code: return #code

const char *oc_status_name(oc_status status) {
    switch (status) {
        NAME(OC_OK);
        NAME(OC_ERROR_INVALID);
        NAME(OC_ERROR_NULL_HANDLE);
        NAME(OC_ERROR_NO_DEVICE);
        NAME(OC_ERROR_FILE);
        NAME(OC_ERROR_BUILD);
        NAME(OC_ERROR_SIGNATURE);
        NAME(OC_ERROR_RANGE);
        NAME(OC_ERROR_MEMORY);
        NAME(OC_ERROR_GL);
        NAME(OC_ERROR_INTEROP);
        NAME(OC_ERROR_DRIVER);
        NAME(OC_ERROR_LOST);
        NAME(OC_ERROR_TIMEOUT);
        NAME(OC_ERROR_CANCELLED);
        NAME(OC_ERROR_UNSUPPORTED);
    }
    return "an unknown status";
}

const char *oc__cl_error_name(cl_int code) {
    switch (code) {
        NAME(CL_DEVICE_NOT_FOUND);
        NAME(CL_DEVICE_NOT_AVAILABLE);
        NAME(CL_COMPILER_NOT_AVAILABLE);
        NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE);
        NAME(CL_OUT_OF_RESOURCES);
        NAME(CL_OUT_OF_HOST_MEMORY);
        NAME(CL_BUILD_PROGRAM_FAILURE);
        NAME(CL_MAP_FAILURE);
        NAME(CL_IMAGE_FORMAT_NOT_SUPPORTED);
        NAME(CL_INVALID_IMAGE_SIZE);
        NAME(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
        NAME(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        NAME(CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
        NAME(CL_INVALID_VALUE);
        NAME(CL_INVALID_PLATFORM);
        NAME(CL_INVALID_DEVICE);
        NAME(CL_INVALID_CONTEXT);
        NAME(CL_INVALID_COMMAND_QUEUE);
        NAME(CL_INVALID_HOST_PTR);
        NAME(CL_INVALID_MEM_OBJECT);
        NAME(CL_INVALID_BINARY);
        NAME(CL_INVALID_BUILD_OPTIONS);
        NAME(CL_INVALID_PROGRAM_EXECUTABLE);
        NAME(CL_INVALID_KERNEL_NAME);
        NAME(CL_INVALID_ARG_VALUE);
        NAME(CL_INVALID_ARG_SIZE);
        NAME(CL_INVALID_KERNEL_ARGS);
        NAME(CL_INVALID_WORK_GROUP_SIZE);
        NAME(CL_INVALID_WORK_ITEM_SIZE);
        NAME(CL_INVALID_EVENT);
        NAME(CL_INVALID_OPERATION);
        NAME(CL_INVALID_GL_OBJECT);
        NAME(CL_INVALID_BUFFER_SIZE);
        NAME(CL_INVALID_GLOBAL_WORK_SIZE);
        NAME(CL_INVALID_PROPERTY);
        NAME(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
        NAME(CL_PLATFORM_NOT_FOUND_KHR);
    default: return "an OpenCL error";
    }
}

oc_status oc__check(cl_int code, const char *call) {
    if (code == CL_SUCCESS) return OC_OK;
    if (code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_HOST_MEMORY)
        return oc__error(OC_ERROR_MEMORY, "%s ran out of memory (%s). Destroy some buffers, or ask for less.", call,
                         oc__cl_error_name(code));
    return oc__error(OC_ERROR_DRIVER, "%s failed with %s (%d)", call, oc__cl_error_name(code), code);
}
