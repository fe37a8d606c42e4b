/* What a program's text shows about the ways in which its kernels may be launched. Any doubt counts against. */
#ifndef OCIUS_PROGRAM_TRAITS_H
#define OCIUS_PROGRAM_TRAITS_H

#include "program/source.h"

typedef struct oc__traits {
    bool known;
    /* It can tell how its range is cut into work-groups, or how large that is. */
    bool sees_groups;
    /* It declares local variables, so what happens when another kernel calls one of its own is up to the driver. */
    bool declares_local;
    /* It has variables of its own in global memory, which a second program would not share. */
    bool has_globals;
} oc__traits;

oc__traits oc__traits_of(const oc__source *source);

#endif
