#ifndef OCIUS_MULTI_SHARES_H
#define OCIUS_MULTI_SHARES_H

#include <stddef.h>

/* Writes where each of the members' parts starts, and then `count`. A share of 0 gets nothing. NULL: equal shares. */
void oc__deal(const double *shares, size_t members, size_t count, size_t *starts);

#endif
