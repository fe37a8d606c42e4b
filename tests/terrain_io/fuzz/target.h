/* The fuzz target for the heightmap readers. It keeps its files in the working directory. */
#ifndef OCIUS_TESTS_TERRAIN_IO_FUZZ_TARGET_H
#define OCIUS_TESTS_TERRAIN_IO_FUZZ_TARGET_H

#include <stddef.h>
#include <stdint.h>

enum {
    FUZZ_SEED_COUNT = 10
};

/* Writes valid inputs as corpus/0, corpus/1 and so on, and silences the log. */
int LLVMFuzzerInitialize(int *argc, char ***argv);

/* An input is a byte that picks the file's name, a byte of options, the file, and after a mark its sidecar. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* How many inputs have loaded. */
extern size_t fuzz_loads;

#endif
