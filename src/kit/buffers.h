#ifndef OCIUS_KIT_BUFFERS_H
#define OCIUS_KIT_BUFFERS_H

#include <ocius/buffer.h>

/* Makes the buffer if it is NULL. */
static inline bool oc__provide_buffer(oc_env *env, oc_buffer **buffer, oc_buffer_desc desc) {
    if (!*buffer) *buffer = oc_buffer_create(env, &desc);
    return *buffer != NULL;
}

#endif
