/* Rectangles of samples, and lists of those that have changed. */
#ifndef OCIUS_TERRAIN_AREA_H
#define OCIUS_TERRAIN_AREA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* As kernels take it. The ends are one past the last column and row. */
typedef struct oc__area {
    int32_t first[2];
    int32_t end[2];
} oc__area;

#define OC__AREA(area) oc_value(OC_INT4, &(area))

size_t oc__area_side(oc__area area, size_t axis);
size_t oc__area_samples(oc__area area);
oc__area oc__area_grown(oc__area area, int32_t margin);
oc__area oc__area_within(oc__area area, oc__area limit);
/* Neither may be empty. */
oc__area oc__area_around(oc__area a, oc__area b);

enum {
    OC__MOST_CHANGES = 8
};

/* What one reader of the heights has yet to catch up with. */
typedef struct oc__changes {
    oc__area areas[OC__MOST_CHANGES];
    size_t count;
    struct oc__changes *next;
} oc__changes;

void oc__changes_add(oc__changes *changes, oc__area area);

#endif
