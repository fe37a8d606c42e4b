/* Writes that neither wait for the queue nor need the caller's memory to last. */
#ifndef OCIUS_KIT_UPLOAD_H
#define OCIUS_KIT_UPLOAD_H

#include "checks.h"

#include <ocius/future.h>

enum {
    /* A host that runs further ahead of the device than this many writes waits for it. */
    OC__UPLOADS = 256
};

typedef struct oc__uploads {
    struct {
        void *copy;
        oc_future sent;
    } ring[OC__UPLOADS];
    size_t started;
    size_t finished;
} oc__uploads;

/* `buffer` is of OC_UCHAR. */
bool oc__upload(oc__uploads *uploads, const oc__caller *caller, oc_buffer *buffer, size_t offset, const void *data,
                size_t bytes);
/* Waits for those that are under way. */
void oc__uploads_free(oc__uploads *uploads);

#endif
