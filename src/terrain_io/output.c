#include "output.h"

#include "failure.h"
#include "paths.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static oc_status fail_with(const oc__output *self, int error) {
    return oc__save_fail(OC_ERROR_FILE, self->name, "%s", strerror(error));
}

/* In the destination's folder, since a rename cannot leave its file system. Not mkstemp(), which ignores the umask. */
static oc_status create_temporary(oc__output *self) {
    static atomic_uint serial;
    const int folder_length = (int)(oc__path_name(self->destination) - self->destination);
    char name[PATH_MAX];
    do {
        if (snprintf(name, sizeof name, "%.*s.ocius-%ld-%u.tmp", folder_length, self->destination, (long)getpid(),
                     atomic_fetch_add(&serial, 1)) >= PATH_MAX)
            return fail_with(self, ENAMETOOLONG);
        self->file = fopen(name, "w+bxe");
    } while (!self->file && errno == EEXIST);
    if (!self->file) return fail_with(self, errno);
    memcpy(self->temporary, name, sizeof name);
    return OC_OK;
}

oc_status oc__output_open(oc__output *self, const char *path, const char *ending) {
    if (snprintf(self->name, sizeof self->name, "%s%s", path, ending) >= PATH_MAX) return fail_with(self, ENAMETOOLONG);
    struct stat old;
    if (stat(self->name, &old) != 0) {
        if (errno != ENOENT || !self->name[0]) return fail_with(self, errno);
        memcpy(self->destination, self->name, sizeof self->name);
        return create_temporary(self);
    }
    if (!S_ISREG(old.st_mode))
        return oc__save_fail(OC_ERROR_FILE, self->name, "it is %s",
                             S_ISDIR(old.st_mode) ? "a folder" : "a pipe or a device, not a file");
    if (access(self->name, W_OK) != 0 || !realpath(self->name, self->destination)) return fail_with(self, errno);
    oc_status status = create_temporary(self);
    /* Some file systems have no modes, which is no reason to fail. */
    if (!status) (void)fchmod(fileno(self->file), old.st_mode & 0777);
    return status;
}

oc_status oc__output_close(oc__output *self) {
    if (!self->file) return OC_OK;
    /* Or a crash soon after the rename could leave neither file. */
    const bool had_failed = ferror(self->file) || fflush(self->file) != 0 || fsync(fileno(self->file)) != 0;
    const bool is_closed = fclose(self->file) == 0;
    self->file = NULL;
    return is_closed && !had_failed ? OC_OK : fail_with(self, errno);
}

oc_status oc__output_commit(oc__output *self) {
    if (self->temporary[0] && rename(self->temporary, self->destination) != 0) return fail_with(self, errno);
    self->temporary[0] = '\0';
    return OC_OK;
}

void oc__output_discard(oc__output *self) {
    if (self->file) fclose(self->file);
    if (self->temporary[0]) unlink(self->temporary);
    self->file = NULL;
    self->temporary[0] = '\0';
}
