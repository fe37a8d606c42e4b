/* Files, libraries and the environment. */
#define _GNU_SOURCE
#include "runtime/os.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

const char *oc__os_variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

oc__function oc__as_function(void *address) {
    oc__function function;
    memcpy(&function, &address, sizeof function);
    return function;
}

oc__function oc__os_load_function(const char *library, const char *name) {
    void *handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    return handle ? oc__as_function(dlsym(handle, name)) : NULL;
}

oc__function oc__os_find_function(const char *library, const char *name) {
    /* The reference is kept, so that the function outlasts the host's own dlclose. */
    void *handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
    return handle ? oc__as_function(dlsym(handle, name)) : NULL;
}

void oc__os_close_descriptor(int descriptor) {
    close(descriptor);
}

static int read_all(int file, size_t limit, oc__text *contents) {
    char chunk[16384];
    oc__text_append(contents, "", 0);
    for (;;) {
        ssize_t got = read(file, chunk, sizeof chunk);
        if (got < 0 && errno == EINTR) continue;
        if (got < 0) return errno;
        if (got == 0) return contents->failed ? ENOMEM : 0;
        oc__text_append(contents, chunk, (size_t)got);
        if (contents->failed) return ENOMEM;
        if (contents->length > limit) return EFBIG;
    }
}

int oc__os_read_file(const char *path, size_t limit, oc__text *contents) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return errno;
    int error = read_all(file, limit, contents);
    close(file);
    return error;
}

int oc__os_read_private_file(const char *path, size_t limit, oc__text *contents) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (file < 0) return errno;
    struct stat info;
    bool ours = fstat(file, &info) == 0 && S_ISREG(info.st_mode) && info.st_uid == geteuid() &&
                !(info.st_mode & (S_IWGRP | S_IWOTH));
    int error = ours ? read_all(file, limit, contents) : EPERM;
    if (!error) futimens(file, NULL);
    close(file);
    return error;
}

static int write_all(int file, const char *bytes, size_t length) {
    while (length) {
        ssize_t written = write(file, bytes, length);
        if (written < 0 && errno == EINTR) continue;
        if (written < 0) return errno;
        bytes += written;
        length -= (size_t)written;
    }
    return 0;
}

int oc__os_replace_private_file(const char *path, const void *bytes, size_t length) {
    oc__text temporary = { 0 };
    oc__text_print(&temporary, "%s.XXXXXX", path);
    if (temporary.failed) return ENOMEM;
    int file = mkostemp(temporary.bytes, O_CLOEXEC);
    int error = file < 0 ? errno : write_all(file, bytes, length);
    if (file >= 0) {
        if (close(file) != 0 && !error) error = errno;
        if (!error && rename(temporary.bytes, path) != 0) error = errno;
        if (error) unlink(temporary.bytes);
    }
    oc__text_free(&temporary);
    return error;
}

int oc__os_make_private_folders(const char *path) {
    char *parent = strdup(path);
    if (!parent) return ENOMEM;
    for (char *slash = strchr(parent + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(parent, S_IRWXU);
        *slash = '/';
    }
    free(parent);
    return mkdir(path, S_IRWXU) == 0 || errno == EEXIST ? 0 : errno;
}

void oc__os_user_cache_folder(oc__text *path) {
    const char *xdg = oc__os_variable("XDG_CACHE_HOME");
    const char *home = oc__os_variable("HOME");
    if (xdg && xdg[0] == '/')
        oc__text_print(path, "%s", xdg);
    else if (home)
        oc__text_print(path, "%s/.cache", home);
}

void oc__os_real_path(const char *file, oc__text *path) {
    char *real = realpath(file, NULL);
    struct stat info;
    if (real && stat(real, &info) == 0 && !S_ISDIR(info.st_mode)) oc__text_print(path, "%s", real);
    free(real);
}

void oc__os_list_files(const char *folder, void (*visit)(const oc__file_info *file, void *user), void *user) {
    DIR *listing = opendir(folder);
    if (!listing) return;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        struct stat info;
        if (fstatat(dirfd(listing), entry->d_name, &info, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISREG(info.st_mode)) continue;
        double age = (double)(now.tv_sec - info.st_mtim.tv_sec) + (double)(now.tv_nsec - info.st_mtim.tv_nsec) * 1e-9;
        visit(&(oc__file_info){ entry->d_name, (uint64_t)info.st_size, age }, user);
    }
    closedir(listing);
}
