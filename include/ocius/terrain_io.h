/* Ocius::terrain_io: reading and writing heightmap files. It needs no environment. Any thread, any locale. */
#ifndef OCIUS_TERRAIN_IO_H
#define OCIUS_TERRAIN_IO_H

#include <ocius/status.h>

/** The most columns, and the most rows, that a file may have. */
#define OC_HEIGHTMAP_MAX_SIDE 32768

OC_BEGIN_C

typedef enum oc_heightmap_unit {
    OC_UNIT_UNSTATED, /**< Counts as metres. */
    OC_UNIT_METRES,
    OC_UNIT_FEET,
    OC_UNIT_US_FEET,
    OC_UNIT_DEGREES /**< Only for oc_heightmap_load_desc.cell_unit. */
} oc_heightmap_unit;

/** Where a grid lies on the earth, and in which coordinate system. */
typedef struct oc_heightmap_place oc_heightmap_place;

typedef struct oc_heightmap {
    float *heights; /**< In the file's units, row by row from the top (north). Voids are filled from around them. */
    size_t columns;
    size_t rows;
    float cell_x; /**< The distance between samples, in the unit of the heights; 0 if the file does not say. */
    float cell_z;
    float min; /**< This and the next two are over the samples that the file had. */
    float max;
    double mean;
    size_t voids; /**< How many samples the file lacked. */
    oc_heightmap_unit unit;
    /** May be NULL. A saved TIFF gets it, as long as the columns, rows and cell sizes are those that were loaded. */
    oc_heightmap_place *place;
} oc_heightmap;

typedef enum oc_raw_sample {
    OC_RAW_AUTO,
    OC_RAW_UINT8,
    OC_RAW_UINT16,
    OC_RAW_INT16,
    OC_RAW_FLOAT32
} oc_raw_sample;

typedef enum oc_byte_order {
    OC_BYTE_ORDER_AUTO,
    OC_BYTE_ORDER_LITTLE,
    OC_BYTE_ORDER_BIG
} oc_byte_order;

/** What the file does not say, or says wrongly. Whatever is set here wins. */
typedef struct oc_heightmap_load_desc {
    /** These four are for RAW files. One that is left out is worked out from the samples, or the load fails. */
    size_t columns;
    size_t rows;
    oc_raw_sample sample;
    oc_byte_order byte_order;

    double low; /**< With `high`: the heights that 0 and the top value (255, 65535; 1 for floats) stand for. */
    double high;
    bool has_nodata;
    double nodata;               /**< The stored value that marks a void. */
    float cell_x;                /**< In the unit of the heights. The map then has no place. */
    float cell_z;                /**< By default `cell_x`. */
    oc_heightmap_unit cell_unit; /**< Of the file's own cell size and coordinates. */
    oc_heightmap_unit height_unit;
    size_t max_side; /**< A lower limit than OC_HEIGHTMAP_MAX_SIDE. */
} oc_heightmap_load_desc;

typedef enum oc_heightmap_format {
    OC_HEIGHTMAP_BY_EXTENSION,
    OC_HEIGHTMAP_PNG,      /**< .png: 16-bit grey. */
    OC_HEIGHTMAP_R16,      /**< .r16 or .raw: little-endian, with a header in PATH.hdr. */
    OC_HEIGHTMAP_R32,      /**< .r32: the same with floats. */
    OC_HEIGHTMAP_TIFF,     /**< .tif or .tiff: a float GeoTIFF. */
    OC_HEIGHTMAP_GLB,      /**< .glb: a glTF mesh. */
    OC_HEIGHTMAP_NORMALS,  /**< An RGB PNG: red is east, green north, blue up. */
    OC_HEIGHTMAP_HILLSHADE /**< A grey PNG, lit from the north-west. */
} oc_heightmap_format;

typedef struct oc_heightmap_save_desc {
    oc_heightmap_format format;
    /**
     * PNG and R16: the heights that become 0 and 65535; one outside them is an error. By default whole numbers in
     * 0..65535 are stored as they are, and other maps are stretched from their lowest to their highest sample.
     */
    double low;
    double high;
    bool stretch;     /**< Stretches whole numbers too. */
    size_t mesh_side; /**< GLB: the most vertices each way. By default one for each sample. */
} oc_heightmap_save_desc;

/** Reads PNG, GeoTIFF, an ESRI ASCII grid, an SRTM tile or RAW. `desc` may be NULL. On failure `*map` is all zero. */
OC_API oc_status oc_heightmap_load(const char *path, const oc_heightmap_load_desc *desc, oc_heightmap *map);

/**
 * Needs only the heights, columns and rows; the other fields may be zero. `desc` may be NULL. On failure a file that
 * was at `path` is as it was.
 */
OC_API oc_status oc_heightmap_save(const char *path, const oc_heightmap *map, const oc_heightmap_save_desc *desc);

/** Fails as oc_heightmap_save() would for the name, the desc or the folder. Call it before long work. */
OC_API oc_status oc_heightmap_check_save(const char *path, const oc_heightmap_save_desc *desc);

/** For a map from oc_heightmap_load(). Leaves it all zero. */
OC_API void oc_heightmap_free(oc_heightmap *map);

OC_END_C

#ifdef __cplusplus
inline oc_status oc_heightmap_load(const char *path, const oc_heightmap_load_desc &desc, oc_heightmap *map) {
    return oc_heightmap_load(path, &desc, map);
}
inline oc_status oc_heightmap_save(const char *path, const oc_heightmap *map, const oc_heightmap_save_desc &desc) {
    return oc_heightmap_save(path, map, &desc);
}
inline oc_status oc_heightmap_check_save(const char *path, const oc_heightmap_save_desc &desc) {
    return oc_heightmap_check_save(path, &desc);
}
#endif

#endif
