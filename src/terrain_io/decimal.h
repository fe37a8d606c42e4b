/* Reads plain decimal numbers several times as fast as strtod(), where an ASCII grid would spend most of its time. */
#ifndef OCIUS_TERRAIN_IO_DECIMAL_H
#define OCIUS_TERRAIN_IO_DECIMAL_H

#include <stdbool.h>

/*
 * Exact up to 15 digits, and past that far closer than a float can tell. False unless the whole word is such a number,
 * with a modest exponent; strtod() must then decide.
 */
bool oc__read_decimal(const char *word, double *number);

#endif
