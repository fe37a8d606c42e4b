/* Compilers' messages in the one form that editors parse: "file:line:column: error: text". */
#ifndef OCIUS_CLI_DIAGNOSTICS_H
#define OCIUS_CLI_DIAGNOSTICS_H

#include <ocius/status.h>

/* Writes what the library logged while building `path` to stderr. */
void print_diagnostics(const char *path, oc_log_level level, const char *message);

#endif
