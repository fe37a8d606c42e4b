/* A set of bytes, as sorted ranges that neither overlap nor touch. Emptying it keeps its room. */
#ifndef OCIUS_GL_RANGES_H
#define OCIUS_GL_RANGES_H

#include <stdbool.h>
#include <stddef.h>

typedef struct oc__range {
    size_t begin;
    size_t end;
} oc__range;

typedef struct oc__ranges {
    oc__range *items;
    size_t count;
    size_t room;
} oc__ranges;

/* These return false if there is no memory. After a reserve, that many adds cannot fail. */
bool oc__ranges_reserve(oc__ranges *set, size_t more);
bool oc__ranges_add(oc__ranges *set, oc__range range);
bool oc__ranges_add_all(oc__ranges *set, const oc__ranges *others);
/* Adds the parts of `range` that `have` lacks. */
bool oc__ranges_add_missing(oc__ranges *set, const oc__ranges *have, oc__range range);

bool oc__ranges_cover(const oc__ranges *set, oc__range range);
size_t oc__ranges_bytes(const oc__ranges *set);
void oc__ranges_free(oc__ranges *set);

#endif
