/* Converting a host number to a kernel's scalar type. */
#ifndef OCIUS_PROGRAM_NUMBERS_H
#define OCIUS_PROGRAM_NUMBERS_H

#include <ocius/args.h>
#include <ocius/status.h>

/* `number` is OC_ARG_SIGNED, _UNSIGNED or _REAL. Floating types round; an integer type must hold the exact value. */
oc_status oc__number_convert(const oc_arg *number, oc_type to, void *converted);

#endif
