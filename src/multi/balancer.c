#include "runtime/os.h"
#include "shares.h"

#include <ocius/multi/balancer.h>

#include <math.h>
#include <stdlib.h>

/* With less, a device costs more in hand-overs and waits than it gives. */
#define LEAST_SHARE 0.03
/* Of a new time, in a member's speed. */
#define WEIGHT 0.3

enum {
    /* A member's first runs include compiling. */
    WARM_UP_RUNS = 1,
    /* One that was left out is tried again after so many, in case it was only busy. */
    RUNS_BETWEEN_TRIALS = 200
};

typedef struct member {
    double speed; /* Elements a nanosecond. */
    unsigned runs;
    bool has_failed;
} member;

struct oc_balancer {
    const oc_team *team;
    size_t size;
    member members[OC_MAX_TEAM];
    double shares[OC_MAX_TEAM];
    unsigned runs;
};

/* Only for the first runs. It is unkind to CPUs, since too large a part for a slow device costs the most. */
static double guess(const oc_env *env) {
    const oc_device_info *device = oc_env_device(env);
    return device->compute_units * (device->type == OC_DEVICE_CPU ? 1.0 : 32.0);
}

static void settle_shares(oc_balancer *self) {
    bool is_known = true;
    for (size_t i = 0; i < self->size; i++) is_known &= self->members[i].has_failed || self->members[i].speed > 0;
    double best = 0;
    double total = 0;
    for (size_t i = 0; i < self->size; i++) {
        self->shares[i] = self->members[i].has_failed ? 0
                          : is_known                  ? self->members[i].speed
                                                      : guess(oc_team_env(self->team, i));
        best = fmax(best, self->shares[i]);
    }
    const bool tries_all = !is_known || self->runs % RUNS_BETWEEN_TRIALS == 0;
    for (size_t i = 0; i < self->size; i++) {
        if (!tries_all && self->shares[i] < LEAST_SHARE * best) self->shares[i] = 0;
        total += self->shares[i];
    }
    for (size_t i = 0; i < self->size && total > 0; i++) self->shares[i] /= total;
}

oc_balancer *oc_balancer_create(const oc_team *team) {
    if (!team) return oc_fail(NULL, OC_ERROR_NULL_HANDLE, "oc_balancer_create: the team"), NULL;
    oc_balancer *self = malloc(sizeof *self);
    if (!self)
        return oc_fail(oc_team_env(team, 0), OC_ERROR_MEMORY, "oc_balancer_create: the host is out of memory"), NULL;
    *self = (oc_balancer){ team, .size = oc_team_size(team) };
    settle_shares(self);
    return self;
}

void oc_balancer_destroy(oc_balancer *balancer) {
    free(balancer);
}

static void learn(member *of, size_t count, int64_t nanoseconds) {
    /* One that was dealt nothing of a whole range is as good as idle. */
    const double speed = fmax((double)count, 1e-9) / fmax((double)nanoseconds, 1);
    if (of->runs++ >= WARM_UP_RUNS) of->speed = of->speed > 0 ? of->speed + (speed - of->speed) * WEIGHT : speed;
}

typedef struct part {
    size_t member;
    size_t count;
    int64_t started;
} part;

/* Each is timed as it ends. */
static oc_status await(oc_balancer *self, part *parts, oc_future *futures, size_t count) {
    oc_status failure = OC_OK;
    while (count) {
        size_t done = 0;
        while (count > 1 && done < count && !oc_ready(futures[done])) done++;
        if (done == count) {
            /* Ever less often, since waking takes a core from a CPU member. That is a 30th of the time so far. */
            oc__os_sleep(20 + (unsigned)fmin((double)(oc__os_now() - parts[0].started) / 30000, 1e4));
            continue;
        }
        const oc_status status = oc_wait(futures[done]);
        member *of = &self->members[parts[done].member];
        of->has_failed = status != OC_OK;
        if (status)
            failure = status;
        else
            learn(of, parts[done].count, oc__os_now() - parts[done].started);
        parts[done] = parts[--count];
        futures[done] = futures[count];
    }
    return failure;
}

oc_status oc_balancer_run(oc_balancer *balancer, size_t count, oc_part_fn fn, void *user) {
    if (!balancer) return oc_fail(NULL, OC_ERROR_NULL_HANDLE, "oc_balancer_run: the balancer");
    oc_env *first = oc_team_env(balancer->team, 0);
    if (!fn) return oc_fail(first, OC_ERROR_INVALID, "oc_balancer_run: the function is NULL");
    size_t starts[OC_MAX_TEAM + 1];
    part parts[OC_MAX_TEAM];
    oc_future futures[OC_MAX_TEAM];
    size_t running = 0;
    bool has_members = false;
    for (size_t i = 0; i < balancer->size; i++) has_members |= !balancer->members[i].has_failed;
    if (!has_members) return oc_fail(first, OC_ERROR_LOST, "oc_balancer_run: every member has failed at this work");
    oc__deal(balancer->shares, balancer->size, count, starts);
    /* Round parts keep their work-groups' size from run to run, and some drivers compile for each. */
    const size_t grain = count >= 1 << 14 ? 256 : 1;
    for (size_t i = 1; i < balancer->size; i++)
        if (starts[i] < count) starts[i] -= starts[i] % grain;
    for (size_t i = 0; i < balancer->size && count; i++) {
        parts[running] = (part){ i, starts[i + 1] - starts[i], oc__os_now() };
        if (!parts[running].count && balancer->shares[i] > 0 && balancer->members[i].speed == 0)
            learn(&balancer->members[i], 0, 1);
        if (!parts[running].count) continue;
        futures[running] = fn(oc_team_env(balancer->team, i), i, starts[i], parts[running].count, user);
        running++;
    }
    const oc_status status = await(balancer, parts, futures, running);
    balancer->runs++;
    settle_shares(balancer);
    return status;
}

const double *oc_balancer_shares(const oc_balancer *balancer) {
    return balancer ? balancer->shares : NULL;
}
