/* A libtiff handle that keeps its messages to itself. */
#ifndef OCIUS_TERRAIN_IO_TIFF_FILE_H
#define OCIUS_TERRAIN_IO_TIFF_FILE_H

#include "source.h"

#include <tiffio.h>

typedef struct oc__tiff {
    TIFF *handle;
    char problem[200]; /* The first; "" while there is none. */
} oc__tiff;

/* `self` must stay where it is. TIFFCleanup() ends the handle, and leaves the file open. */
bool oc__tiff_open(oc__tiff *self, FILE *file, const char *mode);

/* The values of a tag that libtiff need not know, which last as long as the handle. NULL if it is absent. */
const void *oc__tiff_array(TIFF *handle, uint32_t tag, TIFFDataType type, size_t *count);

/* Notes the place, the units, the scale and the void value. */
oc_status oc__geotiff_read(oc__source *in, TIFF *handle);

#endif
