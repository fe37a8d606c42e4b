/*
 * An OpenCL layer that watches the real driver, fails its calls and makes it lie; these are a test's controls over it.
 * That checks Ocius's logic for drivers that are not at hand, and is no evidence about those drivers.
 * Any thread may use the controls. Functions that a program gets from the driver by address bypass every layer.
 */
#ifndef OCIUS_TESTS_LAYER_CONTROLS_H
#define OCIUS_TESTS_LAYER_CONTROLS_H

#include <CL/cl.h>

#include <stdbool.h>

typedef enum layer_kind {
    LAYER_CONTEXT,
    LAYER_QUEUE,
    LAYER_MEM,
    LAYER_SAMPLER,
    LAYER_PROGRAM,
    LAYER_KERNEL,
    LAYER_EVENT,
    LAYER_KINDS
} layer_kind;

static inline const char *layer_kind_name(layer_kind kind) {
    static const char *const names[] = { "context", "queue", "mem", "sampler", "program", "kernel", "event" };
    return names[kind];
}

typedef struct layer_failure {
    const char *call;  /* Only calls of this name are counted and failed. NULL: all but releases. */
    long nth;          /* 1, or 0, is the next such call. */
    bool from_then_on; /* Otherwise only that one. */
    cl_int code;       /* 0: CL_OUT_OF_HOST_MEMORY. */
} layer_failure;

enum {
    LAYER_EVERY_DEVICE = -1,
    LAYER_EVERY_QUERY = 0
};

/* A name that the layer does not wrap aborts the test, so that a misspelt one cannot pass for a call never made. */
typedef struct layer_controls {
    /* The references that the application holds: creates, retains and events from enqueues, less releases. */
    long (*references)(layer_kind kind);
    /* Calls on a handle that it holds no reference to. Each is described on stderr; such a release is refused. */
    long (*misuses)(void);

    /* Failed calls count too. NULL gives the total without releases, which is the range of layer_failure.nth. */
    long (*calls)(const char *name);
    void (*reset_calls)(void);

    /* Adds a rule, of up to eight. A failed call does not reach the driver. */
    void (*fail)(layer_failure failure);
    /* The first call that a rule has failed, or NULL. */
    const char *(*failed_call)(void);
    /* Drops the rules, and forgets the failed call. */
    void (*stop_failing)(void);

    /*
     * Changes clGetDeviceInfo; the latest change to a query wins. Devices count from 0, across platforms, in the
     * loader's order. The bytes are copied. Only CL_DEVICE_MAX_WORK_GROUP_SIZE is also enforced, on kernels.
     */
    void (*answer)(int device, cl_device_info query, const void *bytes, size_t size);
    void (*fail_query)(int device, cl_device_info query, cl_int code);

    /* Commands still run, but until this is given CL_SUCCESS, waits fail and each finished event has this status. */
    void (*fault_commands)(cl_int status);

    void (*reject_gl_contexts)(void);
    /* How many contexts that share with GL have been asked for. */
    long (*gl_contexts)(void);
} layer_controls;

#endif
