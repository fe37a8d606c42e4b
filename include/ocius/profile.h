/* Where the time goes, for an environment made with `.profile` or under OCIUS_TRACE. Any thread. */
#ifndef OCIUS_PROFILE_H
#define OCIUS_PROFILE_H

#include <ocius/status.h>

#include <stdio.h>

OC_BEGIN_C

typedef enum oc_profile_kind {
    OC_PROFILE_KERNEL = 1,
    OC_PROFILE_TRANSFER,
    OC_PROFILE_HANDOFF
} oc_profile_kind;

/** Times are the device's; for takes and handoffs, how long they held the host. */
typedef struct oc_profile_row {
    oc_profile_kind kind;
    const char *name; /**< Lives as long as the environment. */
    uint64_t count;
    uint64_t bytes;
    double total_ms;
    double least_ms;
    double most_ms;
} oc_profile_row;

/**
 * Writes up to `capacity` rows, the most total time first, and returns how many there are: 0 if profiling is off. Only
 * finished commands count, and it does not wait for the others.
 */
OC_API size_t oc_profile_rows(oc_env *env, oc_profile_row *rows, size_t capacity);

/** The same as a table. */
OC_API void oc_profile_print(oc_env *env, FILE *out);

/** Starts the counts again, to leave a warm-up out. The trace goes on. */
OC_API void oc_profile_reset(oc_env *env);

OC_END_C

#endif
