#include "failure.h"

#include <stdarg.h>
#include <stdio.h>

void oc__file_failure(oc_status status, const char *verb, const char *path, const char *format, ...) {
    char cause[512];
    va_list args;
    va_start(args, format);
    vsnprintf(cause, sizeof cause, format, args);
    va_end(args);
    oc_fail(NULL, status, "cannot %s %s: %s", verb, path, cause);
}
