#include "program/disk_cache.h"

#include "runtime/os.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Raise it when the trailer or any payload changes shape. */
    FORMAT_VERSION = 2,
    DEFAULT_LIMIT = 256 << 20,
    KEY_DIGITS = 32,
    /* A temporary file this old has lost its writer. */
    ABANDONED_SECONDS = 3600
};

static const char suffix[] = ".ocb";

/* Ends each entry. The byte order is the machine's own; another machine's entry fails the comparison. */
typedef struct trailer {
    char magic[8];
    uint64_t version;
    oc__hash key;
    oc__hash checksum;
} trailer;

static trailer trailer_for(oc__hash key, const char *payload, size_t length) {
    return (trailer){ "ocius", FORMAT_VERSION, key, oc__hash_bytes(payload, length) };
}

void oc__disk_cache_init(oc__disk_cache *cache, const oc_env_desc *desc) {
    *cache = (oc__disk_cache){ .limit = desc->cache_limit ? desc->cache_limit : DEFAULT_LIMIT };
    if (desc->no_disk_cache) return;
    const char *folder = desc->cache_dir && *desc->cache_dir ? desc->cache_dir : oc__os_variable("OCIUS_CACHE_DIR");
    if (folder) {
        oc__text_print(&cache->folder, "%s", folder);
    } else {
        oc__os_user_cache_folder(&cache->folder);
        if (cache->folder.length) oc__text_print(&cache->folder, "/ocius");
    }
    if (cache->folder.failed) oc__text_free(&cache->folder);
}

void oc__disk_cache_free(oc__disk_cache *cache) {
    oc__text_free(&cache->folder);
}

static bool entry_path(const oc__disk_cache *cache, oc__hash key, oc__text *path) {
    if (!cache->folder.length) return false;
    oc__text_print(path, "%s/%016" PRIx64 "%016" PRIx64 "%s", cache->folder.bytes, key.high, key.low, suffix);
    return !path->failed;
}

bool oc__disk_cache_load(const oc__disk_cache *cache, oc__hash key, oc__text *payload) {
    oc__text path = { 0 };
    bool found = entry_path(cache, key, &path) && oc__os_read_private_file(path.bytes, cache->limit, payload) == 0 &&
                 payload->length >= sizeof(trailer);
    oc__text_free(&path);
    if (found) {
        payload->length -= sizeof(trailer);
        trailer expected = trailer_for(key, payload->bytes, payload->length);
        found = memcmp(payload->bytes + payload->length, &expected, sizeof expected) == 0;
    }
    if (!found) oc__text_free(payload);
    return found;
}

/* The folder may hold the user's own files too: only names of our form are listed, and so can be deleted. */
static void list_entry(const oc__file_info *file, void *entries) {
    const char *name = file->name;
    if (strspn(name, "0123456789abcdef") != KEY_DIGITS || strncmp(name + KEY_DIGITS, suffix, strlen(suffix)) != 0)
        return;
    const char *rest = name + KEY_DIGITS + strlen(suffix);
    bool abandoned = rest[0] == '.' && strlen(rest) == strlen(".XXXXXX") && file->age > ABANDONED_SECONDS;
    if (*rest && !abandoned) return;
    oc__cache_file listed = { .size = file->size, .age = file->age, .abandoned = abandoned };
    memcpy(listed.name, name, strlen(name) + 1);
    oc__text_append(entries, &listed, sizeof listed);
}

static int newest_first(const void *a, const void *b) {
    double difference = ((const oc__cache_file *)a)->age - ((const oc__cache_file *)b)->age;
    return (difference > 0) - (difference < 0);
}

const oc__cache_file *oc__disk_cache_list(const oc__disk_cache *cache, oc__text *listing, size_t *count) {
    oc__os_list_files(cache->folder.bytes, list_entry, listing);
    *count = listing->length / sizeof(oc__cache_file);
    if (*count) qsort(listing->bytes, *count, sizeof(oc__cache_file), newest_first);
    return (const void *)listing->bytes;
}

int oc__disk_cache_remove(const oc__disk_cache *cache, const oc__cache_file *file) {
    oc__text path = { 0 };
    oc__text_print(&path, "%s/%s", cache->folder.bytes, file->name);
    int error = path.failed ? ENOMEM : 0;
    if (!error && remove(path.bytes) != 0 && errno != ENOENT) error = errno;
    oc__text_free(&path);
    return error;
}

static void evict(const oc__disk_cache *cache) {
    oc__text listing = { 0 };
    size_t count = 0;
    const oc__cache_file *files = oc__disk_cache_list(cache, &listing, &count);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        if (!files[i].abandoned) total += files[i].size;
        if (files[i].abandoned || total > cache->limit) oc__disk_cache_remove(cache, &files[i]);
    }
    oc__text_free(&listing);
}

bool oc__disk_cache_store(const oc__disk_cache *cache, oc__hash key, oc__text *payload) {
    size_t length = payload->length;
    trailer end = trailer_for(key, payload->bytes, length);
    oc__text_append(payload, &end, sizeof end);
    oc__text path = { 0 };
    bool stored = !payload->failed && payload->length <= cache->limit && entry_path(cache, key, &path) &&
                  oc__os_make_private_folders(cache->folder.bytes) == 0 &&
                  oc__os_replace_private_file(path.bytes, payload->bytes, payload->length) == 0;
    if (stored) evict(cache);
    oc__text_free(&path);
    payload->length = length;
    return stored;
}
