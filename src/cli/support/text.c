#include "support/text.h"

#include "support/command.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

short_text size_text(uint64_t bytes) {
    static const char *const units[] = { "B", "KiB", "MiB", "GiB", "TiB" };
    double amount = (double)bytes;
    size_t unit = 0;
    for (; amount >= 1024 && unit + 1 < LENGTH(units); unit++) amount /= 1024;
    short_text size;
    SET_TEXT(size.text, "%.*f %s", unit ? 1 : 0, amount, units[unit]);
    return size;
}

short_text age_text(double seconds) {
    static const struct {
        const char *name;
        double seconds;
    } units[] = { { "s", 1 }, { "min", 60 }, { "h", 3600 }, { "d", 86400 } };
    size_t unit = 0;
    while (unit + 1 < LENGTH(units) && seconds >= units[unit + 1].seconds) unit++;
    short_text age;
    SET_TEXT(age.text, "%lld %s", (long long)(seconds / units[unit].seconds), units[unit].name);
    return age;
}

void write_text(char *text, size_t size, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vsnprintf(text, size, format, args);
    va_end(args);
}

const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}
