#include "support/diagnostics.h"

#include "support/command.h"

#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SEVERITY "(fatal error|error|warning|note)"
#define POSITION ":[0-9]+:[0-9]+"

typedef struct line_form {
    const char *pattern;
    /* The groups that hold each part. */
    int severity, position, text;
} line_form;

static const line_form forms[] = {
    /* PoCL, inside a macro and outside. */
    { "^" SEVERITY ": (.+" POSITION ") <Spelling=.*" POSITION ">: (.*)", 1, 2, 3 },
    { "^" SEVERITY ": (.+" POSITION "): (.*)", 1, 2, 3 },
    /* NVIDIA, and others that leave it to Clang. */
    { "^(.+" POSITION "): " SEVERITY ": (.*)", 2, 1, 3 },
    { "^" SEVERITY ": (.*)", 1, 0, 2 },
};

/* Progress notes and optimiser remarks, from PoCL and Intel's runtime. */
static const char chatter[] = "^(Device .* failed to build the program|(remark: )?<unknown>:0:0: |Done\\.$|"
                              "(Compilation|Linking|Device build) (started|failed|done)$|Options used by backend|"
                              "Kernel .* vectorized)";

enum {
    MAX_GROUPS = 4
};

static bool matches(const char *pattern, const char *line, regmatch_t groups[MAX_GROUPS]) {
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED) != 0) return false;
    bool found = regexec(&compiled, line, MAX_GROUPS, groups, 0) == 0;
    regfree(&compiled);
    return found;
}

#define PART(line, group) (int)((group).rm_eo - (group).rm_so), (line) + (group).rm_so

/* Returns whether the line was a diagnostic of this severity. Source excerpts and the like pass as they are. */
static bool rewrite_line(FILE *out, const char *path, const char *line, const char *severity) {
    regmatch_t groups[MAX_GROUPS];
    if (matches(chatter, line, groups)) return false;
    for (const line_form *form = forms; form < forms + LENGTH(forms); form++) {
        if (!matches(form->pattern, line, groups)) continue;
        if (form->position)
            fprintf(out, "%.*s", PART(line, groups[form->position]));
        else
            fputs(path, out);
        regmatch_t found = groups[form->severity];
        fprintf(out, ": %.*s: %.*s\n", PART(line, found), PART(line, groups[form->text]));
        return memmem(line + found.rm_so, (size_t)(found.rm_eo - found.rm_so), severity, strlen(severity)) != NULL;
    }
    fprintf(out, "%s\n", line);
    return false;
}

/* PoCL preprocesses twice, and logs both passes. The lines from `first` on each end in a NUL by now. */
static bool is_repeat(const char *first, const char *line) {
    if (strncmp(line, "warning: ", strlen("warning: ")) != 0) return false;
    for (const char *earlier = first; earlier < line; earlier += strlen(earlier) + 1)
        if (strcmp(earlier, line) == 0) return true;
    return false;
}

/* The library puts a line such as "cannot build x.cl:" above the compiler's log. */
static const char *without_heading(const char *message) {
    const char *end = strchr(message, '\n');
    return end && end > message && end[-1] == ':' && end[1] ? end + 1 : message;
}

void print_diagnostics(const char *path, oc_log_level level, const char *message) {
    const char *severity = level == OC_LOG_ERROR ? "error" : "warning";
    char *lines = allocated(strdup(without_heading(without_call_name(message))));
    char *rewritten = NULL;
    size_t length = 0;
    FILE *out = allocated(open_memstream(&rewritten, &length));
    bool has_severity = false;
    for (char *rest = lines, *line; (line = strsep(&rest, "\n"));)
        if (*line && !is_repeat(lines, line)) has_severity |= rewrite_line(out, path, line, severity);
    fclose(out);

    /* A missing file or a failed link has no position, but must reach the editor's list too. */
    if (!has_severity) fprintf(stderr, "%s: %s: ", path, severity);
    fputs(length ? rewritten : "the compiler gives no reason\n", stderr);
    free(rewritten);
    free(lines);
}
