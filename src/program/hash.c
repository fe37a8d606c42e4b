#include "program/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <string.h>

oc__hash oc__hash_bytes(const void *bytes, size_t length) {
    XXH128_hash_t hash = XXH3_128bits(bytes, length);
    return (oc__hash){ hash.high64, hash.low64 };
}

oc__hash oc__hash_add(oc__hash hash, const char *string) {
    const oc__hash both[] = { hash, oc__hash_bytes(string, strlen(string)) };
    return oc__hash_bytes(both, sizeof both);
}
