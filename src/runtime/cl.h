/* The OpenCL headers, set up once. Only 1.2 functions are linked; later ones are looked up at run time. */
#ifndef OCIUS_RUNTIME_CL_H
#define OCIUS_RUNTIME_CL_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <CL/cl_ext.h>
#include <CL/cl_gl.h>

#include "runtime/length.h"

#endif
