/* The actions of `ocius terrain`. The library logs its own failures to stderr, so they add nothing to those. */
#ifndef OCIUS_CLI_TERRAIN_ACTIONS_H
#define OCIUS_CLI_TERRAIN_ACTIONS_H

#include "support/command.h"

extern const command terrain_generate_command, terrain_erode_command, terrain_convert_command, terrain_info_command;

#define DEVICE_HELP                                                                                                    \
    "  --device D            an index, gpu, cpu or part of a name (default: OCIUS_DEVICE, or the best)\n"

#endif
