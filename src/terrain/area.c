#include "area.h"

size_t oc__area_side(oc__area area, size_t axis) {
    return area.end[axis] > area.first[axis] ? (size_t)(area.end[axis] - area.first[axis]) : 0;
}

size_t oc__area_samples(oc__area area) {
    return oc__area_side(area, 0) * oc__area_side(area, 1);
}

oc__area oc__area_grown(oc__area area, int32_t margin) {
    return (oc__area){ { area.first[0] - margin, area.first[1] - margin },
                       { area.end[0] + margin, area.end[1] + margin } };
}

oc__area oc__area_within(oc__area area, oc__area limit) {
    for (size_t axis = 0; axis < 2; axis++) {
        if (area.first[axis] < limit.first[axis]) area.first[axis] = limit.first[axis];
        if (area.end[axis] > limit.end[axis]) area.end[axis] = limit.end[axis];
    }
    return area;
}

oc__area oc__area_around(oc__area a, oc__area b) {
    for (size_t axis = 0; axis < 2; axis++) {
        if (b.first[axis] < a.first[axis]) a.first[axis] = b.first[axis];
        if (b.end[axis] > a.end[axis]) a.end[axis] = b.end[axis];
    }
    return a;
}

void oc__changes_add(oc__changes *changes, oc__area area) {
    /* It joins the one that wastes least, if that is nothing or the list is full, and then tries again. */
    for (;;) {
        oc__area *best = NULL;
        double least = 0;
        for (oc__area *other = changes->areas; other < changes->areas + changes->count; other++) {
            double waste = (double)oc__area_samples(oc__area_around(*other, area)) -
                           (double)(oc__area_samples(*other) + oc__area_samples(area));
            if (!best || waste < least) best = other, least = waste;
        }
        if (!best || (least > 0 && changes->count < OC__MOST_CHANGES)) break;
        area = oc__area_around(*best, area);
        *best = changes->areas[--changes->count];
    }
    changes->areas[changes->count++] = area;
}
