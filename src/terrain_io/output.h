/* A file that is written under a temporary name, and takes its own only when it is whole. */
#ifndef OCIUS_TERRAIN_IO_OUTPUT_H
#define OCIUS_TERRAIN_IO_OUTPUT_H

#include <ocius/status.h>

#include <limits.h>
#include <stdio.h>

typedef struct oc__output {
    FILE *file;
    char name[PATH_MAX];        /* As the user would know it. */
    char destination[PATH_MAX]; /* With links followed, so that they stay links. */
    char temporary[PATH_MAX];   /* "" unless it exists. */
} oc__output;

/* The name is `path` and then `ending`. */
oc_status oc__output_open(oc__output *self, const char *path, const char *ending);

/* These three do nothing to an output that is all zero. Closing fails if any write to the file has. */
oc_status oc__output_close(oc__output *self);
oc_status oc__output_commit(oc__output *self);
/* Removes what was not committed. */
void oc__output_discard(oc__output *self);

#endif
