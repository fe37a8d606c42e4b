/* What the heightmap tests share. */
#ifndef OCIUS_TESTS_TERRAIN_IO_SUPPORT_H
#define OCIUS_TESTS_TERRAIN_IO_SUPPORT_H

#include "support/check.h"

#include <ocius/terrain_io.h>

#include <math.h>

#define HEIGHTMAP_SUITE(name) TestSuite(name, .init = enter_scratch_folder, .timeout = SECONDS_ALLOWED)
#define LOAD(...) (&(oc_heightmap_load_desc){ __VA_ARGS__ })
#define SAVE(...) (&(oc_heightmap_save_desc){ __VA_ARGS__ })

/* What load() read last. */
extern oc_heightmap loaded;
void load(const char *path, const oc_heightmap_load_desc *desc);
/* Also checks that the message names the file. */
void assert_refused(const char *path, const oc_heightmap_load_desc *desc, const char *cause);

/* Rough hills from 0 to 1, scaled and then moved up. The heights last until the next call. */
oc_heightmap hills(size_t columns, size_t rows, float scale, float offset);
void round_heights(oc_heightmap *map);
void assert_loaded_is(const oc_heightmap *expected, double tolerance);

/* The contents end with a zero, and last until the next call. */
unsigned char *read_bytes(const char *path, size_t *length);

#endif
