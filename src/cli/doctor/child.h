/*
 * Running a check in a child process with a time limit. Only children touch drivers: the parent then survives them, has
 * no threads when it forks, and keeps OCL_ICD_FILENAMES whole, which some loaders cut short in place.
 */
#ifndef OCIUS_CLI_CHILD_H
#define OCIUS_CLI_CHILD_H

#include "doctor/report.h"

/* `data` carries the question in and the details out. It must hold no pointer that the child made. */
typedef void (*child_check)(void *data, finding *found);

void child_set_time_limit(double seconds);

/* The finding starts as WORKS. If the child crashes or hangs, `data` stays as it was. */
finding child_run(child_check check, void *data, size_t size);

/* In the child: names what comes next, such as "building a kernel", for the report of a crash or hang. */
void child_stage(const char *stage);

#endif
