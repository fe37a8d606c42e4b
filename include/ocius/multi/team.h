/* Opening an environment on each device. The environments stay independent: use each as any other. */
#ifndef OCIUS_MULTI_TEAM_H
#define OCIUS_MULTI_TEAM_H

#include <ocius/env.h>

OC_BEGIN_C

enum {
    OC_MAX_TEAM = 64
};

typedef struct oc_team oc_team;

typedef struct oc_team_desc {
    /** For each environment. Its `require` picks the devices, and its `device` the first, which alone shares with GL.
     */
    oc_env_desc env;
    /** Splits each CPU into this many sub-devices of equal size. Default: it stays whole. */
    unsigned cpu_parts;
} oc_team_desc;

/**
 * The first is the device that oc_env_create() would take. One that two drivers list is opened once, and another that
 * does not open is logged and left out. `desc` may be NULL. Returns NULL on failure.
 */
OC_API oc_team *oc_team_create(const oc_team_desc *desc);

/** Destroys its environments, as oc_env_destroy() does. NULL is ignored. */
OC_API void oc_team_destroy(oc_team *team);

/** 0, and NULL, for a NULL team or past its end. */
OC_API size_t oc_team_size(const oc_team *team);
OC_API oc_env *oc_team_env(const oc_team *team, size_t member);

OC_END_C

#ifdef __cplusplus
inline oc_team *oc_team_create(const oc_team_desc &desc) {
    return oc_team_create(&desc);
}
#endif

#endif
