#ifndef OCIUS_SUPPORT_NUMBERS_H
#define OCIUS_SUPPORT_NUMBERS_H

#include <stdbool.h>
#include <stddef.h>

/* Reads the value of a command-line flag. If it is no whole number from `min` to `max`, says so on stderr. */
bool parse_count(const char *flag, const char *text, size_t min, size_t max, size_t *value);

#endif
