/* What the files of split buffers share. */
#ifndef OCIUS_MULTI_PRIVATE_SPLIT_H
#define OCIUS_MULTI_PRIVATE_SPLIT_H

#include <ocius/multi.h>

struct oc_split {
    const oc_team *team;
    size_t size;
    oc_split_desc desc;
    oc_split_part parts[OC_MAX_TEAM];
};

/* The commands of one call. Each queue is in order, so each member's last stands for all of its own. */
typedef struct oc__joint {
    oc_future last[OC_MAX_TEAM];
    size_t size;
    oc_future refused;
} oc__joint;

/* Reports a NULL split. */
bool oc__joint_start(oc__joint *joint, const oc_split *split, const char *call);
/* False once any has been refused. */
bool oc__joint_add(oc__joint *joint, size_t member, oc_future command);
oc_future oc__joint_future(const oc__joint *joint);
/* For all that was enqueued, even after a refusal. */
oc_status oc__joint_wait(const oc__joint *joint);

/* From the pool. A failure is the joint's. */
oc_buffer *oc__joint_scratch(oc__joint *joint, size_t member, oc_type type, size_t count);

/* Copies `from`, whose first element is the whole's `first`, to the parts that own it, and if asked to their halos. */
bool oc__split_put(oc__joint *joint, const oc_split *split, oc_buffer *from, size_t first, bool reaches_halos);

#endif
