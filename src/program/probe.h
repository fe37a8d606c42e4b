/* Drivers give only the names of typedefs and structs. A generated kernel asks the device what is behind them. */
#ifndef OCIUS_PROGRAM_PROBE_H
#define OCIUS_PROGRAM_PROBE_H

#include "program/program.h"

/* Fills in the type and size of each parameter that has none, where the compiler can tell. */
oc_status oc__probe_signatures(oc__program *program);

/* OC_ERROR_SIGNATURE, with both layouts in the draft, unless the device's `type_name` is laid out as `layout` says. */
oc_status oc__probe_layout(oc__program *program, const char *type_name, size_t device_size, const oc_layout *layout);

#endif
