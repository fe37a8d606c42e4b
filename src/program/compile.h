/* The calls to the driver's compiler. They read only what is fixed in an environment, and need no lock. */
#ifndef OCIUS_PROGRAM_COMPILE_H
#define OCIUS_PROGRAM_COMPILE_H

#include "runtime/env.h"

#define OC__WITH_SIGNATURES "-cl-kernel-arg-info"

/* `options` are the user's. On OC_ERROR_BUILD the draft is the compiler's log. `warnings` may be NULL. */
oc_status oc__compile_source(const oc_env *env, const char *text, const char *options, const char *own_options,
                             cl_program *program, oc__text *warnings);

/* NULL if the driver rejects the binary. */
cl_program oc__compile_binary(const oc_env *env, const void *binary, size_t size, const char *options);

bool oc__compile_append_binary(cl_program program, oc__text *out);

#endif
