/* Using OpenCL objects that others made. */
#ifndef OCIUS_RUNTIME_ADOPT_H
#define OCIUS_RUNTIME_ADOPT_H

#include "runtime/env.h"

/* Retains the desc's context and queue for the environment, and passes over the devices that they rule out. */
oc_status oc__env_adopt(oc_env *env, const oc_env_desc *desc, oc__device_list *list);

/* Checks that `memory` is of the environment's context, and retains it. */
oc_status oc__adopt_memory(oc_env *env, cl_mem memory, oc__block *block);

#endif
