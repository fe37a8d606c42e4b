/* A file that is being loaded. Its reader stores the samples as they are, and notes here what they mean. */
#ifndef OCIUS_TERRAIN_IO_SOURCE_H
#define OCIUS_TERRAIN_IO_SOURCE_H

#include "failure.h"
#include "place.h"

#include <stdio.h>

typedef struct oc__source {
    const char *path;
    FILE *file;
    uint64_t bytes;
    oc_heightmap_load_desc desc;
    oc_heightmap *map;

    double top_sample;    /* What desc.high stands for. */
    double scale, offset; /* From a sample to a height. */
    bool has_nodata;
    double nodata; /* NaN is a void in any case. */
    oc_heightmap_unit height_unit;

    double cell_x, cell_z; /* For a file without a place. */
    oc_heightmap_unit cell_unit;
    bool cell_unit_is_foreign; /* The file names one that we do not know. */
    bool is_mercator;
} oc__source;

#define oc__refuse(in, ...) oc__load_fail(OC_ERROR_FILE, (in)->path, __VA_ARGS__)
#define oc__load_no_memory(in) oc__load_fail(OC_ERROR_MEMORY, (in)->path, OC__NO_MEMORY)

/* Sets the map's size, if it is within the limit. */
oc_status oc__source_set_size(oc__source *in, double columns, double rows);
/* Readers call it only once they know that the file is long enough for its size. */
oc_status oc__source_allocate(oc__source *in);
/* Gives the map a place with north at the top, and no coordinate system yet. */
oc_status oc__source_place(oc__source *in, double west, double north, double cell_x, double cell_y);

oc_status oc__read_ascii_grid(oc__source *in);
oc_status oc__read_hgt(oc__source *in);
oc_status oc__read_png(oc__source *in);
oc_status oc__read_raw(oc__source *in);
oc_status oc__read_tiff(oc__source *in);

/* `start` is the file's first bytes, as a string. */
bool oc__looks_like_ascii_grid(const char *start);
/* 0 if no SRTM tile has that many bytes. */
size_t oc__hgt_side(uint64_t bytes);
/* OC_RAW_AUTO for .raw, and also for a name that is no RAW file's. */
oc_raw_sample oc__raw_sample_by_extension(const char *path);

/* Notes the units that a coordinate system in well-known text, or an older .prj file, names. */
void oc__note_wkt_units(oc__source *in, const char *wkt);

/* Sets the map's unit and cell sizes from what the reader noted. */
oc_status oc__settle_cells(oc__source *in);

/* Replaces each NaN. At least one sample must be valid. False if memory ran out. */
bool oc__fill_voids(oc_heightmap *map);

#endif
