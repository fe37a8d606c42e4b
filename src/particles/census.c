#include "census.h"

static uint64_t distance(uint64_t a, uint64_t b) {
    return a > b ? a - b : b - a;
}

void oc__census_add(oc__census *census, uint64_t now, uint64_t life, uint64_t births) {
    /* Rounded up by at most a 16th of the life, so that many steps' births share a cohort. */
    uint64_t grain = 1;
    while (grain <= life / 32) grain *= 2;
    uint64_t gone_by = life == OC__NEVER ? OC__NEVER : (now + life + grain - 1) / grain * grain;

    oc__cohort *nearest = census->cohorts;
    for (oc__cohort *cohort = nearest; cohort < census->cohorts + census->count; cohort++)
        if (distance(cohort->gone_by, gone_by) < distance(nearest->gone_by, gone_by)) nearest = cohort;
    if (!census->count || (nearest->gone_by != gone_by && census->count < OC__COHORTS)) {
        nearest = &census->cohorts[census->count++];
        *nearest = (oc__cohort){ 0 };
    }
    if (gone_by > nearest->gone_by) nearest->gone_by = gone_by;
    nearest->births += births;
    census->total += births;
}

void oc__census_expire(oc__census *census, uint64_t now) {
    for (size_t i = census->count; i-- > 0;) {
        if (census->cohorts[i].gone_by > now) continue;
        census->total -= census->cohorts[i].births;
        census->cohorts[i] = census->cohorts[--census->count];
    }
}
