#include "doctor/machine.h"

#include "support/cache_folder.h"
#include "support/command.h"
#include "support/text.h"

#include <ocius/gl.h>

#include <errno.h>
#include <glob.h>
#include <grp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

void print_machine(void) {
    static const char *const names[] = { "OCIUS_DEVICE",          "OCIUS_INTEROP",
                                         "OCL_ICD_VENDORS",       "OCL_ICD_FILENAMES",
                                         "OPENCL_VENDOR_PATH",    "OPENCL_LAYERS",
                                         "LIBGL_ALWAYS_SOFTWARE", "__GLX_VENDOR_LIBRARY_NAME",
                                         "CUDA_VISIBLE_DEVICES" };
    struct utsname system = { 0 };
    uname(&system);
    printf("Ocius " OC_VERSION " on %s %s %s\n", system.sysname, system.release, system.machine);
    for (size_t i = 0; i < LENGTH(names); i++) {
        const char *value = getenv(names[i]);
        if (value) printf("  %s=%s\n", names[i], value);
    }
}

static void check_device_variable(const survey *devices) {
    const char *request = variable("OCIUS_DEVICE");
    if (!request || devices->best != NO_DEVICE || !survey_has_usable_device(devices)) return;
    report(FAILED, "OCIUS_DEVICE=%s matches no usable device", request);
    report_remedy("Unset it, or give gpu, cpu, or the index or part of the name of a device below.");
}

static void check_interop_variable(void) {
    const char *request = variable("OCIUS_INTEROP");
    if (!request) return;
    for (oc_interop path = OC_INTEROP_AUTO; path <= OC_INTEROP_COPY; path++)
        if (strcmp(request, oc_interop_name(path)) == 0) return;
    report(WARNING, "OCIUS_INTEROP=%s names no sharing path", request);
    report_remedy("Unset it, or give external, khr, mapped, copy or auto.");
}

static void check_cache(void) {
    char problem[1024];
    if (cache_folder_works(problem, sizeof problem)) {
        char *folder = cache_folder();
        report(WORKS, "the cache folder is %s", folder);
        free(folder);
    } else {
        report(WARNING, "%s", problem);
        report_remedy(CACHE_FOLDER_REMEDY);
    }
}

static void report_denied(const char *node, int error, size_t others) {
    char more[48] = "";
    if (others) SET_TEXT(more, " and %zu more", others);
    report(WARNING, "no access to %s%s: %s", node, more, strerror(error));
    struct stat info;
    bool group_may = error == EACCES && stat(node, &info) == 0 && info.st_gid != 0 && (info.st_mode & S_IWGRP);
    const struct group *group = group_may ? getgrgid(info.st_gid) : NULL;
    char remedy[256] = "Ask for read and write access to it; in a container, pass the device in.";
    if (group) SET_TEXT(remedy, "Run `sudo usermod -aG %s $USER`, then log in again.", group->gr_name);
    report_remedy(remedy);
}

/* One line a kind of node, however many cards there are. Returns whether any can be used. */
static bool check_nodes(const char *pattern) {
    glob_t nodes = { 0 };
    glob(pattern, GLOB_BRACE, NULL, &nodes);
    const char *first = NULL;
    int error = 0;
    size_t denied = 0;
    for (size_t i = 0; i < nodes.gl_pathc; i++) {
        if (access(nodes.gl_pathv[i], R_OK | W_OK) == 0 || denied++) continue;
        first = nodes.gl_pathv[i];
        error = errno;
    }
    if (first) report_denied(first, error, denied - 1);
    bool any_usable = denied < nodes.gl_pathc;
    globfree(&nodes);
    return any_usable;
}

void check_settings(const survey *devices) {
    check_device_variable(devices);
    check_interop_variable();
    check_cache();
    /* Not /dev/dri/card*, which only a display server needs. */
    static const char *const patterns[] = { "/dev/dri/renderD*", "/dev/nvidia{[0-9]*,ctl,-uvm}", "/dev/kfd" };
    bool has_gpu_node = false;
    for (size_t i = 0; i < LENGTH(patterns); i++) has_gpu_node |= check_nodes(patterns[i]);
    if (has_gpu_node && !survey_has_gpu(devices) && survey_has_usable_device(devices)) {
        report(WARNING, "/dev has a GPU, but no OpenCL driver offers one");
        report_remedy(
            "Install its driver (Debian and Ubuntu: nvidia-opencl-icd, intel-opencl-icd or mesa-opencl-icd).");
    }
}
