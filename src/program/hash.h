/* 128-bit XXH3, for cache keys and checksums. */
#ifndef OCIUS_PROGRAM_HASH_H
#define OCIUS_PROGRAM_HASH_H

#include <ocius/base.h>

typedef struct oc__hash {
    uint64_t high;
    uint64_t low;
} oc__hash;

oc__hash oc__hash_bytes(const void *bytes, size_t length);
/* Chains a string onto a hash, so that ("ab", "c") and ("a", "bc") differ. */
oc__hash oc__hash_add(oc__hash hash, const char *string);

static inline bool oc__hash_equal(oc__hash a, oc__hash b) {
    return a.high == b.high && a.low == b.low;
}

#endif
