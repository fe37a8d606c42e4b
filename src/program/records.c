/* Other libraries' records in the disk cache. */
#include "program/program.h"

#include <ocius/extend.h>

#include <string.h>

static oc__hash key_of(const oc_env *env, const char *name) {
    return oc__hash_add(oc__device_key(env), name);
}

bool oc_cache_load(oc_env *env, const char *name, void *record, size_t size) {
    oc__text payload = { 0 };
    bool found = oc__disk_cache_load(&env->programs->disk, key_of(env, name), &payload) && payload.length == size;
    if (found) memcpy(record, payload.bytes, size);
    oc__text_free(&payload);
    return found;
}

bool oc_cache_store(oc_env *env, const char *name, const void *record, size_t size) {
    oc__text payload = { 0 };
    oc__text_append(&payload, record, size);
    bool stored = oc__disk_cache_store(&env->programs->disk, key_of(env, name), &payload);
    oc__text_free(&payload);
    return stored;
}
