/* Writes R16 and R32: little-endian samples, north row first, and a header beside them. */
#include "raw.h"
#include "target.h"

#include <stdlib.h>
#include <string.h>

oc_status oc__write_raw(const oc__target *out) {
    const oc_heightmap *map = &out->map;
    const bool is_real = out->desc.format == OC_HEIGHTMAP_R32;
    const size_t bytes = is_real ? sizeof(float) : sizeof(uint16_t);
    void *row = calloc(map->columns, bytes);
    if (!row) return oc__save_no_memory(out);
    for (size_t y = 0; y < map->rows && !ferror(out->file); y++) {
        if (is_real)
            memcpy(row, map->heights + y * map->columns, map->columns * bytes);
        else
            oc__quantise_row(out, y, row);
        oc__words_reorder(row, map->columns, bytes, false);
        fwrite(row, bytes, map->columns, out->file);
    }
    free(row);
    if (is_real)
        oc__envi_write(out->sidecar, map, OC_RAW_FLOAT32, 1, 0);
    else
        oc__envi_write(out->sidecar, map, OC_RAW_UINT16, (out->high - out->low) / OC__TOP_LEVEL, out->low);
    return OC_OK;
}
