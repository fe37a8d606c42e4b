/* Units of length, as each format spells them. */
#ifndef OCIUS_TERRAIN_IO_UNITS_H
#define OCIUS_TERRAIN_IO_UNITS_H

#include <ocius/terrain_io.h>

typedef struct oc__length_unit {
    double metres;
    const char *name;
    uint16_t epsg;
} oc__length_unit;

/* Metres for anything but feet. */
const oc__length_unit *oc__unit_facts(oc_heightmap_unit unit);

/* Each gives OC_UNIT_UNSTATED for one that it does not know. The name ends at `length` bytes. */
oc_heightmap_unit oc__unit_named(const char *name, size_t length);
oc_heightmap_unit oc__unit_of_metres(double metres);
oc_heightmap_unit oc__unit_of_epsg(unsigned code);

#endif
