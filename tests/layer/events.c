/* Stands between events and those who watch them: to report commands as faulted, and to lend a callback its event. */
#include "layer/parts.h"

#include <stdatomic.h>
#include <stdlib.h>

static _Atomic cl_int finished_status = CL_COMPLETE;

void layer_fault_commands(cl_int status) {
    finished_status = status;
}

static cl_int as_reported(cl_int status) {
    return status == CL_COMPLETE ? finished_status : status;
}

static cl_int CL_API_CALL wait_for_events(cl_uint count, const cl_event *events) {
    cl_int code = layer_driver.clWaitForEvents(count, events);
    return code == CL_SUCCESS && finished_status != CL_COMPLETE ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : code;
}

static cl_int CL_API_CALL get_event_info(cl_event event, cl_event_info query, size_t size, void *value,
                                         size_t *needed) {
    cl_int code = layer_driver.clGetEventInfo(event, query, size, value, needed);
    cl_int *status = value;
    if (code == CL_SUCCESS && query == CL_EVENT_COMMAND_EXECUTION_STATUS && status) *status = as_reported(*status);
    return code;
}

typedef struct callback {
    layer_event_callback function;
    void *user;
} callback;

/* The driver keeps the event alive until this returns, so the application may use it after its last release. */
static void CL_CALLBACK relay(cl_event event, cl_int status, void *stored) {
    callback wanted = *(callback *)stored;
    free(stored);
    const void *lent_before = layer_lend(event);
    wanted.function(event, as_reported(status), wanted.user);
    layer_lend(lent_before);
}

static cl_int CL_API_CALL set_callback(cl_event event, cl_int status, layer_event_callback function, void *user) {
    if (!function) return CL_INVALID_VALUE;
    callback *stored = malloc(sizeof *stored);
    if (!stored) return CL_OUT_OF_HOST_MEMORY;
    *stored = (callback){ function, user };
    cl_int code = layer_driver.clSetEventCallback(event, status, relay, stored);
    if (code != CL_SUCCESS) free(stored);
    return code;
}

void layer_alter_events(void) {
    layer_below.clWaitForEvents = wait_for_events;
    layer_below.clGetEventInfo = get_event_info;
    layer_below.clSetEventCallback = set_callback;
}
