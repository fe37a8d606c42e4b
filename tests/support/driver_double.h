/*
 * The test program defines a few OpenCL functions itself and passes them on to the real driver, with the lies set here.
 * That checks Ocius's logic for drivers that are not at hand; it is no evidence about those drivers.
 */
#ifndef OCIUS_TESTS_DRIVER_DOUBLE_H
#define OCIUS_TESTS_DRIVER_DOUBLE_H

#include <CL/cl.h>

#include <stdbool.h>

typedef struct device_lies {
    cl_device_type type;
    const char *version;
    const char *extensions;
    const char *uuid; /* 16 bytes. */
} device_lies;

extern struct driver_double {
    device_lies devices[2]; /* In the order in which Ocius first asks about them. */
    const char *driver_version;
    bool reject_binaries;
    bool reject_gl_contexts;
    bool no_argument_info;
    bool commands_fault;
    int source_programs; /* These three count calls. */
    int binary_programs;
    int gl_contexts;
} driver_double;

/* Hides every driver but PoCL, and has it show two CPU devices. Call it before any OpenCL call. */
void use_two_pocl_devices(void);

#endif
