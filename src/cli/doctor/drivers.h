/* The OpenCL drivers that the ICD loader is told about, and narrowing them down for child processes. */
#ifndef OCIUS_CLI_DRIVERS_H
#define OCIUS_CLI_DRIVERS_H

#include "doctor/report.h"

#include <limits.h>

#define CLASH_REMEDY                                                                                                   \
    "Two drivers may need different versions of a library such as libstdc++ or LLVM. Take both from one source."

enum {
    MAX_DRIVERS = 64
};

typedef struct driver {
    char origin[PATH_MAX]; /* The .icd file, or the variable that names the library. */
    char library[PATH_MAX];
    int read_error;
    bool from_file;
    bool from_filenames; /* OCL_ICD_FILENAMES, which not every loader reads. */
    bool selected;
} driver;

typedef struct driver_list {
    char place[PATH_MAX]; /* Where the .icd files were looked for. */
    size_t count;
    driver drivers[MAX_DRIVERS];
} driver_list;

void drivers_find(driver_list *list);

/* Loads its library in a child. If that fails, `remedy` is set. */
finding driver_load(driver *subject, const char **remedy);

/* For a driver that loads alone: whether the ICD loader takes it on, among the others that children see. */
finding driver_in_use(driver *subject, const char **remedy);

/* Children from now on see only the selected drivers. */
void drivers_restrict(const driver_list *list);

#endif
