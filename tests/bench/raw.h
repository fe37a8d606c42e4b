/* Hand-written OpenCL, for the peers. */
#ifndef OCIUS_BENCH_RAW_H
#define OCIUS_BENCH_RAW_H

#include <CL/cl.h>

typedef struct raw {
    cl_context context;
    cl_command_queue queue;
    cl_program program;
    cl_kernel kernel;
} raw;

/* Takes over `context`, and builds the kernel "k". */
raw raw_open(cl_context context, cl_device_id device, const char *source);
void raw_close(raw *peer);

#endif
