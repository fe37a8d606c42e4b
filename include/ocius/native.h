/* The OpenCL objects underneath. They are borrowed: retain one to keep it past its owner. NULL gives NULL. */
#ifndef OCIUS_NATIVE_H
#define OCIUS_NATIVE_H

#include <ocius/base.h>

OC_BEGIN_C

/* These structs are what cl_device_id and the others point to, so no OpenCL header is needed here. */
OC_API struct _cl_device_id *oc_native_device(const oc_env *env);
OC_API struct _cl_context *oc_native_context(const oc_env *env);
OC_API struct _cl_command_queue *oc_native_queue(const oc_env *env);

/** A shared buffer's may be used between oc_gl_take() and oc_gl_handoff() only. */
OC_API struct _cl_mem *oc_native_buffer(const oc_buffer *buffer);

/** Make your own cl_kernel from it: a launch relies on the arguments that its kernel was last given. */
OC_API struct _cl_program *oc_native_program(const oc_kernel *kernel);

OC_END_C

#endif
