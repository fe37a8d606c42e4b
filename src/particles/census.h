/*
 * How many particles can be alive, known without asking the device: the births, less those whose longest life is over.
 * Launches, copies to GL and draws without an indirect command are this long.
 */
#ifndef OCIUS_PARTICLES_CENSUS_H
#define OCIUS_PARTICLES_CENSUS_H

#include <stddef.h>
#include <stdint.h>

enum {
    OC__COHORTS = 64
};

#define OC__NEVER UINT64_MAX

typedef struct oc__cohort {
    uint64_t gone_by; /* A step. */
    uint64_t births;
} oc__cohort;

typedef struct oc__census {
    oc__cohort cohorts[OC__COHORTS];
    size_t count;
    uint64_t total;
} oc__census;

/* `life` is in steps, or OC__NEVER. */
void oc__census_add(oc__census *census, uint64_t now, uint64_t life, uint64_t births);
void oc__census_expire(oc__census *census, uint64_t now);

#endif
