/* Reads OpenCL C a line at a time, understanding just enough to tell directives from comments and strings. */
#ifndef OCIUS_PROGRAM_LINES_H
#define OCIUS_PROGRAM_LINES_H

#include "runtime/text.h"

typedef struct oc__span {
    const char *start;
    size_t length;
} oc__span;

typedef struct oc__lines {
    const char *start; /* The current line, without its newline. */
    const char *end;
    size_t number;
    const char *code;   /* Its first character that is neither blank nor comment, or NULL. */
    oc__span directive; /* "include" on an #include line; empty on others. */
    oc__span word;      /* The identifier after the directive's name; where there is none, empty but in its place. */
    bool in_comment;    /* These three describe the line's end. */
    bool in_line_comment;
    bool continued;
    /* If set, is shown each word, string and other character that is no comment, but for a directive's own name. */
    void (*visit)(oc__span token, void *user);
    void *user;
} oc__lines;

/* Drops a byte-order mark, turns CRLF and CR into LF, and ends the text with a newline. */
void oc__lines_normalise(const char *raw, oc__text *text);
/* `text` must be normalised. */
oc__lines oc__lines_begin(const char *text);
bool oc__lines_next(oc__lines *lines);

/* Of the identifier or number that starts there. */
size_t oc__word_length(const char *at);
bool oc__span_is(oc__span span, const char *string);

#endif
