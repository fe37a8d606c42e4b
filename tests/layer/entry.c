/* What the layer exports: two functions for the ICD loader, and the controls for the test. */
#include "layer/parts.h"

#include <CL/cl_layer.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

cl_icd_dispatch layer_driver;
cl_icd_dispatch layer_below;

EXPORTED const layer_controls ocius_layer_controls = {
    .references = layer_references,
    .misuses = layer_misuses,
    .calls = layer_calls,
    .reset_calls = layer_reset_calls,
    .fail = layer_fail,
    .failed_call = layer_failed_call,
    .stop_failing = layer_stop_failing,
    .answer = layer_answer,
    .fail_query = layer_fail_query,
    .fault_commands = layer_fault_commands,
    .reject_gl_contexts = layer_reject_gl_contexts,
    .gl_contexts = layer_gl_contexts,
};

void layer_abort(const char *problem, const char *subject) {
    fprintf(stderr, "test layer: %s %s\n", problem, subject);
    abort();
}

cl_int layer_reply(const void *bytes, size_t length, size_t size, void *value, size_t *needed) {
    if (value && size < length) return CL_INVALID_VALUE;
    if (value) memcpy(value, bytes, length);
    if (needed) *needed = length;
    return CL_SUCCESS;
}

EXPORTED cl_int CL_API_CALL clGetLayerInfo(cl_layer_info query, size_t size, void *value, size_t *needed) {
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (query != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
    return layer_reply(&version, sizeof version, size, value, needed);
}

EXPORTED cl_int CL_API_CALL clInitLayer(cl_uint count, const cl_icd_dispatch *target, cl_uint *count_out,
                                        const cl_icd_dispatch **table_out) {
    static cl_icd_dispatch table;
    const cl_uint entries = sizeof table / sizeof table.clFinish;
    if (count < entries) return CL_INVALID_VALUE;
    table = layer_below = layer_driver = *target;
    layer_alter_devices();
    layer_alter_kernels();
    layer_alter_events();
    layer_alter_gl_contexts();
    layer_wrap(&table);
    *count_out = entries;
    *table_out = &table;
    return CL_SUCCESS;
}
