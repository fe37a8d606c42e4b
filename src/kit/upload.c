#include "upload.h"

#include <ocius/transfer.h>

#include <stdlib.h>
#include <string.h>

/* oc_wait(), except that a failure stays with the environment. */
static void wait_quietly(oc_future future) {
    if (future.serial > 0 && oc_wait(future) != OC_OK) oc_future_failed(future.env);
}

/* Frees the finished copies, and as many more as leave `most`. */
static void retire(oc__uploads *uploads, size_t most) {
    for (; uploads->finished < uploads->started; uploads->finished++) {
        size_t oldest = uploads->finished % OC__UPLOADS;
        if (!oc_ready(uploads->ring[oldest].sent)) {
            if (uploads->started - uploads->finished <= most) return;
            wait_quietly(uploads->ring[oldest].sent);
        }
        free(uploads->ring[oldest].copy);
    }
}

bool oc__upload(oc__uploads *uploads, const oc__caller *caller, oc_buffer *buffer, size_t offset, const void *data,
                size_t bytes) {
    retire(uploads, OC__UPLOADS - 1);
    void *copy = malloc(bytes);
    if (!copy) return oc__out_of_memory(caller);
    size_t next = uploads->started++ % OC__UPLOADS;
    uploads->ring[next].copy = memcpy(copy, data, bytes);
    uploads->ring[next].sent = oc_write_async(buffer, offset, bytes, copy);
    return uploads->ring[next].sent.serial >= 0;
}

void oc__uploads_free(oc__uploads *uploads) {
    retire(uploads, 0);
}
