/* Small pieces of text for people to read. */
#ifndef OCIUS_CLI_TEXT_H
#define OCIUS_CLI_TEXT_H

#include <ocius/base.h>

typedef struct short_text {
    char text[32];
} short_text;

/* "812 B", "1.5 MiB". */
short_text size_text(uint64_t bytes);
/* "12 s", "3 min", "5 h", "40 d". */
short_text age_text(double seconds);

/* snprintf() for messages, where being cut short does no harm. */
void write_text(char *text, size_t size, const char *format, ...) OC_PRINTF(3);
#define SET_TEXT(array, ...) write_text(array, sizeof(array), __VA_ARGS__)

/* The environment variable, or NULL if it is unset or empty, as the library reads it. */
const char *variable(const char *name);

#endif
