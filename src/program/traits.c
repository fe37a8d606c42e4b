#include "program/traits.h"

#include "program/lines.h"
#include "runtime/cl.h"

#include <string.h>

static const char *const queries[] = { "get_global_size", "get_global_offset", "get_global_linear_id",
                                       "get_local_id",    "get_local_size",    "get_local_linear_id",
                                       "get_group_id",    "get_num_groups",    "get_enqueued_local_size" };
static const char *const words[] = { "barrier", "local", "__local", "asm", "__asm", "__asm__" };
static const char *const parts[] = {
    "work_group", "sub_group", "__nvvm", "__spirv", "__builtin_amdgcn", "__builtin_IB"
};

typedef struct scan {
    oc__traits traits;
    bool after_local; /* Until it is known whether that qualifies a pointer, or memory. */
    /* A query's name can also be put together, by ## or across a spliced line. */
    bool joins;
    bool has_start;
    bool has_end;
} scan;

static bool has_part(oc__span word, const char *part) {
    size_t length = strlen(part);
    for (size_t at = 0; at + length <= word.length; at++)
        if (strncmp(word.start + at, part, length) == 0) return true;
    return false;
}

static void see_word(scan *state, oc__span word) {
    oc__traits *traits = &state->traits;
    for (size_t i = 0; i < OC__LENGTH(queries); i++) {
        size_t length = strlen(queries[i]);
        if (word.length > length) continue;
        bool starts = strncmp(queries[i], word.start, word.length) == 0;
        traits->sees_groups |= starts && word.length == length;
        state->has_start |= starts;
        state->has_end |= strncmp(queries[i] + length - word.length, word.start, word.length) == 0;
    }
    for (size_t i = 0; i < OC__LENGTH(words); i++) traits->sees_groups |= oc__span_is(word, words[i]);
    for (size_t i = 0; i < OC__LENGTH(parts); i++) traits->sees_groups |= has_part(word, parts[i]);
    state->joins |= word.start[word.length] == '\\';

    state->after_local |= oc__span_is(word, "local") || oc__span_is(word, "__local");
}

static void see_token(oc__span token, void *user) {
    scan *state = user;
    state->joins |= strncmp(token.start, "##", 2) == 0 || strncmp(token.start, "%:%:", 4) == 0;
    if (oc__word_length(token.start)) {
        see_word(state, token);
    } else {
        state->traits.declares_local |= state->after_local && token.start[0] != '*';
        state->after_local = false;
    }
}

static void see_text(scan *state, const char *text) {
    oc__lines lines = oc__lines_begin(text);
    lines.visit = see_token;
    lines.user = state;
    /* A line that ends after the word may be a macro for it. */
    while (oc__lines_next(&lines)) state->traits.declares_local |= state->after_local;
}

oc__traits oc__traits_of(const oc__source *source) {
    scan state = { .traits.known = true };
    see_text(&state, source->text.bytes);

    /* A -D can bring any word in, quoted or not. */
    oc__text options = { 0 };
    oc__lines_normalise(source->options.bytes, &options);
    for (size_t i = 0; i < options.length; i++)
        if (strchr("\"'/", options.bytes[i])) options.bytes[i] = ' ';

    if (!options.failed) see_text(&state, options.bytes);
    state.traits.declares_local |= options.failed;
    state.traits.sees_groups |= options.failed || (state.joins && state.has_start && state.has_end);
    oc__text_free(&options);
    return state.traits;
}
