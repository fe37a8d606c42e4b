/* File names, and the small files that lie beside a heightmap. */
#ifndef OCIUS_TERRAIN_IO_PATHS_H
#define OCIUS_TERRAIN_IO_PATHS_H

#include <stdbool.h>
#include <stddef.h>

/* What follows the last slash. */
const char *oc__path_name(const char *path);
/* From the name's last dot on; the end of the string if it has none. */
const char *oc__path_extension(const char *path);
bool oc__path_has_extension(const char *path, const char *extension);

/* Reads the text file that is named as `path` with `ending`; for a link, first as its target. False if there is none.
 */
bool oc__sidecar_read(const char *path, bool replaces_extension, const char *ending, char *text, size_t size);

#endif
