/* Dealing a range out by each device's measured speed. Use one for each kind of work, from one thread at a time. */
#ifndef OCIUS_MULTI_BALANCER_H
#define OCIUS_MULTI_BALANCER_H

#include <ocius/future.h>
#include <ocius/multi/team.h>

OC_BEGIN_C

typedef struct oc_balancer oc_balancer;

/** Enqueues one member's part of the range, without waiting, and returns the future of its last command. */
typedef oc_future (*oc_part_fn)(oc_env *env, size_t member, size_t first, size_t count, void *user);

/** Returns NULL on failure. */
OC_API oc_balancer *oc_balancer_create(const oc_team *team);
OC_API void oc_balancer_destroy(oc_balancer *balancer);

/**
 * Calls `fn` for each member that gets a part, blocks until all are done, and learns from their times. If a member
 * fails, the rest still finish and that failure is returned; it gets no part again, so the call can be repeated.
 */
OC_API oc_status oc_balancer_run(oc_balancer *balancer, size_t count, oc_part_fn fn, void *user);

/** One for each member; they add up to 1. They last as long as the balancer, and change with each run. */
OC_API const double *oc_balancer_shares(const oc_balancer *balancer);

OC_END_C

#endif
