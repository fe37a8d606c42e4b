#include "units.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static const oc__length_unit units[] = {
    [OC_UNIT_METRES] = { 1, "m", 9001 },
    [OC_UNIT_FEET] = { 0.3048, "ft", 9002 },
    [OC_UNIT_US_FEET] = { 1200.0 / 3937, "US survey foot", 9003 },
};

const oc__length_unit *oc__unit_facts(oc_heightmap_unit unit) {
    return &units[unit == OC_UNIT_FEET || unit == OC_UNIT_US_FEET ? unit : OC_UNIT_METRES];
}

oc_heightmap_unit oc__unit_named(const char *name, size_t length) {
    static const struct {
        const char *name;
        oc_heightmap_unit unit;
    } spellings[] = { { "m", OC_UNIT_METRES },      { "metre", OC_UNIT_METRES },
                      { "meter", OC_UNIT_METRES },  { "metres", OC_UNIT_METRES },
                      { "meters", OC_UNIT_METRES }, { "ft", OC_UNIT_FEET },
                      { "foot", OC_UNIT_FEET },     { "feet", OC_UNIT_FEET },
                      { "ftUS", OC_UNIT_US_FEET },  { "US survey foot", OC_UNIT_US_FEET } };
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
        if (strlen(spellings[i].name) == length && strncasecmp(name, spellings[i].name, length) == 0)
            return spellings[i].unit;
    return OC_UNIT_UNSTATED;
}

oc_heightmap_unit oc__unit_of_metres(double metres) {
    for (oc_heightmap_unit unit = OC_UNIT_METRES; unit <= OC_UNIT_US_FEET; unit++)
        if (fabs(metres - units[unit].metres) < 2e-7) return unit;
    return OC_UNIT_UNSTATED;
}

oc_heightmap_unit oc__unit_of_epsg(unsigned code) {
    for (oc_heightmap_unit unit = OC_UNIT_METRES; unit <= OC_UNIT_US_FEET; unit++)
        if (code == units[unit].epsg) return unit;
    return OC_UNIT_UNSTATED;
}
