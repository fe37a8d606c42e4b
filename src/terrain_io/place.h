/* A grid's place on the earth. Its coordinate system is kept as GeoTIFF keys, so any passes through unchanged. */
#ifndef OCIUS_TERRAIN_IO_PLACE_H
#define OCIUS_TERRAIN_IO_PLACE_H

#include <ocius/terrain_io.h>

enum {
    OC__KEY_MODEL = 1024,
    OC__KEY_RASTER = 1025,
    OC__KEY_GEOGRAPHIC_SYSTEM = 2048,
    OC__KEY_ANGULAR_UNIT = 2054,
    OC__KEY_PROJECTED_SYSTEM = 3072,
    OC__KEY_PROJECTED_CITATION = 3073,
    OC__KEY_LINEAR_UNIT = 3076,
    OC__KEY_VERTICAL_UNIT = 4099,

    OC__MODEL_PROJECTED = 1,
    OC__MODEL_GEOGRAPHIC = 2,
    OC__RASTER_AREA = 1,
    OC__RASTER_POINT = 2,
    OC__USER_DEFINED = 32767,

    OC__TAG_PIXEL_SCALE = 33550,
    OC__TAG_TIEPOINTS = 33922,
    OC__TAG_TRANSFORMATION = 34264,
    OC__TAG_KEYS = 34735,
    OC__TAG_KEY_NUMBERS = 34736,
    OC__TAG_KEY_TEXT = 34737,
    OC__TAG_GDAL_METADATA = 42112,
    OC__TAG_GDAL_NODATA = 42113,

    OC__MAX_WKT = 8000
};

/* How GDAL and ArcGIS put a .prj file's text into a citation. */
#define OC__WKT_PREFIX "ESRI PE String = "

typedef struct oc__geokeys {
    /* A heading and then the keys, four words each: the key, the tag that holds its value, a count, and the value. */
    uint16_t words[512];
    size_t word_count;
    double numbers[128];
    size_t number_count;
    char text[2 * OC__MAX_WKT];
} oc__geokeys;

typedef struct oc__map_point {
    double x, y;
} oc__map_point;

struct oc_heightmap_place {
    oc__map_point corner; /* The outer corner of the first cell. */
    oc__map_point column_step;
    oc__map_point row_step;
    oc__geokeys keys;

    /* The grid that all this describes. */
    size_t columns, rows;
    float cell_x, cell_z;
};

/* 0 if the key is absent. */
unsigned oc__geokey_value(const oc__geokeys *keys, unsigned key);
/* Changes a key only if it is there. */
void oc__geokey_change(oc__geokeys *keys, unsigned key, uint16_t value);

/* Each replaces all the keys. Degrees mean WGS 84, and a length means a plane that lies nowhere in particular. */
void oc__geokeys_from_unit(oc__geokeys *keys, oc_heightmap_unit unit);
void oc__geokeys_from_wkt(oc__geokeys *keys, const char *wkt);

#endif
