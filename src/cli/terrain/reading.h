/* The options of every action that reads a heightmap. */
#ifndef OCIUS_CLI_TERRAIN_READING_H
#define OCIUS_CLI_TERRAIN_READING_H

#include "support/command.h"

#include <ocius/terrain_io.h>

/* Past every letter, which leaves those to the action's own options. */
enum {
    READ_SIZE = 0x100,
    READ_SAMPLE,
    READ_BYTE_ORDER,
    READ_RANGE,
    READ_NODATA,
    READ_CELL,
    READ_CELL_UNIT,
    READ_HEIGHT_UNIT
};

/* Rows for the action's table. */
#define READING_OPTIONS                                                                                                \
    VALUE_OPTION("size", READ_SIZE), VALUE_OPTION("sample", READ_SAMPLE), VALUE_OPTION("byte-order", READ_BYTE_ORDER), \
        VALUE_OPTION("range", READ_RANGE), VALUE_OPTION("nodata", READ_NODATA), VALUE_OPTION("cell", READ_CELL),       \
        VALUE_OPTION("cell-unit", READ_CELL_UNIT), VALUE_OPTION("height-unit", READ_HEIGHT_UNIT)

#define READING_HELP                                                                                                   \
    "It reads PNG, GeoTIFF, ESRI ASCII grids, SRTM .hgt and RAW (.raw, .r8, .r16, .r32). For what a file leaves "      \
    "open:\n"                                                                                                          \
    "  --size WxH            RAW: the columns and rows\n"                                                              \
    "  --sample TYPE         RAW: uint8, uint16, int16 or float32\n"                                                   \
    "  --byte-order ORDER    RAW: little or big\n"                                                                     \
    "  --range LOW:HIGH      the heights that 0 and the top value (255, 65535; 1 for floats) stand for\n"              \
    "  --nodata VALUE        the stored value that marks a void\n"                                                     \
    "  --cell X[xZ]          the distance between samples, in the unit of the heights\n"                               \
    "  --cell-unit UNIT      of the file's own cell size: m, ft, us-ft or degrees\n"                                   \
    "  --height-unit UNIT    m, ft or us-ft\n"

/* Takes what next_option() returned. False if it is none of these. */
bool take_reading_option(const command *self, int option, oc_heightmap_load_desc *desc);

#endif
