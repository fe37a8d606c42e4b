/* An SRTM tile: one degree square, big-endian 16-bit metres, north row first, and no header. */
#include "paths.h"
#include "raw.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE_3_ARC_SECONDS = 1201,
    SIDE_1_ARC_SECOND = 3601
};

size_t oc__hgt_side(uint64_t bytes) {
    if (bytes == 2ULL * SIDE_3_ARC_SECONDS * SIDE_3_ARC_SECONDS) return SIDE_3_ARC_SECONDS;
    return bytes == 2ULL * SIDE_1_ARC_SECOND * SIDE_1_ARC_SECOND ? SIDE_1_ARC_SECOND : 0;
}

/* The name has the south-west sample's position, as in N44W072. */
static bool find_corner(const char *name, oc__map_point *corner) {
    static const char digits[] = "0123456789";
    for (const char *at = name; *at; at++) {
        if (!strchr("NnSs", *at) || strspn(at + 1, digits) != 2 || !at[3] || !strchr("EeWw", at[3]) ||
            strspn(at + 4, digits) != 3)
            continue;
        corner->y = (strchr("Nn", *at) ? 1 : -1) * (double)strtol(at + 1, NULL, 10);
        corner->x = (strchr("Ee", at[3]) ? 1 : -1) * (double)strtol(at + 4, NULL, 10);
        return true;
    }
    return false;
}

oc_status oc__read_hgt(oc__source *in) {
    const size_t side = oc__hgt_side(in->bytes);
    if (!side)
        return oc__refuse(in, "with %ju bytes it is no whole SRTM .hgt tile, which has 2884802 or 25934402",
                          (uintmax_t)in->bytes);
    in->height_unit = OC_UNIT_METRES;
    in->cell_unit = OC_UNIT_DEGREES;
    oc_status status = oc__raw_read_samples(in, &(oc__raw_shape){ side, side, OC_RAW_INT16, OC_BYTE_ORDER_BIG });
    oc__map_point corner;
    if (status || !find_corner(oc__path_name(in->path), &corner)) return status;
    const double cell = 1 / (double)(side - 1);
    return oc__source_place(in, corner.x - cell / 2, corner.y + 1 + cell / 2, cell, cell);
}
