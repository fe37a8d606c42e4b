/* What a check found, and the lines of the doctor's report. */
#ifndef OCIUS_CLI_REPORT_H
#define OCIUS_CLI_REPORT_H

#include <ocius/base.h>

/* From the best to the worst. */
typedef enum outcome {
    WORKS,
    ABSENT, /* The machine lacks it, which is no fault. */
    WARNING,
    FAILED, /* With an error that an application would get too. */
    WRONG_VALUES,
    CRASHED,
    HUNG
} outcome;

typedef struct finding {
    outcome outcome;
    char text[1024];
} finding;

/* Returns whether the outcome is WORKS. */
bool conclude(finding *found, outcome result, const char *format, ...) OC_PRINTF(3);

/* One line under the current heading. */
void report(outcome result, const char *format, ...) OC_PRINTF(2);
/* How to mend what the last line reported. NULL is ignored. */
void report_remedy(const char *remedy);

/* Whether a line so far told of a crash, a hang or wrong values. */
bool fault_reported(void);

#endif
