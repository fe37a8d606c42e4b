/*
 * The program cache's folder. Each call works on the folder that an environment made from `desc` would use; `desc` may
 * be NULL. None of them touches OpenCL. Any thread, also while other processes use the folder.
 */
#ifndef OCIUS_CACHE_H
#define OCIUS_CACHE_H

#include <ocius/env.h>

OC_BEGIN_C

typedef struct oc_cache_entry {
    /** The file's name within the folder. */
    const char *name;
    uint64_t bytes;
    /** Seconds since it was last written or used. */
    double age;
} oc_cache_entry;

/** `entry` lasts for the call. */
typedef void (*oc_cache_visitor)(const oc_cache_entry *entry, void *user);

/**
 * Writes the folder's path as snprintf() would, and returns its whole length. The folder need not exist yet. The length
 * is 0 if there is none: `.no_disk_cache` is set, or nothing names a folder.
 */
OC_API size_t oc_cache_folder(const oc_env_desc *desc, char *path, size_t size);

/** Visits each entry, the most recently used first. A folder that does not exist has none. */
OC_API oc_status oc_cache_visit(const oc_env_desc *desc, oc_cache_visitor visit, void *user);

/**
 * Removes every entry, and what killed writers left over an hour ago. The folder and all other files stay. If a file
 * cannot be removed, the rest still go, and the result is OC_ERROR_FILE.
 */
OC_API oc_status oc_cache_clear(const oc_env_desc *desc);

OC_END_C

#endif
