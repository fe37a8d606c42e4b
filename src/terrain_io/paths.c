#include "paths.h"

#include <limits.h>
#include <stdio.h>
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

bool oc__sidecar_read(const char *path, size_t kept, const char *ending, char *text, size_t size) {
    char name[PATH_MAX];
    struct stat facts;
    if (snprintf(name, sizeof name, "%.*s%s", (int)kept, path, ending) >= PATH_MAX) return false;
    FILE *file = stat(name, &facts) == 0 && S_ISREG(facts.st_mode) ? fopen(name, "rbe") : NULL;
    if (!file) return false;
    text[fread(text, 1, size - 1, file)] = '\0';
    fclose(file);
    return true;
}
