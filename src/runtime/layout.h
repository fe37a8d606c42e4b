/* An environment keeps one checked copy of each struct description, so that equal ones have equal addresses. */
#ifndef OCIUS_RUNTIME_LAYOUT_H
#define OCIUS_RUNTIME_LAYOUT_H

#include "runtime/env.h"

#include <ocius/types.h>

oc_status oc__layout_intern(oc_env *env, const oc_layout *layout, const oc_layout **interned);
void oc__layouts_free(oc_env *env);

/* Appends "16 bytes { position: float, 12 bytes at 0; ... }". */
void oc__layout_describe(const oc_layout *layout, oc__text *text);

#endif
