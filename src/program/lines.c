#include "program/lines.h"

#include <string.h>

void oc__lines_normalise(const char *raw, oc__text *text) {
    if (strncmp(raw, "\xef\xbb\xbf", 3) == 0) raw += 3;
    do {
        size_t length = strcspn(raw, "\r\n");
        oc__text_append(text, raw, length);
        oc__text_append(text, "\n", 1);
        raw += length;
        if (*raw) raw += raw[0] == '\r' && raw[1] == '\n' ? 2 : 1;
    } while (*raw);
}

oc__lines oc__lines_begin(const char *text) {
    return (oc__lines){ .start = text };
}

bool oc__span_is(oc__span span, const char *string) {
    return span.length == strlen(string) && strncmp(span.start, string, span.length) == 0;
}

/* Passes blanks and comments; stops at the line's end. */
static const char *skip_space(oc__lines *lines, const char *at) {
    while (at < lines->end && !lines->in_line_comment) {
        if (lines->in_comment) {
            lines->in_comment = !(at[0] == '*' && at[1] == '/');
            at += lines->in_comment ? 1 : 2;
        } else if (at[0] == '/' && (at[1] == '*' || at[1] == '/')) {
            lines->in_comment = at[1] == '*';
            lines->in_line_comment = at[1] == '/';
            at += 2;
        } else if (strchr(" \t\v\f", *at)) {
            at++;
        } else {
            return at;
        }
    }
    return lines->end;
}

size_t oc__word_length(const char *at) {
    return strspn(at, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
}

static oc__span read_word(oc__lines *lines, const char *at) {
    at = skip_space(lines, at);
    return (oc__span){ at, oc__word_length(at) };
}

static const char *skip_token(const oc__lines *lines, const char *at) {
    if (lines->visit && oc__word_length(at)) return at + oc__word_length(at);
    char quote = *at++;
    if (quote != '"' && quote != '\'') return at;
    while (at < lines->end && *at != quote) at += *at == '\\' ? 2 : 1;
    return at < lines->end ? at + 1 : lines->end;
}

bool oc__lines_next(oc__lines *lines) {
    if (lines->end) lines->start = lines->end + 1;
    if (!*lines->start) return false;
    lines->end = strchr(lines->start, '\n');
    lines->number++;
    lines->in_line_comment &= lines->continued;
    lines->directive = lines->word = (oc__span){ lines->start, 0 };

    const char *at = skip_space(lines, lines->start);
    lines->code = at < lines->end ? at : NULL;
    if ((*at == '#' || strncmp(at, "%:", 2) == 0) && !lines->continued) {
        lines->directive = read_word(lines, at + (*at == '#' ? 1 : 2));
        lines->word = read_word(lines, lines->directive.start + lines->directive.length);
        at = lines->word.start;
    }
    for (at = skip_space(lines, at); at < lines->end; at = skip_space(lines, at)) {
        const char *token = at;
        at = skip_token(lines, at);
        if (lines->visit) lines->visit((oc__span){ token, (size_t)(at - token) }, lines->user);
    }
    lines->continued = lines->end > lines->start && lines->end[-1] == '\\';
    return true;
}
