/* Reads RAW, R8, R16 and R32 files. */
#include "paths.h"
#include "raw.h"

#include <stdlib.h>

oc_raw_sample oc__raw_sample_by_extension(const char *path) {
    if (oc__path_has_extension(path, ".r8")) return OC_RAW_UINT8;
    if (oc__path_has_extension(path, ".r16")) return OC_RAW_UINT16;
    return oc__path_has_extension(path, ".r32") || oc__path_has_extension(path, ".f32") ? OC_RAW_FLOAT32 : OC_RAW_AUTO;
}

oc__pixel_layout oc__raw_layout(const oc__raw_shape *shape) {
    const oc_raw_sample sample = shape->sample;
    return (oc__pixel_layout){ .kind = sample == OC_RAW_FLOAT32 ? OC__REAL
                                       : sample == OC_RAW_INT16 ? OC__SIGNED
                                                                : OC__UNSIGNED,
                               .bytes = sample == OC_RAW_FLOAT32 ? 4
                                        : sample == OC_RAW_UINT8 ? 1
                                                                 : 2,
                               .big_endian = shape->byte_order == OC_BYTE_ORDER_BIG,
                               .channels = 1,
                               .colours = 1 };
}

oc_status oc__raw_read_samples(oc__source *in, const oc__raw_shape *shape) {
    oc_status status = oc__source_set_size(in, (double)shape->columns, (double)shape->rows);
    if (!status) status = oc__source_allocate(in);
    if (status) return status;
    const oc__pixel_layout layout = oc__raw_layout(shape);
    in->top_sample = oc__top_sample(&layout);
    unsigned char *row = calloc(shape->columns, layout.bytes);
    if (!row) return oc__load_no_memory(in);
    rewind(in->file);
    size_t y = 0;
    for (; y < shape->rows && fread(row, layout.bytes, shape->columns, in->file) == shape->columns; y++)
        oc__pixels_decode(&layout, row, shape->columns, in->map->heights + y * shape->columns);
    free(row);
    return y == shape->rows ? OC_OK : oc__refuse(in, "reading row %zu failed", y);
}

oc_status oc__read_raw(oc__source *in) {
    oc__raw_shape shape = { in->desc.columns, in->desc.rows, in->desc.sample, in->desc.byte_order };
    oc_status status = oc__envi_read(in, &shape);
    if (!status) status = oc__raw_guess(in, &shape);
    return status ? status : oc__raw_read_samples(in, &shape);
}
