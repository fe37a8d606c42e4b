#include "support/numbers.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

bool parse_count(const char *flag, const char *text, size_t min, size_t max, size_t *value) {
    char *end = NULL;
    errno = 0;
    long long number = strtoll(text, &end, 10);
    *value = (size_t)number;
    if (!errno && end != text && !*end && number >= 0 && *value >= min && *value <= max) return true;
    fprintf(stderr, "%s: %s needs a whole number from %zu to %zu, not \"%s\"\n", program_invocation_short_name, flag,
            min, max, text);
    return false;
}
