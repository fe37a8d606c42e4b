#include "runtime/stream_copy.h"

#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>

enum {
    LINE = 64
};

void oc__stream_copy(char *to, const char *from, size_t bytes) {
    size_t done = (LINE - (uintptr_t)to % LINE) % LINE;
    if (done > bytes) done = bytes;
    memcpy(to, from, done);
    for (; bytes - done >= LINE; done += LINE)
        for (size_t at = done; at < done + LINE; at += sizeof(__m128i))
            _mm_stream_si128((void *)(to + at), _mm_loadu_si128((const void *)(from + at)));
    memcpy(to + done, from + done, bytes - done);
    _mm_sfence();
}
#else
void oc__stream_copy(char *to, const char *from, size_t bytes) {
    memcpy(to, from, bytes);
}
#endif
