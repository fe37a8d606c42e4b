#include "support/cache_folder.h"

#include "support/command.h"
#include "support/text.h"

#include <ocius/cache.h>

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *cache_folder(void) {
    size_t length = oc_cache_folder(NULL, NULL, 0);
    if (!length) return NULL;
    char *folder = allocated(malloc(length + 1));
    oc_cache_folder(NULL, folder, length + 1);
    return folder;
}

/* A real write, since access() knows nothing of a full disk. Returns 0 or an errno value. */
static int write_error(const char *folder) {
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/.ocius-XXXXXX", folder) >= (int)sizeof path) return ENAMETOOLONG;
    int file = mkstemp(path);
    if (file < 0) return errno;
    int error = write(file, "", 1) == 1 ? 0 : errno;
    close(file);
    unlink(path);
    return error;
}

static int nearest_write_error(const char *folder) {
    char *copy = allocated(strdup(folder));
    char *existing = copy;
    struct stat info;
    while (lstat(existing, &info) != 0 && errno == ENOENT && strcmp(existing, ".") != 0) existing = dirname(existing);
    int error = write_error(existing);
    free(copy);
    return error;
}

bool cache_folder_works(char *problem, size_t size) {
    char *folder = cache_folder();
    if (!folder) {
        write_text(problem, size, "there is no cache folder, since HOME is not set");
        return false;
    }
    int error = nearest_write_error(folder);
    if (error) write_text(problem, size, "cannot write the cache folder %s: %s", folder, strerror(error));
    free(folder);
    return !error;
}
