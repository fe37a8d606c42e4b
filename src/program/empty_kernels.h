/* The way round a compiler that cannot describe a kernel without parameters. */
#ifndef OCIUS_PROGRAM_EMPTY_KERNELS_H
#define OCIUS_PROGRAM_EMPTY_KERNELS_H

#include "program/program.h"

/* Builds the program without argument information, and takes its signatures from a twin with no such kernel. */
oc_status oc__build_with_empty_kernels(oc__program *program);

#endif
