#include "paths.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

const char *oc__path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *oc__path_extension(const char *path) {
    const char *dot = strrchr(oc__path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

bool oc__path_has_extension(const char *path, const char *extension) {
    return strcasecmp(oc__path_extension(path), extension) == 0;
}

static bool read_beside(const char *path, bool replaces_extension, const char *ending, char *text, size_t size) {
    char name[PATH_MAX];
    struct stat facts;
    const int kept = (int)(replaces_extension ? (size_t)(oc__path_extension(path) - path) : strlen(path));
    if (snprintf(name, sizeof name, "%.*s%s", kept, path, ending) >= PATH_MAX) return false;
    FILE *file = stat(name, &facts) == 0 && S_ISREG(facts.st_mode) ? fopen(name, "rbe") : NULL;
    if (!file) return false;
    text[fread(text, 1, size - 1, file)] = '\0';
    fclose(file);
    return true;
}

bool oc__sidecar_read(const char *path, bool replaces_extension, const char *ending, char *text, size_t size) {
    char target[PATH_MAX];
    return (realpath(path, target) && read_beside(target, replaces_extension, ending, text, size)) ||
           read_beside(path, replaces_extension, ending, text, size);
}
