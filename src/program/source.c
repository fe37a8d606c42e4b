#include "program/source.h"

#include "program/source_files.h"
#include "runtime/error.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_DEPTH = 64,
    /* Headers that include each other would otherwise be copied an exponential number of times. */
    MAX_GUARDED_COPIES = 16
};

typedef struct expansion {
    oc__source_files files;
    oc__text *out;
    size_t depth;
} expansion;

static oc_status expand(expansion *job, oc__source_file *file);

static bool is_one_of(oc__span directive, const char *names) {
    char name[16] = "";
    if (!directive.length || directive.length >= sizeof name) return false;
    return oc__has_word(names, memcpy(name, directive.start, directive.length));
}

static void emit_string(oc__text *out, const char *string, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (string[i] == '"' || string[i] == '\\') oc__text_append(out, "\\", 1);
        oc__text_append(out, (unsigned char)string[i] < ' ' ? " " : &string[i], 1);
    }
}

static void emit_position(oc__text *out, const oc__source_file *file, size_t line) {
    oc__text_print(out, "#line %zu \"", line);
    emit_string(out, file->path.bytes, file->path.length);
    oc__text_print(out, "\"\n");
}

static void emit_error(oc__text *out, oc__span name, const char *problem) {
    oc__text_print(out, "#error \"cannot include ");
    emit_string(out, name.start, name.length);
    oc__text_print(out, ": ");
    emit_string(out, problem, strlen(problem));
    oc__text_print(out, "\"\n");
}

/* What stands between the quotes or angle brackets that open at `open`; empty if none do. */
static oc__span read_name(const char *open) {
    if (*open != '"' && *open != '<') return (oc__span){ open, 0 };
    size_t length = strcspn(open + 1, *open == '"' ? "\"\n" : ">\n");
    return (oc__span){ open + 1, open[1 + length] == '\n' ? 0 : length };
}

static oc_status find(expansion *job, const oc__source_file *includer, oc__span name, oc__source_file **file) {
    return oc__source_files_find(&job->files, name, name.start[-1] == '"' ? includer : NULL, file);
}

/* The compiler would look in other folders, and its answer would escape the cache key. Returns the line's rest. */
static const char *answer_has_include(expansion *job, const oc__source_file *includer, const oc__lines *lines) {
    static const char test[] = "__has_include";
    const char *rest = lines->start;
    for (const char *at = rest; at < lines->end; at++) {
        if (strncmp(at, test, strlen(test)) != 0) continue;
        const char *open = at + strlen(test);
        oc__span name = read_name(open + strspn(open, " ("));
        const char *close = name.length ? strpbrk(name.start + name.length, ")\n") : NULL;
        if (!close || *close != ')') continue;
        oc__source_file *file = NULL;
        bool exists = find(job, includer, name, &file) != OC_OK || file;
        oc__text_print(job->out, "%.*s %d ", (int)(at - rest), rest, exists);
        at = close;
        rest = close + 1;
    }
    return rest;
}

static oc_status include(expansion *job, const oc__source_file *includer, const oc__lines *lines, const char **rest) {
    oc__span name = read_name(lines->word.start);
    *rest = name.length ? name.start + name.length + 1 : lines->word.start;
    emit_position(job->out, includer, lines->number);
    if (!name.length || !oc__span_is(lines->directive, "include")) {
        emit_error(job->out, name.length ? name : (oc__span){ "this", 4 },
                   "write a plain #include, with the name in quotes on the same line");
        return OC_OK;
    }
    oc__source_file *file = NULL;
    oc_status status = find(job, includer, name, &file);
    if (status && status != OC_ERROR_FILE) return status;

    if (!file) {
        emit_error(job->out, name,
                   status ? oc__draft() : "there is no such file. Add its folder to the options with -I.");
    } else if (file->guard.length && (file->expanding || file->expansions >= MAX_GUARDED_COPIES)) {
        oc__text_print(job->out, "#ifndef %s\n", file->guard.bytes);
        emit_position(job->out, includer, lines->number);
        emit_error(job->out, name, "it was left out too often before. Include it once, outside any #if.");
        oc__text_print(job->out, "#endif\n");
    } else if (job->depth == MAX_DEPTH) {
        emit_error(job->out, name, "includes nest too deeply. Does it lack an include guard?");
    } else {
        return expand(job, file);
    }
    return OC_OK;
}

static oc_status expand(expansion *job, oc__source_file *file) {
    oc__text *out = job->out;
    if (out->length > (size_t)OC__SOURCE_LIMIT_MIB << 20)
        return oc__error(OC_ERROR_FILE, "with its includes, the source is past the limit of %d MiB at %s",
                         OC__SOURCE_LIMIT_MIB, file->path.bytes);
    if (out->failed) return oc__error_memory();
    job->depth++;
    file->expansions++;
    file->expanding = true;
    if (file->pragma_once) oc__text_print(out, "#ifndef %s\n#define %s\n", file->guard.bytes, file->guard.bytes);
    emit_position(out, file, 1);

    oc_status status = OC_OK;
    bool has_included = false;
    bool position_stale = false;
    for (oc__lines lines = oc__lines_begin(file->text.bytes); !status && oc__lines_next(&lines);) {
        const char *rest = lines.start;
        bool is_include = is_one_of(lines.directive, "include include_next import embed");
        if (is_one_of(lines.directive, "if elif")) rest = answer_has_include(job, file, &lines);
        if (is_include || (oc__span_is(lines.directive, "pragma") && oc__span_is(lines.word, "once"))) {
            /* What stands before and after the directive stays: either may be part of a longer comment. */
            oc__text_print(out, "%.*s\n", (int)(lines.code - lines.start), lines.start);
            rest = lines.word.start + lines.word.length;
            if (is_include) status = include(job, file, &lines, &rest);
            emit_position(out, file, lines.number);
            has_included = true;
        }
        oc__text_append(out, rest, (size_t)(lines.end - rest) + 1);

        /* The compiler counts the lines of a branch that it skips, but ignores the #line directives in it. */
        position_stale |= has_included && is_one_of(lines.directive, "else elif endif");
        if (position_stale && !lines.in_comment && !lines.continued) {
            emit_position(out, file, lines.number + 1);
            position_stale = false;
        }
    }
    oc__text_print(out, "\n%s", file->pragma_once ? "#endif\n" : "");
    file->expanding = false;
    job->depth--;
    return status;
}

oc_status oc__source_load(const oc_kernel_desc *desc, oc__source *source) {
    expansion job = { .out = &source->text };
    oc__source_file *main = NULL;
    oc_status status = oc__source_files_open(&job.files, desc, &source->options, &main);
    if (!status) {
        oc__text_print(&source->name, "%s", main->path.bytes);
        status = expand(&job, main);
    }
    source->reads_files = job.files.reads_files;
    oc__source_files_free(&job.files);
    oc__text_append(&source->options, "", 0);
    if (!status && (source->name.failed || source->text.failed || source->options.failed)) return oc__error_memory();
    return status;
}

void oc__source_free(oc__source *source) {
    oc__text_free(&source->name);
    oc__text_free(&source->text);
    oc__text_free(&source->options);
}

void oc__source_locate(const char *text, size_t line, oc__text *location) {
    const char *file = "";
    size_t number = 1;
    for (oc__lines lines = oc__lines_begin(text); oc__lines_next(&lines) && lines.number < line;) {
        number++;
        if (!oc__span_is(lines.directive, "line")) continue;
        char *after = NULL;
        number = strtoul(lines.word.start, &after, 10);
        if (after[0] == ' ' && after[1] == '"') file = after + 2;
    }
    for (; *file && *file != '"' && *file != '\n'; file++) {
        if (*file == '\\') file++;
        oc__text_append(location, file, 1);
    }
    oc__text_print(location, ":%zu", number);
}
