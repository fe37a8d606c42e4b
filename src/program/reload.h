/* Where a kernel's source came from, so that it can be read again. Kernels of one desc share an origin. */
#ifndef OCIUS_PROGRAM_RELOAD_H
#define OCIUS_PROGRAM_RELOAD_H

#include "program/kernel.h"

oc_status oc__origin_keep(oc_kernel *kernel, const oc_kernel_desc *desc);
/* NULL is ignored. */
void oc__origin_release(struct oc__origin *origin);

#endif
