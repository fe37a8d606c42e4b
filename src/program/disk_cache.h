/*
 * Checksummed files, one a key. There are no locks: a writer renames a whole file into place, and anything wrong with
 * an entry, or with the folder, is only a miss.
 */
#ifndef OCIUS_PROGRAM_DISK_CACHE_H
#define OCIUS_PROGRAM_DISK_CACHE_H

#include "program/hash.h"
#include "runtime/text.h"

#include <ocius/env.h>

typedef struct oc__disk_cache {
    oc__text folder; /* Empty: the cache is off. */
    size_t limit;
} oc__disk_cache;

void oc__disk_cache_init(oc__disk_cache *cache, const oc_env_desc *desc);
void oc__disk_cache_free(oc__disk_cache *cache);
bool oc__disk_cache_load(const oc__disk_cache *cache, oc__hash key, oc__text *payload);
/* Borrows `payload` to add the trailer, and leaves it as it was. Says whether it was written. */
bool oc__disk_cache_store(const oc__disk_cache *cache, oc__hash key, oc__text *payload);

typedef struct oc__cache_file {
    char name[48];
    uint64_t size;
    double age;
    bool abandoned; /* No entry, but what a killed writer left. */
} oc__cache_file;

/* Ocius's own files in a cache that is on, the most recently used first. They live in `listing`. */
const oc__cache_file *oc__disk_cache_list(const oc__disk_cache *cache, oc__text *listing, size_t *count);
/* Returns 0 or an errno value. A file that another process has just removed counts as removed. */
int oc__disk_cache_remove(const oc__disk_cache *cache, const oc__cache_file *file);

#endif
