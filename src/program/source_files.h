/* The files that make up one program: finding each, and reading it once. */
#ifndef OCIUS_PROGRAM_SOURCE_FILES_H
#define OCIUS_PROGRAM_SOURCE_FILES_H

#include "program/lines.h"
#include "runtime/list.h"

#include <ocius/kernel.h>

enum {
    OC__SOURCE_LIMIT_MIB = 64
};

typedef struct oc__source_file {
    oc__link link;
    oc__text path;     /* As the user would write it; it appears in errors. */
    oc__text identity; /* Equal for two paths to one file. */
    oc__text text;     /* Normalised. */
    oc__text guard;    /* The macro that, once defined, makes the whole file empty; if there is one. */
    bool pragma_once;
    size_t expansions;
    bool expanding;
} oc__source_file;

typedef struct oc__source_files {
    const oc_kernel_desc *desc;
    oc__text folders; /* From -I, each ended by a NUL. */
    oc__link files;
    bool reads_files;
} oc__source_files;

/* Finds the desc's own source. Moves its -I options into `files`, and the others into `options`. */
oc_status oc__source_files_open(oc__source_files *files, const oc_kernel_desc *desc, oc__text *options,
                                oc__source_file **main);
void oc__source_files_free(oc__source_files *files);

/* Looks in the desc's headers, beside `includer` unless that is NULL, then in the folders. Not found: OC_OK and NULL.
 */
oc_status oc__source_files_find(oc__source_files *files, oc__span name, const oc__source_file *includer,
                                oc__source_file **found);

#endif
