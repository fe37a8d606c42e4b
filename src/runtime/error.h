/*
 * A failure is drafted where it happens, and published once by the public function that gives up. Drafts are silent, so
 * an attempt that has a fallback (a sharing path, a cached binary) leaves no trace in oc_last_error() or the log.
 */
#ifndef OCIUS_RUNTIME_ERROR_H
#define OCIUS_RUNTIME_ERROR_H

#include "runtime/cl.h"

#include <ocius/status.h>

enum {
    OC__MESSAGE_SIZE = 4096
};

/* Not a failure: the lock was released for a wait or slow work, so the caller starts over. */
#define OC__AGAIN ((oc_status)0x7f)

/* How something ended. A failure that an environment keeps has an id, by which it is known wherever it travels. */
typedef struct oc__outcome {
    oc_status status;
    const char *message;
    uint64_t id;
} oc__outcome;

typedef struct oc__failure {
    oc_status status;
    uint64_t id;
    bool inherited; /* From another future, through a gate. */
    char message[OC__MESSAGE_SIZE];
} oc__failure;

typedef struct oc__log {
    oc_log_fn write;
    void *user;
} oc__log;

/* The arguments may point into the current draft, to add context to it. */
void oc__draft_write(const char *format, ...) OC_PRINTF(1);
const char *oc__draft(void);

static inline oc__outcome oc__drafted(oc_status status) {
    return (oc__outcome){ status, oc__draft(), 0 };
}

static inline oc__outcome oc__outcome_of(const oc__failure *failure) {
    return (oc__outcome){ failure->status, failure->message, failure->id };
}

/* Drafts a message and yields `status`. A macro, so that static analysis sees that it is never OC_OK. */
#define oc__error(status, ...) (oc__draft_write(__VA_ARGS__), (oc_status)(status))
#define oc__error_memory() oc__error(OC_ERROR_MEMORY, "the host is out of memory")

#define oc__error_thread() oc__error(OC_ERROR_MEMORY, "the host cannot start another thread")

typedef enum oc__handle_kind {
    OC__ENV_HANDLE,
    OC__BUFFER_HANDLE,
    OC__IMAGE_HANDLE,
    OC__KERNEL_HANDLE,
    OC__ANY_HANDLE
} oc__handle_kind;

/* `what` is "oc_launch: the kernel". Adds this thread's latest failure to create that kind of handle. */
#define oc__error_null(kind, what) (oc__draft_null(kind, what), (oc_status)OC_ERROR_NULL_HANDLE)
void oc__draft_null(oc__handle_kind kind, const char *what);

/* OC_OK for CL_SUCCESS; otherwise drafts "`call` failed with CL_...". */
oc_status oc__check(cl_int code, const char *call);
const char *oc__cl_error_name(cl_int code);

/* Makes the draft this thread's last error and logs it, unless `status` is OC_OK. `log` may be NULL. */
oc_status oc__publish(const oc__log *log, oc_status status);
/* The same with "`call`: " before the draft. */
oc_status oc__publish_call(const oc__log *log, const char *call, oc_status status);
/* The same for a create call, whose failure is remembered as the cause of a NULL handle. */
void oc__publish_create(const oc__log *log, oc__handle_kind kind, const char *call, oc_status status);
/* Makes this the thread's last error without logging it. */
oc_status oc__republish(oc_status status, const char *message);
const oc__failure *oc__last_failure(void);

void oc__warn(const oc__log *log, const char *format, ...) OC_PRINTF(2);

#endif
