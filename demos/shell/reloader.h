/* Looks for edits to the kernels' files a few times a second. */
#ifndef OCIUS_DEMO_RELOADER_H
#define OCIUS_DEMO_RELOADER_H

#include <ocius/ocius.h>

/* Starts zeroed. */
typedef struct reloader {
    double due_ms;
    char error[1024]; /* Empty unless an edit is broken. */
} reloader;

/* Call it each frame. Returns whether a kernel was replaced. */
bool reloader_poll(reloader *self, oc_env *env);

#endif
