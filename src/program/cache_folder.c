/* The public view of the disk cache. Unlike a build, these calls say so when the folder is out of reach. */
#include "program/disk_cache.h"
#include "runtime/error.h"
#include "runtime/os.h"

#include <ocius/cache.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const oc_env_desc defaults;

typedef struct contents {
    oc__disk_cache cache;
    oc__text listing;
    const oc__cache_file *files;
    size_t count;
} contents;

/* A listing is empty whatever went wrong. Reading the folder as a file tells: only one in reach gives EISDIR. */
static int folder_error(const char *folder) {
    oc__text path = { 0 };
    oc__text unused = { 0 };
    oc__text_print(&path, "%s/.", folder);
    int error = path.failed ? ENOMEM : oc__os_read_file(path.bytes, 0, &unused);
    oc__text_free(&unused);
    oc__text_free(&path);
    return error == EISDIR || error == ENOENT ? 0 : error;
}

static oc_status open_contents(const oc_env_desc *desc, contents *found) {
    oc__disk_cache_init(&found->cache, desc ? desc : &defaults);
    if (!found->cache.folder.length) return OC_OK;
    const char *folder = found->cache.folder.bytes;
    int error = folder_error(folder);
    if (error) return oc__error(OC_ERROR_FILE, "cannot read the cache folder %s: %s", folder, strerror(error));
    found->files = oc__disk_cache_list(&found->cache, &found->listing, &found->count);
    return found->listing.failed ? oc__error_memory() : OC_OK;
}

static oc_status finish(const oc_env_desc *desc, contents *found, const char *call, oc_status status) {
    oc__text_free(&found->listing);
    oc__disk_cache_free(&found->cache);
    if (!status) return OC_OK;
    if (!desc) desc = &defaults;
    return oc__publish_call(&(oc__log){ desc->log, desc->log_user }, call, status);
}

size_t oc_cache_folder(const oc_env_desc *desc, char *path, size_t size) {
    oc__disk_cache cache;
    oc__disk_cache_init(&cache, desc ? desc : &defaults);
    size_t length = cache.folder.length;
    if (path && size) snprintf(path, size, "%s", oc__text_string(&cache.folder));
    oc__disk_cache_free(&cache);
    return length;
}

oc_status oc_cache_visit(const oc_env_desc *desc, oc_cache_visitor visit, void *user) {
    contents found = { 0 };
    oc_status status = visit ? open_contents(desc, &found) : oc__error(OC_ERROR_INVALID, "the visitor is NULL");
    for (size_t i = 0; !status && i < found.count; i++) {
        const oc__cache_file *file = &found.files[i];
        /* A file server's clock may be ahead. */
        if (!file->abandoned) visit(&(oc_cache_entry){ file->name, file->size, file->age > 0 ? file->age : 0 }, user);
    }
    return finish(desc, &found, "oc_cache_visit", status);
}

oc_status oc_cache_clear(const oc_env_desc *desc) {
    contents found = { 0 };
    oc_status status = open_contents(desc, &found);
    for (size_t i = 0; i < found.count; i++) {
        int error = oc__disk_cache_remove(&found.cache, &found.files[i]);
        if (error && !status)
            status = oc__error(OC_ERROR_FILE, "cannot remove %s/%s: %s", found.cache.folder.bytes, found.files[i].name,
                               strerror(error));
    }
    return finish(desc, &found, "oc_cache_clear", status);
}
