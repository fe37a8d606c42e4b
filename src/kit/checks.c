#include "checks.h"

#include <stdarg.h>
#include <stdio.h>

bool oc__decline(const oc__caller *caller, const char *format, ...) {
    char problem[256];
    va_list values;
    va_start(values, format);
    vsnprintf(problem, sizeof problem, format, values);
    va_end(values);
    oc_fail(caller->env, OC_ERROR_INVALID, "%s: %s%s", caller->name, caller->part, problem);
    return false;
}

bool oc__follows(const oc__caller *caller, const oc__rule *rules, size_t count) {
    for (const oc__rule *rule = rules; rule < rules + count; rule++)
        for (size_t i = 0; i < rule->count; i++)
            if (!(rule->values[i] >= rule->least && rule->values[i] <= rule->most))
                return oc__decline(caller, ".%s must be from %g to %g, not %g", rule->name, (double)rule->least,
                                   (double)rule->most, (double)rule->values[i]);
    return true;
}

bool oc__out_of_memory(const oc__caller *caller) {
    oc_fail(caller->env, OC_ERROR_MEMORY, "%s: the host is out of memory", caller->name);
    return false;
}

bool oc__is_present(const oc__caller *caller, const void *pointer, const char *what) {
    if (!pointer) oc_fail(caller->env, OC_ERROR_NULL_HANDLE, "%s: %s", caller->name, what);
    return pointer != NULL;
}
