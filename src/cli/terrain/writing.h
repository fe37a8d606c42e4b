/* The options and outputs of every action that writes a heightmap. */
#ifndef OCIUS_CLI_TERRAIN_WRITING_H
#define OCIUS_CLI_TERRAIN_WRITING_H

#include "support/command.h"

#include <ocius/terrain_io.h>

enum {
    WRITE_PREVIEW = 0x200,
    WRITE_NORMALS,
    WRITE_RANGE,
    WRITE_STRETCH,
    WRITE_MESH_SIDE
};

/* Rows for the action's table. */
#define WRITING_OPTIONS                                                                                                \
    VALUE_OPTION("preview", WRITE_PREVIEW), VALUE_OPTION("normals", WRITE_NORMALS),                                    \
        VALUE_OPTION("out-range", WRITE_RANGE), { "stretch", no_argument, NULL, WRITE_STRETCH },                       \
        VALUE_OPTION("mesh-side", WRITE_MESH_SIDE)

#define WRITING_HELP                                                                                                   \
    "Each OUT is a 16-bit .png, an .r16 or .raw, an .r32, a float .tif, or a .glb mesh.\n"                             \
    "  --preview F.png       also write a hill-shaded picture\n"                                                       \
    "  --normals F.png       also write a normal map\n"                                                                \
    "  --out-range LOW:HIGH  16 bits: the heights that become 0 and 65535 (default: the lowest and the highest,\n"     \
    "                        but whole numbers from 0 to 65535 are stored as they are)\n"                              \
    "  --stretch             16 bits: use the whole range for whole numbers too\n"                                     \
    "  --mesh-side N         .glb: at most N vertices each way (default: one for each sample)\n"

/* Starts as all zero. */
typedef struct outputs {
    oc_heightmap_save_desc desc;
    char **paths;
    size_t path_count;
    const char *preview;
    const char *normals;
} outputs;

/* Takes what next_option() returned. False if it is none of these. */
bool take_writing_option(const command *self, int option, outputs *wanted);

/* Takes the OUT arguments, and checks every output, before long work. `input` may be NULL. False after it has said why.
 */
bool prepare_outputs(const command *self, outputs *wanted, const char *input, int count, char **paths);

/* Goes on after a failure, so that long work is not lost to one bad output. False after it has said why. */
bool write_outputs(const outputs *wanted, const oc_heightmap *map);

#endif
