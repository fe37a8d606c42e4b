#include "source.h"

#include <math.h>
#include <stdlib.h>

oc_status oc__source_set_size(oc__source *in, double columns, double rows) {
    if (!(columns >= 1 && rows >= 1) || columns != floor(columns) || rows != floor(rows))
        return oc__refuse(in, "its size, %.15g x %.15g, makes no sense", columns, rows);
    if (fmax(columns, rows) > (double)in->desc.max_side)
        return oc__refuse(in, "%.15g x %.15g is past the limit of %zu each way", columns, rows, in->desc.max_side);
    in->map->columns = (size_t)columns;
    in->map->rows = (size_t)rows;
    return OC_OK;
}

oc_status oc__source_allocate(oc__source *in) {
    in->map->heights = calloc(in->map->columns * in->map->rows, sizeof(float));
    return in->map->heights ? OC_OK : oc__load_no_memory(in);
}

oc_status oc__source_place(oc__source *in, double west, double north, double cell_x, double cell_y) {
    oc_heightmap_place *place = in->map->place = calloc(1, sizeof *place);
    if (!place) return oc__load_no_memory(in);
    place->corner = (oc__map_point){ west, north };
    place->column_step.x = cell_x;
    place->row_step.y = -cell_y;
    return OC_OK;
}
