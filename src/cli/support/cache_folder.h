/* Where the program cache is, and whether it can be written. The library keeps quiet about that. */
#ifndef OCIUS_CLI_CACHE_FOLDER_H
#define OCIUS_CLI_CACHE_FOLDER_H

#include <ocius/base.h>

/* The caller frees it. NULL if nothing names a folder. */
char *cache_folder(void);

/* Tries to write there, or where the folder would be made, and leaves nothing behind. */
bool cache_folder_works(char *problem, size_t size);

#define CACHE_FOLDER_REMEDY "Set OCIUS_CACHE_DIR to a folder that you can write, or every start compiles anew."

#endif
