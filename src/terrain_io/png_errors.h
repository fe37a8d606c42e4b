/* Keeps libpng from printing or aborting. */
#ifndef OCIUS_TERRAIN_IO_PNG_ERRORS_H
#define OCIUS_TERRAIN_IO_PNG_ERRORS_H

#include <png.h>

/* What the handlers expect as libpng's error pointer. */
typedef struct oc__png_problem {
    char text[160];
} oc__png_problem;

/* Notes the message, and jumps to png_jmpbuf(). */
void oc__png_on_error(png_structp png, png_const_charp message);
void oc__png_on_warning(png_structp png, png_const_charp message);

#endif
