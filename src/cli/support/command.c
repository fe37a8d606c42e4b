#include "support/command.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int next_option(const command *self, int argc, char **argv, const char *letters, const struct option *options) {
    int start = optind;
    int option = getopt_long(argc, argv, letters, options, NULL);
    if (option == 'h') {
        fputs(self->help, stdout);
        exit_checking_output(EXIT_SUCCESS);
    }
    const char *word = argv[optind - 1];
    if (option == ':') exit_with_usage_error(self, "%s needs a value", word);
    if (option != '?') return option;
    /* Inside a run of letters, getopt has not yet moved past the word. */
    if (optind == start || strncmp(word, "--", 2) != 0) exit_with_usage_error(self, "unknown option -%c", optopt);
    if (optopt) exit_with_usage_error(self, "%.*s takes no value", (int)strcspn(word, "="), word);
    exit_with_usage_error(self, "unknown option %s", word);
}

void exit_with_usage_error(const command *self, const char *format, ...) {
    const char *gap = self ? " " : "";
    const char *name = self ? self->name : "";
    fprintf(stderr, "ocius%s%s: ", gap, name);
    va_list args;
    va_start(args, format);
    vfprintf(stderr, format, args);
    va_end(args);
    fprintf(stderr, "\nSee `ocius%s%s --help`.\n", gap, name);
    exit(EXIT_USAGE);
}

void exit_checking_output(int status) {
    if (fflush(stdout) != 0)
        status = complain("cannot write the output: %s", strerror(errno));
    else if (ferror(stdout))
        status = complain("cannot write the output");
    exit(status);
}

int complain(const char *format, ...) {
    fputs("ocius: ", stderr);
    va_list args;
    va_start(args, format);
    vfprintf(stderr, format, args);
    va_end(args);
    fputc('\n', stderr);
    return EXIT_FAILURE;
}

void *allocated(void *memory) {
    if (!memory) exit(complain("out of memory"));
    return memory;
}

const char *without_call_name(const char *message) {
    const char *after = message + strspn(message, "abcdefghijklmnopqrstuvwxyz_");
    return strncmp(message, "oc_", 3) == 0 && strncmp(after, ": ", 2) == 0 ? after + 2 : message;
}

void log_nothing(oc_log_level level, const char *message, void *user) {
    (void)level;
    (void)message;
    (void)user;
}
