/* Finds the units in a coordinate system's text. The rest of it is passed on unread. */
#include "source.h"
#include "units.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The last UNIT["name", metres] is the system's own; earlier ones belong to its parts. */
static oc_heightmap_unit last_unit(const char *text) {
    const char *last = NULL;
    for (const char *at = text; (at = strstr(at, "UNIT[")); at++) last = at;
    const char *comma = last ? strchr(last, ',') : NULL;
    return comma ? oc__unit_of_metres(strtod(comma + 1, NULL)) : OC_UNIT_UNSTATED;
}

void oc__note_wkt_units(oc__source *in, const char *wkt) {
    char text[OC__MAX_WKT] = "";
    for (size_t i = 0; wkt[i] && i + 1 < sizeof text; i++) text[i] = (char)toupper((unsigned char)wkt[i]);

    static const char *const vertical_systems[] = { "VERTCS[", "VERT_CS[", "VERTCRS[" };
    for (size_t i = 0; i < sizeof vertical_systems / sizeof *vertical_systems; i++) {
        char *vertical = strstr(text, vertical_systems[i]);
        if (!vertical) continue;
        in->height_unit = last_unit(vertical);
        *vertical = '\0';
    }
    if (strstr(text, "PROJCS[") || strstr(text, "PROJCRS[") || strstr(text, "LOCAL_CS["))
        in->cell_unit = last_unit(text);
    else if (strstr(text, "GEOG"))
        in->cell_unit = OC_UNIT_DEGREES;
    else if (!strstr(text,
                     "FEET")) /* In ArcInfo's older form that word can be about either kind of foot, or heights. */
        return;
    in->cell_unit_is_foreign = !in->cell_unit;
    in->is_mercator = strstr(text, "WEB_MERCATOR") || strstr(text, "PSEUDO-MERCATOR") ||
                      strstr(text, "WORLD_MERCATOR") || strstr(text, "WORLD MERCATOR");
}
