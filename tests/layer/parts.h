/* What the layer's files share. A call goes from wrappers.c through `layer_below` to `layer_driver`. */
#ifndef OCIUS_TESTS_LAYER_PARTS_H
#define OCIUS_TESTS_LAYER_PARTS_H

#include "layer/controls.h"
#include "layer/entry_points.h"

#include <CL/cl_icd.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* entry.c */
extern cl_icd_dispatch layer_driver;
/* The driver's table, with the entries that the layer_alter_ functions have replaced. */
extern cl_icd_dispatch layer_below;
_Noreturn void layer_abort(const char *problem, const char *subject);
/* Gives `bytes` as the result of a clGet...Info call. */
cl_int layer_reply(const void *bytes, size_t length, size_t size, void *value, size_t *needed);

/* wrappers.c */
void layer_wrap(cl_icd_dispatch *table);

/* calls.c */
#define LAYER_CALL_ID(name, ...) CALL_##name,
typedef enum layer_call {
    LAYER_ENTRY_POINTS(LAYER_CALL_ID, LAYER_CALL_ID, LAYER_CALL_ID, LAYER_CALL_ID, LAYER_CALL_ID) LAYER_CALLS
} layer_call;
const char *layer_call_name(layer_call call);
/* Counts the call, and returns the code that it must fail with, or CL_SUCCESS. */
cl_int layer_admit(layer_call call);
long layer_calls(const char *name);
void layer_reset_calls(void);
void layer_fail(layer_failure failure);
const char *layer_failed_call(void);
void layer_stop_failing(void);

/* references.c */
void layer_hold(layer_kind kind, const void *handle);
/* These two flag a handle that the application does not hold. */
bool layer_drop(layer_call call, layer_kind kind, const void *handle);
void layer_check(layer_call call, layer_kind kind, const void *handle);
/* Lets this thread use one handle without holding it, and returns the one that it could before. */
const void *layer_lend(const void *handle);
long layer_references(layer_kind kind);
long layer_misuses(void);

/* devices.c */
void layer_alter_devices(void);
void layer_answer(int device, cl_device_info query, const void *bytes, size_t size);
void layer_fail_query(int device, cl_device_info query, cl_int code);
/* SIZE_MAX unless the test has set one. */
size_t layer_group_limit(cl_device_id device);

/* kernels.c */
void layer_alter_kernels(void);

/* events.c */
void layer_alter_events(void);
void layer_fault_commands(cl_int status);

/* gl_contexts.c */
void layer_alter_gl_contexts(void);
void layer_reject_gl_contexts(void);
long layer_gl_contexts(void);

#endif
