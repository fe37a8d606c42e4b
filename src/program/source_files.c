#include "program/source_files.h"

#include "program/hash.h"
#include "runtime/error.h"
#include "runtime/os.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char blanks[] = " \t\r\n";

static size_t option_length(const char *option) {
    size_t length = 0;
    for (bool quoted = false; option[length] && (quoted || !strchr(blanks, option[length])); length++)
        quoted ^= option[length] == '"';
    return length;
}

static void split_options(const char *given, oc__text *folders, oc__text *options) {
    for (given += strspn(given, blanks); *given; given += strspn(given, blanks)) {
        bool is_folder = strncmp(given, "-I", 2) == 0;
        if (is_folder) given += 2 + strspn(given + 2, blanks);
        size_t length = option_length(given);
        if (is_folder) {
            for (size_t i = 0; i < length; i++)
                if (given[i] != '"') oc__text_append(folders, &given[i], 1);
            oc__text_append(folders, "", 1);
        } else {
            oc__text_print(options, "%.*s ", (int)length, given);
        }
        given += length;
    }
}

/* The macro in "#ifndef X", "#if !defined(X)" or "#if !defined X"; empty on any other line. */
static oc__span undefined_macro(const oc__lines *line) {
    if (oc__span_is(line->directive, "ifndef")) return line->word;
    const char *at = line->word.start;
    if (!oc__span_is(line->directive, "if") || *at++ != '!') return (oc__span){ 0 };
    at += strspn(at, " ");
    if (strncmp(at, "defined", strlen("defined")) != 0) return (oc__span){ 0 };
    at += strlen("defined");
    at += strspn(at, " (");
    oc__span macro = { at, strcspn(at, " )/&|\n") };
    at += macro.length;
    at += strspn(at, " )");
    return *at == '\n' || *at == '/' ? macro : (oc__span){ 0 };
}

/* A guard is such a test that opens the file, whose #endif closes it, with no #else. */
static void find_guard(oc__source_file *file) {
    oc__span guard = { 0 };
    size_t depth = 0;
    bool first = true;
    for (oc__lines lines = oc__lines_begin(file->text.bytes); oc__lines_next(&lines);) {
        if (!lines.code) continue;
        oc__span directive = lines.directive;
        if (first)
            guard = undefined_macro(&lines);
        else if (depth == 0 || (depth == 1 && directive.length && strncmp(directive.start, "el", 2) == 0))
            guard.length = 0;
        first = false;
        if (directive.length && strncmp(directive.start, "if", 2) == 0) depth++;
        if (depth && oc__span_is(directive, "endif")) depth--;
        file->pragma_once |= oc__span_is(directive, "pragma") && oc__span_is(lines.word, "once");
    }
    if (file->pragma_once)
        oc__text_print(&file->guard, "OC_ONCE_%016" PRIx64,
                       oc__hash_bytes(file->identity.bytes, file->identity.length).low);
    else if (guard.length)
        oc__text_append(&file->guard, guard.start, guard.length);
}

static oc_status read_source(const char *path, oc__text *raw) {
    int error = oc__os_read_file(path, (size_t)OC__SOURCE_LIMIT_MIB << 20, raw);
    if (error == EFBIG) return oc__error(OC_ERROR_FILE, "%s is past the limit of %d MiB", path, OC__SOURCE_LIMIT_MIB);
    if (error) return oc__error(OC_ERROR_FILE, "cannot read %s: %s", path, strerror(error));
    if (strlen(raw->bytes) != raw->length)
        return oc__error(OC_ERROR_FILE, "%s holds NUL bytes. If it is UTF-16, save it as UTF-8.", path);
    return OC_OK;
}

/* With a NULL `source`, reads the file at `path`. */
static oc_status load(oc__source_files *files, const char *path, const char *identity, const char *source,
                      oc__source_file **loaded) {
    OC__EACH(oc__source_file, file, &files->files) {
        *loaded = file;
        if (strcmp(file->identity.bytes, identity) == 0) return OC_OK;
    }
    oc__text raw = { 0 };
    files->reads_files |= !source;
    oc_status status = source ? OC_OK : read_source(path, &raw);
    oc__source_file *file = *loaded = status ? NULL : calloc(1, sizeof *file);
    if (file) oc__lines_normalise(source ? source : raw.bytes, &file->text);
    oc__text_free(&raw);
    if (!file) return status ? status : oc__error_memory();
    oc__list_append(&files->files, &file->link);
    oc__text_print(&file->path, "%s", path);
    oc__text_print(&file->identity, "%s", identity);
    if (file->path.failed || file->identity.failed || file->text.failed) return oc__error_memory();
    find_guard(file);
    return file->guard.failed ? oc__error_memory() : OC_OK;
}

static oc_status try_folder(oc__source_files *files, oc__span folder, oc__span name, oc__source_file **found) {
    oc__text path = { 0 };
    oc__text identity = { 0 };
    if (folder.length && name.start[0] != '/')
        oc__text_print(&path, "%.*s%s", (int)folder.length, folder.start,
                       folder.start[folder.length - 1] == '/' ? "" : "/");
    /* Sources from Windows part folders with backslashes. */
    for (size_t i = 0; i < name.length; i++) oc__text_append(&path, name.start[i] == '\\' ? "/" : &name.start[i], 1);
    oc__os_real_path(oc__text_string(&path), &identity);
    oc_status status = path.failed || identity.failed ? oc__error_memory() : OC_OK;
    if (!status && identity.length) status = load(files, path.bytes, identity.bytes, NULL, found);
    oc__text_free(&path);
    oc__text_free(&identity);
    return status;
}

static const oc_header *find_header(const oc_kernel_desc *desc, oc__span folder, oc__span name) {
    for (size_t i = 0; i < desc->header_count; i++) {
        const char *path = desc->headers[i].name;
        if (strncmp(path, folder.start, folder.length) == 0 && oc__span_is(name, path + folder.length))
            return &desc->headers[i];
    }
    return NULL;
}

oc_status oc__source_files_find(oc__source_files *files, oc__span name, const oc__source_file *includer,
                                oc__source_file **found) {
    *found = NULL;
    const char *slash = includer ? strrchr(includer->path.bytes, '/') : NULL;
    oc__span beside = { includer ? includer->path.bytes : "", slash ? (size_t)(slash - includer->path.bytes) + 1 : 0 };
    const oc_header *header = find_header(files->desc, beside, name);
    if (!header) header = find_header(files->desc, (oc__span){ "", 0 }, name);
    if (header) return load(files, header->name, header->name, header->source, found);

    oc_status status = includer ? try_folder(files, beside, name, found) : OC_OK;
    for (size_t at = 0; at < files->folders.length && !status && !*found; at++) {
        oc__span folder = { files->folders.bytes + at, strlen(files->folders.bytes + at) };
        status = try_folder(files, folder, name, found);
        at += folder.length;
    }
    return status;
}

oc_status oc__source_files_open(oc__source_files *files, const oc_kernel_desc *desc, oc__text *options,
                                oc__source_file **main) {
    *files = (oc__source_files){ .desc = desc };
    oc__list_init(&files->files);
    if (!desc || (!desc->path && !desc->source)) return oc__error(OC_ERROR_INVALID, "give a .path or a .source");
    for (size_t i = 0; i < desc->header_count; i++)
        if (!desc->headers || !desc->headers[i].name || !desc->headers[i].source)
            return oc__error(OC_ERROR_INVALID, "header %zu needs a name and a source", i + 1);

    split_options(desc->options ? desc->options : "", &files->folders, options);
    oc__text identity = { 0 };
    if (!desc->source) oc__os_real_path(desc->path, &identity);
    oc_status status =
        load(files, desc->path ? desc->path : "<source>", oc__text_string(&identity), desc->source, main);
    oc__text_free(&identity);
    return files->folders.failed ? oc__error_memory() : status;
}

void oc__source_files_free(oc__source_files *files) {
    OC__EACH(oc__source_file, file, &files->files) {
        oc__text_free(&file->path);
        oc__text_free(&file->identity);
        oc__text_free(&file->text);
        oc__text_free(&file->guard);
        free(file);
    }
    oc__text_free(&files->folders);
}
