/* Checking settings. Each check reports its own failure in the name of the public call, and returns false. */
#ifndef OCIUS_KIT_CHECKS_H
#define OCIUS_KIT_CHECKS_H

#include <ocius/status.h>

/* Far enough below a float's range that no product of a few settings overflows. */
#define OC__LARGE 1e9F

typedef struct oc__caller {
    oc_env *env;
    const char *name;
    char part[32]; /* Put before each field's name. */
} oc__caller;

typedef struct oc__rule {
    const char *name;
    const float *values;
    size_t count;
    float least;
    float most;
} oc__rule;

/* For a float, or an array of them. */
#define OC__RULE(owner, field, least, most)                                                                            \
    { #field, (const float *)&(owner)->field, sizeof((owner)->field) / (sizeof(float)), least, most }
#define OC__ANY(owner, field) OC__RULE(owner, field, -OC__LARGE, OC__LARGE)
#define OC__LENGTH(array) (sizeof(array) / sizeof((array)[0]))

bool oc__follows(const oc__caller *caller, const oc__rule *rules, size_t count);
bool oc__decline(const oc__caller *caller, const char *format, ...) OC_PRINTF(2);
bool oc__out_of_memory(const oc__caller *caller);
/* For a handle, or a pointer that must be given. */
bool oc__is_present(const oc__caller *caller, const void *pointer, const char *what);

static inline bool oc__is_zero(const float *values, size_t count) {
    while (count && values[count - 1] == 0) count--;
    return count == 0;
}

static inline size_t oc__parts_of(size_t whole, size_t part) {
    return (whole + part - 1) / part;
}

static inline oc_status oc__status_of(bool succeeded) {
    return succeeded ? OC_OK : oc_last_status();
}

#endif
