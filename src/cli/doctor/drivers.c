#include "doctor/drivers.h"

#include "doctor/child.h"
#include "support/command.h"
#include "support/text.h"

#include <ocius/device.h>

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static driver *add(driver_list *list, const char *origin, const char *library) {
    if (list->count == MAX_DRIVERS) exit_checking_output(complain("there are over %d OpenCL drivers", MAX_DRIVERS));
    driver *added = &list->drivers[list->count++];
    SET_TEXT(added->origin, "%s", origin);
    SET_TEXT(added->library, "%s", library);
    return added;
}

/* As loaders read it: they drop the newline, but not a carriage return, a byte-order mark or blanks. */
static void add_file(driver_list *list, const char *path) {
    driver *added = add(list, path, "");
    added->from_file = true;
    FILE *file = fopen(path, "r");
    if (!file || (!fgets(added->library, sizeof added->library, file) && ferror(file))) added->read_error = errno;
    if (file) fclose(file);
    added->library[strcspn(added->library, "\n")] = '\0';
}

static bool is_icd_name(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, ".icd") == 0;
}

static bool add_folder(driver_list *list, const char *folder) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX];
        SET_TEXT(path, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", entries[i]->d_name);
        if (is_icd_name(path)) add_file(list, path);
        free(entries[i]);
    }
    free(entries);
    return count >= 0;
}

static void add_filenames(driver_list *list, const char *filenames) {
    char *names = allocated(strdup(filenames));
    char *rest = NULL;
    for (char *name = strtok_r(names, ":", &rest); name; name = strtok_r(NULL, ":", &rest))
        add(list, "OCL_ICD_FILENAMES", name)->from_filenames = true;
    free(names);
}

void drivers_find(driver_list *list) {
    const char *filenames = variable("OCL_ICD_FILENAMES");
    if (filenames) add_filenames(list, filenames);
    const char *folder = variable("OPENCL_VENDOR_PATH");
    if (!folder) folder = "/etc/OpenCL/vendors";
    const char *vendors = variable("OCL_ICD_VENDORS");
    SET_TEXT(list->place, "%s", vendors ? vendors : folder);
    if (add_folder(list, list->place) || !vendors) return;

    /* The ocl-icd loader also takes one .icd file there, or a library. */
    char in_folder[PATH_MAX];
    SET_TEXT(in_folder, "%s/%s", folder, vendors);
    if (is_icd_name(vendors))
        add_file(list, !strchr(vendors, '/') && access(in_folder, F_OK) == 0 ? in_folder : vendors);
    else if (strstr(vendors, ".so"))
        add(list, "OCL_ICD_VENDORS", vendors);
}

static void load(void *data, finding *found) {
    const driver *subject = data;
    child_stage("loading the library");
    void *library = dlopen(subject->library, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        conclude(found, WARNING, "does not load: %s", dlerror());
    else if (!dlsym(library, "clGetExtensionFunctionAddress") && !dlsym(library, "clIcdGetPlatformIDsKHR"))
        conclude(found, WARNING, "%s is no OpenCL driver", subject->library);
    else
        conclude(found, WORKS, "%s", subject->library);
}

static bool has_stray_bytes(const char *name) {
    return strncmp(name, "\xEF\xBB\xBF", 3) == 0 || name[0] == ' ' || strchr(" \t\r", name[strlen(name) - 1]);
}

finding driver_load(driver *subject, const char **remedy) {
    finding found = { 0 };
    if (subject->read_error)
        conclude(&found, WARNING, "cannot be read: %s", strerror(subject->read_error));
    else if (!subject->library[0])
        conclude(&found, WARNING, "names no library");
    else
        found = child_run(load, subject, sizeof *subject);

    if (found.outcome == WORKS)
        *remedy = NULL;
    else if (!subject->from_file)
        *remedy = "Install that library, or take it out of the variable.";
    else if (subject->library[0] && has_stray_bytes(subject->library))
        *remedy = "Save the file without a byte-order mark, carriage return or blanks around the name.";
    else
        *remedy = "Reinstall that driver, or remove the .icd file if the driver is gone.";
    return found;
}

/* Loaders pass over a driver without a word. */
static void look_for_loaded(void *data, finding *found) {
    const driver *subject = data;
    child_stage("listing the devices");
    oc_device_list_destroy(oc_device_list_create(NULL));
    child_stage("loading the library");
    if (dlopen(subject->library, RTLD_LAZY | RTLD_NOLOAD))
        conclude(found, WORKS, "%s", subject->library);
    else if (dlopen(subject->library, RTLD_LAZY | RTLD_LOCAL))
        conclude(found, ABSENT, "%s loads, but %s", subject->library,
                 subject->from_filenames ? "has no platform, or this loader ignores the variable"
                                         : "the loader has no platform from it");
    else
        conclude(found, WARNING, "loads alone, but not after the other drivers: %s", dlerror());
}

finding driver_in_use(driver *subject, const char **remedy) {
    finding found = child_run(look_for_loaded, subject, sizeof *subject);
    *remedy = found.outcome == WARNING ? CLASH_REMEDY : NULL;
    return found;
}

/* A vendors folder of our own. Its paths are made beforehand, so that a signal handler can remove it. */
static struct {
    pid_t owner;
    char folder[PATH_MAX];
    char files[MAX_DRIVERS][PATH_MAX];
} scratch;

static void remove_scratch(void) {
    if (getpid() != scratch.owner) return;
    for (size_t i = 0; i < MAX_DRIVERS; i++) unlink(scratch.files[i]);
    rmdir(scratch.folder);
}

static void remove_scratch_and_end(int number) {
    remove_scratch();
    signal(number, SIG_DFL);
    raise(number);
}

static void make_scratch(void) {
    const char *parent = variable("TMPDIR");
    SET_TEXT(scratch.folder, "%s/ocius-XXXXXX", parent ? parent : "/tmp");
    if (!mkdtemp(scratch.folder))
        exit_checking_output(complain("cannot make %s: %s. Set TMPDIR.", scratch.folder, strerror(errno)));
    for (size_t i = 0; i < MAX_DRIVERS; i++) SET_TEXT(scratch.files[i], "%s/%02zu.icd", scratch.folder, i);
    scratch.owner = getpid();
    atexit(remove_scratch);
    static const int endings[] = { SIGHUP, SIGINT, SIGPIPE, SIGTERM };
    for (size_t i = 0; i < LENGTH(endings); i++)
        if (signal(endings[i], remove_scratch_and_end) == SIG_IGN) signal(endings[i], SIG_IGN);
}

static void write_icd_file(const char *path, const char *library) {
    FILE *file = fopen(path, "w");
    if (!file || fprintf(file, "%s\n", library) < 0 || fclose(file) != 0)
        exit_checking_output(complain("cannot write %s: %s", path, strerror(errno)));
}

void drivers_restrict(const driver_list *list) {
    if (!scratch.owner) make_scratch();
    char *filenames = NULL;
    size_t length = 0;
    FILE *names = allocated(open_memstream(&filenames, &length));
    for (size_t i = 0; i < list->count; i++) {
        const driver *each = &list->drivers[i];
        unlink(scratch.files[i]);
        if (each->selected && each->from_filenames) fprintf(names, "%s%s", ftell(names) ? ":" : "", each->library);
        if (each->selected && !each->from_filenames) write_icd_file(scratch.files[i], each->library);
    }
    fclose(names);
    if (length)
        setenv("OCL_ICD_FILENAMES", filenames, true);
    else
        unsetenv("OCL_ICD_FILENAMES");
    free(filenames);

    /* Some loaders put no slash between the folder and a file's name. */
    char vendors[PATH_MAX];
    SET_TEXT(vendors, "%s/", scratch.folder);
    setenv("OCL_ICD_VENDORS", vendors, true);
}
