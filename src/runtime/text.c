#include "runtime/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *oc__text_grow(oc__text *text, size_t length) {
    if (length > SIZE_MAX / 4 - text->length) text->failed = true;
    if (text->failed) return NULL;
    size_t needed = text->length + length + 1;
    if (needed > text->capacity) {
        size_t capacity = needed + needed / 2 + 64;
        char *bytes = realloc(text->bytes, capacity);
        if (!bytes) {
            text->failed = true;
            return NULL;
        }
        text->bytes = bytes;
        text->capacity = capacity;
    }
    char *added = text->bytes + text->length;
    text->length += length;
    text->bytes[text->length] = '\0';
    return added;
}

void oc__text_append(oc__text *text, const void *bytes, size_t length) {
    char *added = oc__text_grow(text, length);
    if (added && length) memcpy(added, bytes, length);
}

void oc__text_vprint(oc__text *text, const char *format, va_list args) {
    va_list again;
    va_copy(again, args);
    int length = vsnprintf(NULL, 0, format, args);
    char *added = oc__text_grow(text, (size_t)length);
    if (added) vsnprintf(added, (size_t)length + 1, format, again);
    va_end(again);
}

void oc__text_print(oc__text *text, const char *format, ...) {
    va_list args;
    va_start(args, format);
    oc__text_vprint(text, format, args);
    va_end(args);
}

const char *oc__text_string(const oc__text *text) {
    return text->bytes ? text->bytes : "";
}

void oc__text_free(oc__text *text) {
    free(text->bytes);
    *text = (oc__text){ 0 };
}

bool oc__has_word(const char *list, const char *word) {
    size_t length = strlen(word);
    for (const char *at = strstr(list, word); at; at = strstr(at + length, word))
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0')) return true;
    return false;
}

unsigned oc__version_number(const char *text) {
    char *after = NULL;
    unsigned long major = strtoul(text + strcspn(text, "0123456789"), &after, 10);
    return (unsigned)(100 * major + (*after == '.' ? 10 * strtoul(after + 1, NULL, 10) : 0));
}
