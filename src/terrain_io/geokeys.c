/* Looks up and builds GeoTIFF's directory of keys. */
#include "place.h"
#include "units.h"

#include <stdio.h>

enum {
    KEY_WORDS = 4,
    EPSG_WGS_84 = 4326
};

/* The index of the key's value, or 0. */
static size_t find(const oc__geokeys *keys, unsigned key) {
    for (size_t at = KEY_WORDS; at + KEY_WORDS <= keys->word_count; at += KEY_WORDS)
        if (keys->words[at] == key && keys->words[at + 1] == 0) return at + 3;
    return 0;
}

unsigned oc__geokey_value(const oc__geokeys *keys, unsigned key) {
    size_t at = find(keys, key);
    return at ? keys->words[at] : 0;
}

void oc__geokey_change(oc__geokeys *keys, unsigned key, uint16_t value) {
    size_t at = find(keys, key);
    if (at) keys->words[at] = value;
}

/* Keys must come in rising order. */
static void append(oc__geokeys *keys, uint16_t key, uint16_t tag, uint16_t count, uint16_t value) {
    const uint16_t words[KEY_WORDS] = { key, tag, count, value };
    for (size_t i = 0; i < KEY_WORDS; i++) keys->words[keys->word_count++] = words[i];
    keys->words[3]++;
}

static void start(oc__geokeys *keys, uint16_t model) {
    *keys = (oc__geokeys){ .words = { 1, 1, 0, 0 }, .word_count = KEY_WORDS };
    if (model) append(keys, OC__KEY_MODEL, 0, 1, model);
    append(keys, OC__KEY_RASTER, 0, 1, OC__RASTER_AREA);
}

void oc__geokeys_from_unit(oc__geokeys *keys, oc_heightmap_unit unit) {
    start(keys, unit == OC_UNIT_DEGREES ? OC__MODEL_GEOGRAPHIC : 0);
    if (unit == OC_UNIT_DEGREES)
        append(keys, OC__KEY_GEOGRAPHIC_SYSTEM, 0, 1, EPSG_WGS_84);
    else
        append(keys, OC__KEY_LINEAR_UNIT, 0, 1, oc__unit_facts(unit)->epsg);
}

void oc__geokeys_from_wkt(oc__geokeys *keys, const char *wkt) {
    start(keys, OC__USER_DEFINED);
    int length = snprintf(keys->text, sizeof keys->text, OC__WKT_PREFIX "%.*s|", (int)OC__MAX_WKT, wkt);
    append(keys, OC__KEY_PROJECTED_CITATION, OC__TAG_KEY_TEXT, (uint16_t)length, 0);
}
