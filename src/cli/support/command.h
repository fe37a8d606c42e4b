/* What every subcommand shares: its entry in the table, its options, and how it fails. */
#ifndef OCIUS_CLI_COMMAND_H
#define OCIUS_CLI_COMMAND_H

#include <ocius/status.h>

#include <getopt.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

enum {
    EXIT_USAGE = 2
};

typedef struct command {
    const char *name;
    const char *summary;
    const char *help;
    /* argv[0] is the subcommand's name. Returns the exit status. */
    int (*run)(int argc, char **argv);
} command;

extern const command build_command, cache_command, devices_command, doctor_command, terrain_command, tune_command;

/* Every option table has this row, and every string of short options starts with ":h". */
#define HELP_OPTION                                                                                                    \
    { "help", no_argument, NULL, 'h' }

#define VALUE_OPTION(name, code)                                                                                       \
    { name, required_argument, NULL, code }

/* getopt_long(), which ends the program on --help and on wrong usage. */
int next_option(const command *self, int argc, char **argv, const char *letters, const struct option *options);

/* `self` is NULL outside a subcommand. */
_Noreturn void exit_with_usage_error(const command *self, const char *format, ...) OC_PRINTF(2);

/* The one way out: it turns output that was lost into a failure. */
_Noreturn void exit_checking_output(int status);

/* Writes "ocius: ..." to stderr, and returns EXIT_FAILURE. */
int complain(const char *format, ...) OC_PRINTF(1);

/* Ends the program if an allocation failed. */
void *allocated(void *memory);

/* A library message without the "oc_call: " that opens it, which means nothing on a command line. */
const char *without_call_name(const char *message);

/* An oc_log_fn for callers that report oc_last_error() themselves. */
void log_nothing(oc_log_level level, const char *message, void *user);

#endif
