/*
 * A program as one text. Ocius expands the includes itself: -I is not portable, and the cache key must cover every
 * file. It does not evaluate conditions, so it expands every branch, and turns what it cannot expand into an #error
 * that fires only if the compiler gets there.
 */
#ifndef OCIUS_PROGRAM_SOURCE_H
#define OCIUS_PROGRAM_SOURCE_H

#include "runtime/text.h"

#include <ocius/kernel.h>

typedef struct oc__source {
    oc__text name;
    oc__text text;
    oc__text options;
    bool reads_files;
    bool generated; /* By Ocius, around a program that has been checked and warned about. */
} oc__source;

oc_status oc__source_load(const oc_kernel_desc *desc, oc__source *source);
void oc__source_free(oc__source *source);

/* Appends "file:line" for a line of the expanded text, by following its #line directives. */
void oc__source_locate(const char *text, size_t line, oc__text *location);

#endif
