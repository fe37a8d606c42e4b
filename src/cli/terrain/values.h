/* The values of options. Each function ends the program with a usage error that names `option` if `text` is wrong. */
#ifndef OCIUS_CLI_TERRAIN_VALUES_H
#define OCIUS_CLI_TERRAIN_VALUES_H

#include "support/command.h"

/* A whole number from `least` to `most`. */
size_t count_value(const command *self, const char *option, const char *text, size_t least, size_t most);
/* Any number, even nan. */
double number_value(const command *self, const char *option, const char *text);
float float_value(const command *self, const char *option, const char *text, double least, double most);
/* "WxH", or one number for both: a grid's columns and rows. */
void size_value(const command *self, const char *option, const char *text, size_t *columns, size_t *rows);
/* "XxZ", or one positive number for both. */
void cell_value(const command *self, const char *option, const char *text, float *cell_x, float *cell_z);
/* "LOW:HIGH", rising. */
void range_value(const command *self, const char *option, const char *text, double *low, double *high);
/* The position of `text` among `words`, counted from 1. They are written as "one, two, three". */
int word_value(const command *self, const char *option, const char *text, const char *words);

#endif
