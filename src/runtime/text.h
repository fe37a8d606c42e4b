/* A growing run of bytes, kept NUL-terminated. Running out of memory sticks, so callers check once, at the end. */
#ifndef OCIUS_RUNTIME_TEXT_H
#define OCIUS_RUNTIME_TEXT_H

#include <ocius/base.h>

#include <stdarg.h>

#ifdef __GNUC__
#define OC__VPRINTF(format_index) __attribute__((format(printf, format_index, 0)))
#else
#define OC__VPRINTF(format_index)
#endif

typedef struct oc__text {
    char *bytes;
    size_t length;
    size_t capacity;
    bool failed;
} oc__text;

/* Lengthens the text and returns the new part to be filled, or NULL. */
char *oc__text_grow(oc__text *text, size_t length);
void oc__text_append(oc__text *text, const void *bytes, size_t length);
void oc__text_print(oc__text *text, const char *format, ...) OC_PRINTF(2);
void oc__text_vprint(oc__text *text, const char *format, va_list args) OC__VPRINTF(2);
/* Never NULL. */
const char *oc__text_string(const oc__text *text);
void oc__text_free(oc__text *text);

/* Whether `word` stands whole in a space-separated list. */
bool oc__has_word(const char *list, const char *word);

/* The first version in the text: 120 for "OpenCL 1.2". */
unsigned oc__version_number(const char *text);

#endif
